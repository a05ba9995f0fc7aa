"""Stage 3: reads what each row is rolled on. Readers use its helpers to find a column of ranges."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from oddie.formats import DraftRow, die_fits, format_range, guess_die, read_ranges
from oddie_adapters.importers.pages.candidate import Candidate, Range

USUAL_ROW_COUNTS = (4, 6, 8, 10, 12, 20, 100)
"""A list of one of these lengths was probably written for a die."""
STEPS_TO_NEXT_ROW = (1, 5)
"""How far a row may start from the end of the one before. On a d66, 21 follows 16."""

_NUMBERED = re.compile(
    r"\s*+(?:(?P<emphasis>[*_]{1,2})|[(\[](?=[-–0-9]+[)\]]))?"
    r"(?P<roll>[-−]?\d{1,7}+(?:(?: ?[-‐‑‒–—−~～〜] ?| (?:to|bis|à) | a (?=\d++\W++[A-Z]))"
    r"\d{1,7}(?![\dd])"
    r"|(?:, ?[0-9]{1,2}\b)+|[+-](?=:? )|以[上下]| (?:or|oder|ou|o|или) [^\W\d]{3,9}\b)?)"
    r"(?:[.):\]]?(?P<closed>[*_]{0,2})[.):]?\s++(?:(?:[-–—:=|→]|[-=]>)\s+)?"
    r"|[.):](?=[^\W\d]|[*\"“])|[：．、）]|[-–—](?=[A-Z][a-z ])|[.)]$)(?P<text>.*)",
    re.DOTALL,
)
_FIRST_NUMBER = re.compile(r"\s*+([0-9]{1,7})\s+(.*)", re.DOTALL)
_MONTHS = (
    "jan|ene|gen|янв feb|fév|fev|фев mar|mär|mrz|мар apr|avr|abr|апр may|mai|mag|mei|мая|май "
    "jun|juin|giu|июн jul|juil|lug|июл aug|aoû|ago|авг sep|set|сен oct|okt|ott|out|окт nov|ноя "
    "dec|dez|déc|dic|дек"
)
_MONTH_NUMBERS = {
    name: number for number, names in enumerate(_MONTHS.split(), 1) for name in names.split("|")
}
_WORDED_DATE = re.compile(
    r"(?:([0-9]{1,2})[-./ ]{1,2})?([^\W\d]{3,9})\.?(?:[-./ ]([0-9]{1,4}))?(?:,? [0-9]{4})?"
)
_NUMERIC_DATE = re.compile(r"([0-9]{1,4})([-./])([0-9]{1,2})\2([0-9]{1,4})(?:[ T][0:]{4,8})?")
_SERIAL_DATES = range(36_526, 73_051)
"""The days of this century, as a spreadsheet counts them."""
_RESTORED = "a spreadsheet had turned some ranges into dates, so “{date}” was read as {range}"


def read(candidate: Candidate) -> None:
    rows = candidate.rows
    if _repeats_one_number(candidate):
        # Markdown numbers a list itself, so writers may put 1 before every item.
        candidate.rows = [replace(row, roll=str(n)) for n, row in enumerate(rows, 1)]
    elif any(len(row.roll) > 4 and date_readings(row.roll) for row in rows):
        candidate.rows = _with_dates_restored(candidate) or rows
    candidate.ranges = [each for row in candidate.rows for each in read_ranges(row.roll) or ()]


def _repeats_one_number(candidate: Candidate) -> bool:
    rows = candidate.rows
    first = rows[0].roll if len(rows) > 1 else ""
    # In a grid, a column of bare ones is more likely a count.
    is_a_list_mark = first == "1." or (first.isdecimal() and candidate.layout == "list")
    return is_a_list_mark and sum(row.roll == first for row in rows) >= 0.9 * len(rows)


def ranges_of(cell: str) -> Sequence[Range]:
    """A cell's ranges; or, if it is a date, the range that it most likely was."""
    return _short_cell_ranges(cell) if len(cell) < 30 else read_ranges(cell) or ()


@lru_cache(maxsize=1 << 16)
def _short_cell_ranges(cell: str) -> Sequence[Range]:
    """Several readers ask about each cell."""
    return read_ranges(cell) or date_readings(cell)[:1]


