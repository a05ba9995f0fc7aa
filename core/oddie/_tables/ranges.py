"""Ranges as people write them, and the totals that a die can give."""

import re
from collections.abc import Iterable, Sequence
from itertools import product

from oddie import _limits as limits
from oddie._errors import Refusal

_NUMBER = r"[-−–]?[0-9]{1,9}"
_RANGE = re.compile(rf"({_NUMBER})\s*(?:(?:[-–—−]|to|\.\.)\s*({_NUMBER})|(\+))?[.):]?")
_PLAIN_DIE = re.compile(r"([0-9]{0,3})d([0-9]{1,7}|%)([-+][0-9]{1,6})?")

OPEN_END = 10**9
"""The `high` of a row such as `10+`."""


def read_ranges(text: str) -> list[tuple[int, int]] | None:
    """`1–3`, `97-00`, `11,12`, `-2`, `10+` as (low, high) pairs; None if it is anything else."""
    ranges = []
    for part in text.split(","):
        found = _RANGE.fullmatch(part.strip())
        if not found:
            return None
        low = _number(found[1])
        high = OPEN_END if found[3] else _number(found[2] or found[1])
        if high == 0 < low:  # A d10 shows its 10 as 0.
            high = 10
        if high < low:
            return None
        ranges.append((low, high))
    return ranges


def _number(text: str) -> int:
    if text in ("00", "000"):
        return int("1" + text)
    return int(text.replace("−", "-").replace("–", "-"))


def totals(die: str) -> Sequence[int]:
    """Every total of a table's die, in rising order."""
    found = _PLAIN_DIE.fullmatch(die.lower().replace(" ", ""))
    if found:
        count, bonus = int(found[1] or 1), int(found[3] or 0)
        sides = 100 if found[2] == "%" else int(found[2])
        if found[2] in ("66", "666"):
            if (count, bonus) == (1, 0):
                return [int("".join(digits)) for digits in product("123456", repeat=len(found[2]))]
        elif count and 0 < count * sides <= limits.DIE_SIDES:
            return range(count + bonus, count * sides + bonus + 1)
    raise Refusal(f"“{die}” is not a table's die. Use one like d20, 2d6, d66 or d8+1.")


def die_with(faces: int) -> str:
    """One die with that many faces, written so that 66 or 666 is not read as digits."""
    return f"d0{faces}" if faces in (66, 666) else f"d{faces}"


def written(numbers: Iterable[int]) -> str:
    """Rising numbers in brief: `1–3, 7`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}–{high}" for low, high in runs)
