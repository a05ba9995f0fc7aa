"""Works out a table's die, from the words around it or from its ranges."""

import re
from collections.abc import Sequence

from oddie._errors import Refusal
from oddie._patterns import lazy_pattern
from oddie._tables.ranges import OPEN_END, Range, die_totals, die_with, half_width

COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
# W, K, T, К and Д are the die's letter in German, Polish, Swedish and Russian.
_DIE_IN_TEXT = lazy_pattern(
    r"(?<![^\W\u3000-\u9fff])(?<!['’])([0-9]{0,2})"
    r"(?:d|[wktкд](?=(?:6|66|8|10|12|20|100)\b)|(?<=[0-9])w|[кд]|w(?=[34]\b|%))"
    r"([0-9]{1,7}(?![^\W_\u3000-\u9fff])|%|(?<=[0-9]d)f\b|(?-i:(?<=d)F)\b)"
    r"(?: ?([-+−]) ?([0-9]{1,3}|(?:(?<=\+)|(?<=\+ ))[1-9]?[dwк][0-9]{1,3})(?!\w))?",
    re.I,
)
_SPELLING = str.maketrans("−wкf", "-ddF")
_MOST_DICE_GUESSED = 4


def find_dice(text: str) -> list[str]:
    """The dice that a text mentions, in order, each spelled as a table's `die` is.

    `Roll 1D20` gives `["d20"]`. A die that no table can have, such as `d0`, is left out.
    """
    named = []
    for count, sides, sign, bonus in _DIE_IN_TEXT.findall(half_width(text)):
        sides = "100" if sides in ("%", "00") else sides
        die = f"{'' if count == '1' else count}d{sides}{sign}{bonus}"
        die = die.lower().translate(_SPELLING).replace("+1d", "+d")
        if is_die(die):
            named.append(die)
    return named


def find_dice_spans(text: str) -> list[tuple[int, int]]:
    """The start and end index of all that is written like a die in a text, to cut it from a title.

    `Omens (2d6)` gives `[(7, 10)]`.
    """
    return [found.span() for found in _DIE_IN_TEXT.finditer(half_width(text))]


def read_die(text: str) -> str | None:
    """The die, if the text names one and says nothing else."""
    text = "".join(half_width(text).split())
    return next(iter(find_dice(text)), None) if _DIE_IN_TEXT.fullmatch(text) else None


def is_die(die: str) -> bool:
    """Whether a table can have this die."""
    try:
        die_totals(die)
    except Refusal:
        return False
    return True


def die_fits(die: str, ranges: Sequence[tuple[int, int]]) -> bool:
    """Whether the ranges, of which there must be some, begin and end where the die's totals do.

    Gaps between them are not looked at. An open range such as `10+` fits if the die reaches it.
    """
    possible, (low, high) = die_totals(die), _extent(ranges)
    starts = low == possible[0] or (low == -OPEN_END and min(h for _, h in ranges) >= possible[0])
    ends = high == possible[-1] or (high == OPEN_END and max(ranges)[0] <= possible[-1])
    return starts and ends


def digit_die(ranges: Sequence[Range]) -> str | None:
    """d66 or d666, if the rows are numbered as those dice fall."""
    bounds = {str(bound) for pair in ranges for bound in pair}
    for length in (2, 3):
        if all(len(bound) == length and not bound.strip("123456") for bound in bounds):
            return f"d{'6' * length}" if min(bounds)[0] == "1" and max(bounds)[0] == "6" else None
    return None


def guess_die(ranges: Sequence[tuple[int, int]]) -> str:
    """The die that these ranges, of which there must be some, were most likely written for.

    Ranges from 2 to 12 give `2d6`, and those from 11 to 66 give `d66`. A later release may guess
    better.
    """
    if digits := digit_die(ranges):
        return digits
    low, high = _extent(ranges)
    if low == -OPEN_END:
        if high == OPEN_END and die_fits("2d6", ranges) and max(ranges)[0] > 8:
            return "2d6"
        low = min(1, *(top for _, top in ranges))
    count = low if 2 <= low <= _MOST_DICE_GUESSED else 1
    if high == OPEN_END:
        last = max(ranges)[0]
        high = next((count * sides for sides in COMMON_SIDES if count * sides >= last), last)
    if low < 1:
        return f"{die_with(high - low + 1)}{low - 1}"
    if count > 1 and high / count in (3, *COMMON_SIDES):
        return f"{count}d{high // count}"
    return die_with(high)


def _extent(ranges: Sequence[Range]) -> Range:
    return min(ranges)[0], max(high for _, high in ranges)
