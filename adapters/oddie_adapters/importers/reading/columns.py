"""Finds which of a grid's columns hold the ranges, and which the results."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from oddie import Draft, DraftRow
from oddie._tables.guessing import COMMON_SIDES, dice_named, digit_die, fits, guess_die
from oddie._tables.ranges import Range, read_ranges
from oddie_adapters.importers.reading.context import HOW_TO_INSIST, Context, ranges_of
from oddie_adapters.importers.reading.pieces import Record
from oddie_adapters.importers.reading.runs import entry
from oddie_adapters.importers.reading.titles import bare_title

_ROLL = re.compile(r"(?:dice|die|rolls?|range|d|#|no\.?|n|nr\.?|number|result|total|%|\s|:)*", re.I)
_NOT_ROLLED = re.compile(
    r"\b(?:levels?|lvl?|cr|challenge|xp|hp|hd|ac|dc|steps?|rounds?|turns?|scores?|ranks?|tiers?|age"
    r"|days?|years?|hours?|cost|price|points?|size|slots?|pages?|version|modifier|bonus|distance"
    r"|characters|players|speed|str|dex|wil|damage|dmg)\b",
    re.I,
)
_A_WEAPONS_DIE = re.compile(r"\b(?:damage|dmg|die|dice|hd|attacks?)\b", re.I)
_BOUNDS = {("min", "max"), ("low", "high"), ("from", "to"), ("start", "end"), ("floor", "ceiling")}
_WEIGHTS = ("weight", "weights", "chance", "frequency")
_NOTHING = ("", "-", "–", "—")


class Sheet(Struct, frozen=True):
    """Rows of one width. If `ruled`, the format says whether the first is a header."""

    rows: Sequence[Record]
    ruled: bool


def is_die_header(text: str, *, alone: bool = False) -> bool:
    """`d6`, `Roll` or `d20 Omen`; with `alone`, only if it names nothing else."""
    rest = bare_title(text) if dice_named(text) else text
    return bool(text) and (bool(_ROLL.fullmatch(rest)) or (not alone and rest != text))


def sheet_drafts(sheet: Sheet, context: Context) -> Iterator[Draft]:
    header, body = _headed(sheet)
    header, body = _with_bounds_joined(header, body)
    rolled = [at for at in range(len(header)) if _is_rolled(at, header, body)]
    rest = [at for at in range(len(header)) if at not in rolled]
    line = sheet.rows[0].line
    if not (rolled and rest):
        yield _unnumbered(header, body, line, context)
        return
    step = len(header) // len(rolled)
    if len(rolled) > 1 and step > 1 and rolled == list(range(rolled[0], len(header), step)):
        groups = [(at, [n for n in rest if n // step == at // step]) for at in rolled]
    elif len(rolled) > 1 and all(_tiles(_column(body, at)) for at in rolled):
        for at in rolled:
            title = ": ".join(filter(None, (context.title, bare_title(header[at]))))
            yield _numbered(header, body, [(at, rest)], line, replace(context, title=title))
        return
    else:
        first = max(rolled, key=lambda at: is_die_header(header[at]))
        groups = [(first, [at for at in range(len(header)) if at != first])]
    tables = _unfolded(groups, body)
    for folds in tables:
        own = (
            context
            if len(tables) == 1
            else replace(context, title="", within=context.above, meant=False)
        )
        yield _numbered(header, body, folds, line, own)


_Group = tuple[int, list[int]]
"""A column of ranges, and the columns of its results."""


def _headed(sheet: Sheet) -> tuple[list[str], Sequence[Record]]:
    first, *rest = sheet.rows
    width = len(first.cells)
    numbered = [at for at in range(width) if _mostly_ranges(rest, at)]
    if numbered:
        is_header = not read_ranges(first.cells[numbered[0]]) or first.heads
        is_header &= not (read_ranges(first.cells[0]) and 0 in numbered)
    else:
        is_header = not read_ranges(first.cells[0]) and (
            first.heads if sheet.ruled else len(sheet.rows) not in COMMON_SIDES
        )
    if not is_header:
        return [""] * width, sheet.rows
    if 0 in numbered and _is_second_header(first, rest[0]):
        first, *rest = rest
    return first.cells, [row for row in rest if row.cells != first.cells]


def _is_second_header(first: Record, second: Record) -> bool:
    """The first may only group the columns, which the second names."""
    return "" in first.cells and all(second.cells) and not any(map(str.isdigit, second.cells[0]))


def _with_bounds_joined(
    header: list[str], body: Sequence[Record]
) -> tuple[list[str], Sequence[Record]]:
    """Makes one column of ranges out of `min` and `max`, or out of weights."""
    names = [name.lower() for name in header]
    for at, pair in enumerate(pairwise(names)):
        if pair in _BOUNDS:
            rolls = [" to ".join(filter(None, row.cells[at : at + 2])) for row in body]
            return _spliced(header, body, slice(at, at + 2), rolls)
    if len(names) == 2 and (at := int(names[1] in _WEIGHTS), names[at])[1] in _WEIGHTS:
        texts = [row.cells[at] for row in body]
        if all(text.isdecimal() and len(text) < 7 and int(text) for text in texts):
            ends = [0, *accumulate(map(int, texts))]
            rolls = [f"{before + 1}-{end}" for before, end in pairwise(ends)]
            return _spliced(header, body, slice(at, at + 1), rolls)
    return header, body


def _spliced(
    header: list[str], body: Sequence[Record], columns: slice, rolls: list[str]
) -> tuple[list[str], Sequence[Record]]:
    def put(roll: str, cells: list[str]) -> list[str]:
        return [roll, *cells[: columns.start], *cells[columns.stop :]]

    pairs = zip(rolls, body, strict=True)
    return put("Roll", header), [Record(row.line, put(roll, row.cells)) for roll, row in pairs]


def _column(body: Sequence[Record], at: int) -> list[Range]:
    return [each for row in body for each in read_ranges(row.cells[at]) or ()]


def _mostly_ranges(body: Sequence[Record], at: int) -> bool:
    cells = [row.cells[at] for row in body if row.cells[at] not in _NOTHING]
    return bool(cells) and sum(bool(read_ranges(cell)) for cell in cells) >= len(cells) / 2


def _tiles(ranges: Sequence[Range]) -> bool:
    """Whether each range starts just where the last one ended."""
    steps = [after[0] - before[1] for before, after in pairwise(ranges)]
    return len(steps) > 0 and sum(step in (1, 5) for step in steps) >= 0.8 * len(steps)


def _is_rolled(at: int, header: Sequence[str], body: Sequence[Record]) -> bool:
    if at == 0 and is_die_header(header[0]):
        return bool(_column(body, 0))
    if not _mostly_ranges(body, at):
        return False
    if at == 0 or dice_named(header[at]) or (header[0] and header[at] == header[0]):
        return True
    ranges = _column(body, at)
    is_span = any(low != high for low, high in ranges)
    unnamed = not header[at] or is_die_header(header[at]) or not _mostly_ranges(body, 0)
    return _tiles(ranges) and (is_span or unnamed) and not _NOT_ROLLED.search(header[at])


def _unfolded(groups: Sequence[_Group], body: Sequence[Record]) -> list[list[_Group]]:
    """Groups whose numbers go on from each other are one table, folded to fit the page."""
    tables: list[list[_Group]] = []
    seen: set[Range] = set()
    for group in groups:
        ranges = set(_column(body, group[0]))
        if not tables or len(seen & ranges) > len(ranges) / 2:
            tables.append([])
            seen = set()
        tables[-1].append(group)
        seen |= ranges
    return tables


def _numbered(
    header: Sequence[str], body: Sequence[Record], folds: list[_Group], line: int, context: Context
) -> Draft:
    label, results = header[folds[0][0]], folds[0][1]
    rows: list[DraftRow] = []
    for at, places in folds:
        for row in body:
            roll, cells = row.cells[at], _cells(row, places, header)
            if roll not in _NOTHING or (any(cells) and not roll and len(folds) == 1):
                rows.append(DraftRow(cells, roll, row.line))
    die = next(iter(dice_named(label)), "") or context.die_for(rows)
    draft = _draft(rows, [header[at] for at in results], line, die, context, label)
    return replace(draft, passed_over=_doubt(label, ranges_of(rows), die, context))


def _doubt(label: str, ranges: Sequence[Range], die: str, context: Context) -> str:
    if is_die_header(label) or context.named or not ranges:
        return ""
    if _NOT_ROLLED.search(label):
        return f"a chart by “{label}”, which is not a roll; {HOW_TO_INSIST}"
    rollable = _tiles(ranges) and (digit_die(ranges) or fits(guess_die(ranges), ranges))
    if die or rollable or context.meant or not label:
        return ""
    return f"the numbers under “{label}” fit no die; {HOW_TO_INSIST}"


def _unnumbered(header: list[str], body: Sequence[Record], line: int, context: Context) -> Draft:
    rows = [DraftRow(_cells(row, range(len(header)), header), "", row.line) for row in body]
    die = replace(context, named=[*context.named, *dice_named(header[0])]).die_for(rows)
    draft = _draft(rows, header, line, die, context, header[0])
    if not (die or context.is_wanted(rows)):
        return replace(draft, passed_over=f"it has no column of rolls; {HOW_TO_INSIST}")
    if any(header) and not context.style.marked_up:
        return replace(draft, warnings=[(line, "took this line for the names of the columns")])
    return draft


def _cells(row: Record, places: Sequence[int], header: Sequence[str]) -> list[str]:
    return [
        row.cells[at] if _A_WEAPONS_DIE.search(header[at]) else entry(row.cells[at])
        for at in places
    ]


def _draft(
    rows: list[DraftRow], columns: list[str], line: int, die: str, context: Context, label: str
) -> Draft:
    """With no title above it, a table on a page is named after its columns."""
    named = "" if is_die_header(label, alone=True) or not dice_named(label) else bare_title(label)
    names = [bare_title(name) for name in columns if not _ROLL.fullmatch(name)]
    by_columns = " and ".join(names) if len(names) < 3 and not context.meant else ""
    return Draft(
        rows=rows,
        title=context.title or named or by_columns or context.name,
        within=context.within,
        line=line,
        die=die,
        columns=columns,
    )


def upright(sheet: Sheet) -> Sheet:
    """Turns a table whose ranges run along its first row."""
    first, *rest = sheet.rows
    ranges = [each for cell in first.cells[1:] for each in read_ranges(cell) or ()]
    across = len(ranges) >= len(first.cells) - 1 and len(rest) < len(first.cells)
    opens = read_ranges(first.cells[0]) or is_die_header(first.cells[0])
    if not (rest and across and opens and _tiles([*(read_ranges(first.cells[0]) or ()), *ranges])):
        return sheet
    if _mostly_ranges(rest, 0):
        return sheet
    columns = zip(*(row.cells for row in sheet.rows), strict=True)
    return Sheet([Record(first.line, list(cells)) for cells in columns], sheet.ruled)
