"""Ranges as people write them, and the totals that a die can give."""

import re
from collections.abc import Sequence
from itertools import product

from oddie import limits
from oddie._errors import Refusal
from oddie._patterns import lazy_pattern

_NUMBER = r"[-−–+]?[0-9]{1,9}"
# The words are those of English, German, French, Spanish, Portuguese, Italian, Dutch, Swedish,
# Polish, Russian, Japanese and Chinese.
_FROM = "from|von|de|da|van|od|от"
_TO = "to|through|thru|bis|à|a|al|até|tot|t/m|till|do|до|から|至|到"
_OR_WORD = "or|and|oder|und|ou|et|o|y|e|of|en|eller|och|lub|i|или|и"
_MORE = (
    "more|higher|above|over|greater|up|better|mehr|höher|darüber|plus|más|mas|superior|mais|più"
    "|meer|hoger|mer|högre|więcej|больше|более|выше"
)
_LESS = (
    "less|lower|below|under|fewer|worse|weniger|niedriger|darunter|moins|menos|inferior|meno"
    "|minder|lager|mindre|lägre|mniej|меньше|менее|ниже"
)
_RANGE = lazy_pattern(
    rf"(?:(?:{_FROM}) (?=[0-9]++ (?:{_TO}) ))?(?P<minus>(?=[-−–]))?(?P<low>{_NUMBER})%?\s*"
    rf"(?:(?:(?(minus)-|--?)|[‐‑‒–—―−~〜ー…]|{_TO}|\.\.\.?)\s*(?P<high>{_NUMBER})%?"
    rf"|(?P<up>\+|以上|(?:{_OR_WORD}) (?:{_MORE}))"
    rf"|(?P<down>[-–−]|以下|(?:{_OR_WORD}) (?:{_LESS})))?(?:\.0|[.):*†])?"
    rf"|(?P<sign>[<>]=?|[≤≥≦≧]|up to|bis(?: zu)?|ab|jusqu['’]à|hasta|até|до)"
    rf"\s*(?P<bound>{_NUMBER})"
)
_OR = lazy_pattern(rf"[,、]| (?:{_OR_WORD}|&) (?=[0-9])")
_SPAN = lazy_pattern("([1-9][0-9]{0,8})[-–]([1-9][0-9]{0,8})")
_FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)} | {0x3000: 32, 0xA0: 32}
_DIGIT = lazy_pattern("[0-9０-９]")
_AT_LEAST = (">", ">=", "≥", "≧", "ab")
_LONGEST_RANGE = 200
_PLAIN_DIE = lazy_pattern(r"([0-9]{0,3})d([0-9]{1,7}|%)([-+][0-9]{1,6})?")
_TWO_DICE = lazy_pattern(r"([1-9]?)d([1-9][0-9]{0,2})\+([1-9]?)d([1-9][0-9]{0,2})")
_FATE_DICE = lazy_pattern(r"([1-9][0-9]?)?df([-+][0-9]{1,6})?")

OPEN_END = 10**9
"""The `high` of a row such as `10+`; negated, the `low` of one such as `6 or less`."""

Range = tuple[int, int]
"""The lowest and the highest total of a row."""


def read_ranges(text: str) -> list[tuple[int, int]] | None:
    """The totals that a row is for, as (low, high) pairs; None if the text is anything else.

    It reads `4`, `1–3`, `97-00`, `1, 3, 5`, `-2`, `10+` and `6 or less`, also in full-width digits
    and with the words of some other languages. An open end is given as a billion, or minus one
    billion.
    """
    if len(text) < 10 and text.isdecimal():
        number = int(text) or _number(half_width(text))
        return [(number, number)]
    if len(text) > _LONGEST_RANGE or not _DIGIT.search(text):
        return None
    text = half_width(text)
    if (span := _SPAN.fullmatch(text)) and int(span[1]) <= int(span[2]):
        return [(int(span[1]), int(span[2]))]
    ranges: list[Range] = []
    for part in _OR.split(text.lower()):
        found = _RANGE.fullmatch(part.strip())
        if not found:
            return None
        low, high = _bounds(found)
        if high < low:
            return None
        if ranges and ranges[-1][1] == low - 1:
            low = ranges.pop()[0]
        ranges.append((low, high))
    return ranges


def half_width(text: str) -> str:
    """Full-width digits, letters and signs as ASCII, one for one."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def _bounds(found: re.Match[str]) -> Range:
    if sign := found["sign"]:
        bound = _number(found["bound"]) + {"<": -1, ">": 1}.get(sign, 0)
        return (bound, OPEN_END) if sign in _AT_LEAST else (-OPEN_END, bound)
    low = _number(found["low"])
    if found["up"] or found["down"]:
        return (low, OPEN_END) if found["up"] else (-OPEN_END, low)
    if not found["high"]:
        return low, low
    low, high = int(found["low"]) if found["low"][0] == "0" else low, _number(found["high"])
    if high == 0 < low:  # Dice show their top face as 0.
        high = 10 if low <= 10 else 100
    return low, high


def range_written(low: int, high: int) -> str:
    """A range as `read_ranges` would read it."""
    if low == -OPEN_END:
        return f"{high} or less"
    if high == OPEN_END:
        return f"{low}+"
    return str(low) if low == high else f"{low}–{high}"


def _number(text: str) -> int:
    if text in ("00", "000", "0000"):
        return int("1" + text)
    return int(text.replace("−", "-").replace("–", "-"))


def die_totals(die: str) -> Sequence[int]:
    """Every total of a table's die, in rising order. Raises `Refusal` if no table can have it."""
    found = _PLAIN_DIE.fullmatch(die.lower().replace(" ", ""))
    if found:
        count, bonus = int(found[1] or 1), int(found[3] or 0)
        sides = 100 if found[2] == "%" else int(found[2])
        if found[2] in ("66", "666"):
            if (count, bonus) == (1, 0):
                return [int("".join(digits)) for digits in product("123456", repeat=len(found[2]))]
        elif count and 0 < count * sides <= limits.DIE_SIDES:
            return range(count + bonus, count * sides + bonus + 1)
    if (pair := _TWO_DICE.fullmatch(die)) and not {*pair.groups()} & {"66", "666"}:
        count, sides, other_count, other_sides = (int(number or 1) for number in pair.groups())
        return range(count + other_count, count * sides + other_count * other_sides + 1)
    if fate := _FATE_DICE.fullmatch(die.lower()):
        count, bonus = int(fate[1] or 1), int(fate[2] or 0)
        return range(bonus - count, bonus + count + 1)
    raise Refusal(f"“{die}” is not a table's die. Use one like d20, 2d6, d66 or d8+1.")


def die_with(faces: int) -> str:
    """One die with that many faces, written so that 66 or 666 is not read as digits."""
    return f"d0{faces}" if faces in (66, 666) else f"d{faces}"
