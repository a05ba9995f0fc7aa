"""Estimates the cost of a roll's odds from the sizes of its dice, and refuses if it is too high.

Costs are in microseconds on the machine that docs/odds.md describes. No clock is read, so the same
roll is accepted or refused on every machine.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from math import gcd, log2

from msgspec import Struct
from msgspec.structs import replace

from oddie import limits
from oddie._dice.odds.distributions import too_costly
from oddie._dice.odds.packing import cost_in_pairs, cost_packed
from oddie._dice.pools import UnfitPool
from oddie._dice.tree import DIVISIONS, OPERATIONS, Tally

BUDGET = 1_000_000

# The measured cost of each of icepool's steps. A "pop" deals one value out of a pool.
_CALL = 30
_FACE = 3.0
_OUTCOME = 1.2
_RANKED = 8.0
_POP = 9.0
_POP_KIND = 3.0
_POP_VALUE = 0.05
_STATE = 2.4
_STATE_BIT = 0.0002
_FRACTION = 2.0
_FRACTIONAL_PAIR = 25.0
_FRACTION_SQUARE_BIT = 0.000008


class Bounds(Struct, frozen=True):
    """Bounds on a distribution: its values lie from `low` to `high`, `step` apart."""

    low: int
    high: int
    step: int
    size: int
    """How many different values it has, at most."""
    bits: float
    """The length of the sum of its weights."""
    denominator: int = 1
    """The most that a value's denominator may be. Above 1, `step` says nothing."""


