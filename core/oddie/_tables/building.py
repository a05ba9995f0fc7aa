"""Makes a table from a draft: reads its ranges, chooses its die, and pads its short rows."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from oddie import limits
from oddie._errors import Refusal
from oddie._messages.wording import clipped, counted, normalized, printable
from oddie._tables.draft import Draft, DraftRow
from oddie._tables.guessing import COMMON_SIDES, die_fits, digit_die, guess_die, is_die, read_die
from oddie._tables.ranges import OPEN_END, Range, die_totals, die_with, read_ranges
from oddie._tables.table import Row, Table

Warnings = list[tuple[int, str]]
"""Pairs of a line number and a message."""

_TOO_MANY_ROWS = "“{title}” is over the limit of {limit:,} rows. Split it up."
_TOO_MANY_COLUMNS = "“{title}” is over the limit of {limit:,} columns. Split it up."
_CELL_TOO_LONG = "“{title}” is over the limit of {limit:,} characters in a cell. Shorten that cell."


class Built(Struct):
    """An imported table before it is put in a library. It has no id yet."""

    table: Table
    draft: Draft
    source: str
    lines: list[int]
    """The line of each of the table's rows."""
    size: int
    """The number of rows as the file has them, where a row for `1, 3, 5` counts once."""
    warnings: Warnings


def build(draft: Draft, source: str, title: str) -> Built:
    """Raises `Refusal` if nothing in the draft can be rolled."""
    warnings = list(draft.warnings)
    stated = _stated_die(draft, warnings)
    if any(row.roll for row in draft.rows):
        ranged = _with_ranges(draft.rows, warnings)
        ranged = _with_zero_highest(ranged, stated)
        every_range = [each for _, ranges in ranged for each in ranges]
        die = _die_for_ranges(every_range, stated, draft.line, warnings)
    else:
        die, ranged = _by_weight(draft, stated, warnings)
    width = max(1, len(draft.columns), *(len(row.cells) for row, _ in ranged))
    if sum(len(ranges) for _, ranges in ranged) * width > limits.IMPORT_CELLS:
        raise Refusal(f"it is over the limit of {limits.IMPORT_CELLS:,} cells; split it up")
    rows, lines = [], []
    tidied = _tidy_paragraphs if draft.has_paragraphs else tidy
    for row, ranges in ranged:
        cells = (*map(tidied, row.cells), *[""] * (width - len(row.cells)))
        rows += [Row(low, high, cells) for low, high in ranges]
        lines += [row.line or draft.line] * len(ranges)
    table = Table(
        id="",
        title=short(title),
        die=die,
        rows=tuple(rows),
        columns=_columns(draft.columns, width),
        credit=clipped(tidy(draft.credit), 300),
        apart=draft.apart and width > 1,
        deck=draft.deck,
        listed=draft.listed,
    )
    return Built(table, draft, source, lines, len(ranged), warnings)


def check_size(rows: Sequence[Row | DraftRow], title: str) -> None:
    widest = max((len(row.cells) for row in rows), default=0)
    longest = max((len(cell) for row in rows for cell in row.cells), default=0)
    for size, limit, reason in (
        (len(rows), limits.TABLE_ROWS, _TOO_MANY_ROWS),
        (widest, limits.TABLE_COLUMNS, _TOO_MANY_COLUMNS),
        (longest, limits.CELL_CHARACTERS, _CELL_TOO_LONG),
    ):
        if size > limit:
            raise Refusal(reason.format(title=clipped(title), limit=limit))


def tidy(text: str) -> str:
    """Text with one kind of space and one spelling of each accent, safe to print."""
    text = normalized("NFC", text).replace("\xad", "").replace("\u200b", "")
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return printable("\n".join(filter(None, lines)))


def _tidy_paragraphs(text: str) -> str:
    return "\n\n".join(filter(None, map(tidy, text.split("\n\n"))))


def short(title: str) -> str:
    """Text tidied and cut to the length of a title."""
    return clipped(tidy(title), limits.TABLE_TITLE_CHARACTERS)


def _stated_die(draft: Draft, warnings: Warnings) -> str | None:
    if die := read_die(draft.die):
        return die
    written = draft.die.strip()
    needs_no_die = written == "1" and len(draft.rows) == 1
    if written and not needs_no_die:
        warnings.append((draft.line, f"cannot roll “{short(draft.die)}”, so the rows set the die"))
    return None


def _die_for_count(size: int, stated: str | None, line: int, warnings: Warnings) -> str:
    if not size:
        raise Refusal("it has no rows")
    if stated and len(die_totals(stated)) == size:
        return stated
    if stated:
        warnings.append((line, f"it says {stated} but has {counted(size, 'row')}; using d{size}"))
    return die_with(size)


