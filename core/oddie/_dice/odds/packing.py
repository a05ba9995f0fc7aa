"""Adds two distributions with one long multiplication, which is far quicker than pair by pair.

Each one's weights are written side by side as the digits of a number, in a base so large that
nothing carries. The digits of the product are then the weights of the sum.
"""

from collections.abc import Mapping
from math import gcd

_PAIR = 0.34
_PAIR_BIT = 0.00005
_PAIR_SQUARE_BIT = 0.0000012
_DIGIT = 0.6
_KARATSUBA = 1.585
_PRODUCT_BIT = 0.00004


def cost_in_pairs(pairs: int, left_bits: float, right_bits: float) -> float:
    """Microseconds to add pair by pair. The bits are the length of each side's total weight."""
    each = _PAIR + (left_bits + right_bits) * _PAIR_BIT + left_bits * right_bits * _PAIR_SQUARE_BIT
    return pairs * each


def cost_packed(left_digits: int, right_digits: int, bits: float) -> float:
    """Microseconds to add by one multiplication."""
    short, long = sorted(digits * (bits + 8) for digits in (left_digits, right_digits))
    product: float = long / short * short**_KARATSUBA * _PRODUCT_BIT
    return (left_digits + right_digits) * _DIGIT + product


def packed_sum(left: Mapping[int, int], right: Mapping[int, int]) -> dict[int, int] | None:
    """The weights of the sum, or None where the values are so sparse that pairs are quicker."""
    lows = min(left), min(right)
    step = gcd(*(n - lows[0] for n in left), *(n - lows[1] for n in right)) or 1
    digits = [(max(side) - min(side)) // step + 1 for side in (left, right)]
    bits = [sum(side.values()).bit_length() for side in (left, right)]
    if cost_packed(digits[0], digits[1], sum(bits)) > cost_in_pairs(len(left) * len(right), *bits):
        return None
    width = sum(bits) // 8 + 1
    product = _packed(left, step, width) * _packed(right, step, width)
    written = product.to_bytes(sum(digits) * width, "little")
    weights = (written[at : at + width] for at in range(0, len(written), width))
    return {
        sum(lows) + index * step: ways
        for index, weight in enumerate(weights)
        if (ways := int.from_bytes(weight, "little"))
    }


def _packed(weights: Mapping[int, int], step: int, width: int) -> int:
    values = range(min(weights), max(weights) + 1, step)
    digits = (weights.get(value, 0).to_bytes(width, "little") for value in values)
    return int.from_bytes(b"".join(digits), "little")