def all_ranges(cells: Iterable[str]) -> list[Range]:
    return [each for cell in cells for each in ranges_of(cell)]


def numbered(text: str) -> tuple[str, str] | None:
    """The range that a line starts with, and the rest of it."""
    found = _NUMBERED.fullmatch(text)
    if not found:
        return None
    if not (found["roll"].isdecimal() or read_ranges(found["roll"])):
        # As in `3 or so wolves`, or `6 - 2 wolves`.
        plain = _FIRST_NUMBER.fullmatch(text) if found["roll"][-1].isalpha() else None
        return (plain[1], plain[2].strip()) if plain else None
    # In `**1. Fog** rolls in`, the emphasis goes on past the number.
    still_open = "" if found["closed"] else found["emphasis"] or ""
    return found["roll"], still_open + found["text"].strip()


def is_next(before: str, after: str) -> bool:
    old, new = ranges_of(before), ranges_of(after)
    return bool(old and new and new[0][0] - old[-1][1] in STEPS_TO_NEXT_ROW)


def has_spans(ranges: Sequence[Range]) -> bool:
    """Whether any range holds more than one number."""
    return any(low != high for low, high in ranges)


def are_consecutive(ranges: Sequence[Range]) -> bool:
    """Whether nearly every range starts just after the one before it."""
    steps = [after[0] - before[1] for before, after in pairwise(ranges)]
    return len(steps) > 0 and sum(step in STEPS_TO_NEXT_ROW for step in steps) >= 0.8 * len(steps)


def counts_up(ranges: Sequence[Range]) -> bool:
    """Whether ranges are consecutive, or are one that spans a die."""
    return are_consecutive(ranges) or (len(ranges) == 1 and has_spans(ranges))


def fit_some_die(ranges: Sequence[Range]) -> bool:
    return die_fits(guess_die(ranges), ranges)


def date_readings(text: str) -> list[Range]:
    """The ranges that a spreadsheet may have turned into this date, likeliest first."""
    numbers, year = _date_parts(text)
    readings = [(min(numbers), max(numbers))] if len(numbers) == 2 else []
    if year and 1 in numbers:  # `11-40` becomes the first of November 1940.
        readings.append((max(numbers), year % 100 or 100))
    return [(low, high) for low, high in readings if 0 < low <= min(high, 12)]


def _date_parts(text: str) -> tuple[list[int], int]:
    """A date's day and month in either order, and its year or 0."""
    if found := _NUMERIC_DATE.fullmatch(text):
        first, second, third = int(found[1]), int(found[3]), int(found[4])
        return ([second, third], first) if len(found[1]) == 4 else ([first, second], third)
    if (found := _WORDED_DATE.fullmatch(text)) and (number := found[1] or found[3]):
        word = found[2].lower()
        month = _MONTH_NUMBERS.get(word[:4]) or _MONTH_NUMBERS.get(word[:3])
        return ([month, int(number) % 100 or 100] if month else []), 0
    if len(text) == 5 and text.isdecimal() and int(text) in _SERIAL_DATES:
        day = date(1899, 12, 30) + timedelta(int(text))
        return [day.month, day.day], day.year
    return [], 0


def _with_dates_restored(candidate: Candidate) -> list[DraftRow]:
    """The rows with each date as a range, if each then follows on from the row above; else none."""
    rows: list[DraftRow] = []
    warnings: list[tuple[int, str]] = []
    end = None
    for at, row in enumerate(candidate.rows):
        written = read_ranges(row.roll)
        follows = written and (end is None or written[0][0] == end + 1) and at
        if not follows and (readings := date_readings(row.roll)):
            starts = range(1, 4) if end is None else [end + 1]
            fitting = [each for each in readings if each[0] in starts]
            if not fitting:
                return []
            written, roll = [_best_reading(fitting, candidate.rows[at + 1 : at + 2])], row.roll
            row = replace(row, roll=format_range(*written[0]))
            warnings = warnings or [(row.line, _RESTORED.format(date=roll, range=row.roll))]
        end = written[-1][1] if written else end
        rows.append(row)
    candidate.warnings += warnings
    return rows


def _best_reading(readings: Sequence[Range], below: Sequence[DraftRow]) -> Range:
    starts = [low for low, _ in all_ranges(row.roll for row in below)]
    return next((each for each in readings if each[1] + 1 in starts), readings[0])