class Estimate:
    """`Distributions` that work on bounds alone, and add up what the exact work would cost."""

    def __init__(self) -> None:
        self.cost = 0.0

    def die(self, weights: Mapping[int, int]) -> Bounds:
        self._spend(len(weights) * _FACE)
        low = min(weights)
        step = gcd(*(value - low for value in weights))
        return self._bounds(low, max(weights), step, len(weights), log2(sum(weights.values())))

    def combine(self, sign: str, left: Bounds, right: Bounds) -> Bounds:
        if sign == "exact /" or left.denominator > 1 or right.denominator > 1:
            return self._combine_fractions(sign, left, right)
        pairs, bits = left.size * right.size, left.bits + right.bits
        ends = [right.low, right.high]
        if sign == "/":
            ends = [n for n in (*ends, -1, 1) if n and right.low <= n <= right.high] or [1]
        corners = [OPERATIONS[sign](a, b) for a in (left.low, left.high) for b in ends]
        steps = {
            "*": gcd(left.step * right.step, left.step * right.low, right.step * left.low),
            "/": 1,
            **dict.fromkeys(("min", "max"), gcd(left.step, right.step, left.low - right.low)),
        }
        step = steps.get(sign, gcd(left.step, right.step))
        cost = cost_in_pairs(pairs, left.bits, right.bits)
        if sign in ("+", "-"):
            digits = [(side.high - side.low) // (step or 1) + 1 for side in (left, right)]
            cost = min(cost, cost_packed(digits[0], digits[1], bits))
        self._spend(cost)
        return self._bounds(min(corners), max(corners), step, pairs, bits)

    def _combine_fractions(self, sign: str, left: Bounds, right: Bounds) -> Bounds:
        pairs, bits = left.size * right.size, left.bits + right.bits
        self._spend(pairs * _FRACTIONAL_PAIR + cost_in_pairs(pairs, left.bits, right.bits))
        a, b = (max(-side.low, side.high, 1) for side in (left, right))
        denominator = left.denominator * right.denominator * (b if sign == "exact /" else 1)
        most = a * right.denominator if sign in DIVISIONS else a * b if sign == "*" else a + b
        return self._bounds(-most, most, 1, pairs, bits, 1 if sign == "/" else denominator)

    def applied(self, function: str, value: Bounds) -> Bounds:
        self._spend(value.size * (_FRACTIONAL_PAIR if value.denominator > 1 else _OUTCOME))
        if function != "abs":
            return self._bounds(value.low, value.high, value.step, value.size, value.bits)
        if value.low >= 0:
            return value
        return replace(value, low=0, high=max(-value.low, value.high), step=1)

    def scored(self, value: Bounds, tally: Tally) -> Bounds:
        self._spend(value.size * _OUTCOME)
        return self._bounds(-1 if tally.failure else 0, 1, 1, 3, value.bits)

    def branched(self, value: Bounds, case: Callable[[int], Bounds], *, same_die: bool) -> Bounds:
        if value.low == value.high:
            return case(value.low)
        self._spend((value.high - value.low) // (value.step or 1) * _FACE)
        cases = []
        for number in range(value.low, value.high + 1, value.step or 1):
            # Bounds are loose, so only the exact work can tell whether such a case comes up.
            with suppress(UnfitPool):
                cases.append(case(number))
        cases = cases or [case(value.high)]
        bits = (max if same_die else sum)([each.bits for each in cases]) + value.bits
        self._spend(sum(each.size for each in cases) * (_OUTCOME * 2 + bits * _STATE_BIT))
        return self._union(cases, bits)

    def mixture(self, cases: Sequence[tuple[Bounds, int]]) -> Bounds:
        dice = [die for die, _ in cases]
        self._spend(sum(die.size for die in dice) * _OUTCOME * 2)
        bits = max(die.bits for die in dice) + log2(sum(weight for _, weight in cases))
        return self._union(dice, bits)

    def kept(self, dice: Sequence[tuple[Bounds, int]], ranks: range, tally: Tally | None) -> Bounds:
        count, kept = sum(n for _, n in dice), len(ranks)
        one = self._union([die for die, _ in dice], sum(die.bits * n for die, n in dice))
        if tally:
            total = self._bounds(-kept if tally.failure else 0, kept, 1, 2 * kept + 1, one.bits)
        else:
            low, high = one.low * kept, one.high * kept
            total = self._bounds(
                low, high, one.step, one.size**kept, one.bits, one.denominator**kept
            )
        if kept == 1 and ranks[0] in (0, count - 1):
            self._spend(count * (_CALL + one.size * (_RANKED + one.bits * _STATE_BIT)))
            return total
        if one.size > limits.ODDS_KEPT_VALUES:
            raise too_costly(
                "The exact odds of that would keep among dice "
                f"of more than {limits.ODDS_KEPT_VALUES} values."
            )
        # icepool deals out one value at a time from the nearer end, until the kept are all dealt.
        reach = min(ranks.stop, count - ranks.start)
        states = total.size / 6 * (_FRACTIONAL_PAIR if one.denominator > 1 else 1)
        self._spend(count * _CALL)
        for values, counts in _value_runs(dice):
            self._spend((len(counts) - 1) * reach * count * _OUTCOME)
            deals = _choices(counts, reach, lambda count, dealt: count - dealt + 1)
            unfinished = _choices(counts, reach, lambda _, dealt: dealt + 1)
            each_deal = _POP + _POP_KIND * len(dice) + (one.size + count) * _POP_VALUE
            each_state = _STATE / (1 + kept / 8) + one.bits * _STATE_BIT
            share = min(-(-values // (one.step or 1)) * one.denominator**2, one.size)
            self._spend(share * (deals * each_deal + unfinished * states * each_state))
        return total

    def listing(self, total: Bounds) -> None:
        """Adds the cost of giving every outcome as a fraction in its lowest terms."""
        self._spend(total.size * (_FRACTION + total.bits**2 * _FRACTION_SQUARE_BIT))

    def _union(self, dice: Sequence[Bounds], bits: float) -> Bounds:
        low, high = min(die.low for die in dice), max(die.high for die in dice)
        step = gcd(*(gcd(die.step, die.low - low) for die in dice))
        size, denominator = sum(die.size for die in dice), max(die.denominator for die in dice)
        return self._bounds(low, high, step if denominator == 1 else 1, size, bits, denominator)

    def _bounds(
        self, low: int, high: int, step: int, size: int, bits: float, denominator: int = 1
    ) -> Bounds:
        if max(-low, high, denominator) >= 10**limits.ODDS_TOTAL_DIGITS:
            raise too_costly(
                "The exact odds of that would have totals "
                f"of more than {limits.ODDS_TOTAL_DIGITS} digits."
            )
        if bits > limits.ODDS_FRACTION_DIGITS * log2(10):
            raise too_costly(
                "The exact odds of that would have fractions "
                f"of more than {limits.ODDS_FRACTION_DIGITS:,} digits."
            )
        size = min(size, ((high - low) // (step or 1) + 1) * denominator**2)
        self._spend(_CALL + min(size, BUDGET) * _OUTCOME)
        return Bounds(low, high, step, size, bits, denominator)

    def _spend(self, cost: float) -> None:
        self.cost += cost
        if self.cost > BUDGET:
            raise too_costly("The exact odds of that would take more than about a second.")


def _value_runs(dice: Sequence[tuple[Bounds, int]]) -> Iterator[tuple[int, list[int]]]:
    """The length of each run of values that the same dice can show, with the counts of those."""
    edges = sorted({edge for die, _ in dice for edge in (die.low, die.high + 1)})
    for start, stop in pairwise(edges):
        if showing := [(die, count) for die, count in dice if die.low <= start <= die.high]:
            # A die of one value leaves no choice in the dealing.
            yield stop - start, [count for die, count in showing if die.size > 1] or [1]


def _choices(counts: Sequence[int], reach: int, ways: Callable[[int, int], int]) -> int:
    """Sums, over each way to take fewer than `reach` dice, the product of `ways(count, taken)`."""
    sums = [1]
    for count in counts:
        longer = [0] * min(len(sums) + count, reach)
        for before, so_far in enumerate(sums):
            for taken in range(min(count + 1, reach - before)):
                longer[before + taken] += so_far * ways(count, taken)
        sums = longer
    return min(sum(sums), BUDGET)