_RowsWithRanges = list[tuple[DraftRow, list[Range]]]


def _by_weight(draft: Draft, stated: str | None, warnings: Warnings) -> tuple[str, _RowsWithRanges]:
    """Each row takes as many of the die's totals as its weight."""
    rows = [row for row in draft.rows if row.weight > 0]
    faces = sum(row.weight for row in rows)
    if faces > limits.DIE_SIDES:
        raise Refusal(f"its weights add up to over {limits.DIE_SIDES:,}; use smaller ones")
    die = _die_for_count(faces, stated, draft.line, warnings)
    totals, ends = die_totals(die), accumulate(row.weight for row in rows)
    return die, [
        (row, [(totals[end - row.weight], totals[end - 1])])
        for row, end in zip(rows, ends, strict=True)
    ]


def _with_ranges(rows: Sequence[DraftRow], warnings: Warnings) -> _RowsWithRanges:
    ranged = []
    for row in rows:
        if ranges := read_ranges(row.roll):
            ranged.append((row, ranges))
            continue
        text, roll = clipped(tidy(" ".join(row.cells))), short(row.roll)
        if row.roll:
            warnings.append((row.line, f"left out “{text}”: “{roll}” is not a range"))
        else:
            warnings.append((row.line, f"left out “{text}”: it has no range"))
    if not ranged:
        raise Refusal("no row has a range such as 4 or 1-3")
    return ranged


def _die_for_ranges(
    ranges: Sequence[Range], stated: str | None, line: int, warnings: Warnings
) -> str:
    """The stated die, unless the ranges rule it out."""
    guess = guess_die(ranges)
    if stated in ("2d6", "d6+d6", "3d6", "d6") and digit_die(ranges):
        stated = None  # The rows read the six-sided dice as digits.
    elif stated and "+d" in stated and min(ranges)[0] == 1:
        stated = None  # No sum is 1, so each die is for a column.
    elif stated in ("d66", "d666") and min(ranges)[0] == 1:
        warnings.append((line, f"it says {stated}, but its rows count from 1"))
        stated = None
    elif stated and not die_fits(stated, ranges) and not _reaches(stated, ranges):
        warnings.append((line, f"it says {stated}, which rolls none of its rows; using {guess}"))
        stated = None
    elif stated and _is_probably_the_wrong_die(stated, guess, ranges):
        doubt = f"it says {stated}, but its rows suggest {guess}; some need a bonus to be rolled"
        warnings.append((line, doubt))
    if not is_die(stated or guess):
        raise Refusal("its numbers are too large for a die")
    return stated or guess


def _is_probably_the_wrong_die(stated: str, guess: str, ranges: Sequence[Range]) -> bool:
    """A few rows past the die's ends are for a bonus.

    Many such rows, or rows that end exactly where another usual die does, suggest a mistake.
    """
    possible = die_totals(stated)
    beyond = sum(high < possible[0] or low > possible[-1] for low, high in ranges)
    if not beyond or any(low == -OPEN_END or high == OPEN_END for low, high in ranges):
        return False
    is_a_usual_die = guess.partition("d")[2] in map(str, (*COMMON_SIDES, 66))
    return is_a_usual_die or beyond >= len(ranges) / 2


def _reaches(die: str, ranges: Sequence[Range]) -> bool:
    possible = die_totals(die)
    return any(low <= possible[-1] and high >= possible[0] for low, high in ranges)


def _with_zero_highest(ranged: _RowsWithRanges, stated: str | None) -> _RowsWithRanges:
    """Rows 0–9 or 00–99 are numbered as the dice are printed, where zero is the top face."""
    every = [each for _, ranges in ranged for each in ranges]
    top = max(high for _, high in every) + 1
    if min(every)[0] != 0 or top not in (10, 100, 1_000, 10_000) or stated not in (None, f"d{top}"):
        return ranged

    def moved(low: int, high: int) -> list[Range]:
        if low:
            return [(low, high)]
        return [(1, high), (top, top)] if high else [(top, top)]

    return [(row, [new for old in ranges for new in moved(*old)]) for row, ranges in ranged]


def _columns(names: Sequence[str], width: int) -> tuple[str, ...]:
    """A different name for each column. A single column that has no name does not get one."""
    if width == 1 and not any(names):
        return ()
    columns: dict[str, str] = {}
    for index in range(width):
        name = short(names[index] if index < len(names) else "") or f"Column {index + 1}"
        while name.casefold() in columns:
            name = f"{name} {index + 1}"
        columns[name.casefold()] = name
    return tuple(columns.values())
