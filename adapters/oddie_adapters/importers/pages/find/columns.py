"""Readers for grids that have a row for each result."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from oddie.formats import DraftRow, find_dice
from oddie_adapters.importers.cells import EMPTY_CELLS
from oddie_adapters.importers.pages.candidate import Candidate, Context
from oddie_adapters.importers.pages.find.sheet import Sheet, mostly_ranges, ranges_in
from oddie_adapters.importers.pages.names import bare_title, is_die_header
from oddie_adapters.importers.pages.page import Record
from oddie_adapters.importers.pages.ranges import (
    USUAL_ROW_COUNTS,
    are_consecutive,
    counts_up,
    fit_some_die,
    has_spans,
)

NOT_ROLLED = re.compile(
    r"\b(?:levels?|lvl?|cr|challenge|xp|hp|hd|ac|dc|steps?|rounds?|turns?|scores?|ranks?|tiers?|age"
    r"|days?|years?|hours?|cost|price|points?|size|slots?|pages?|version|modifier|bonus|distance"
    r"|characters|players|speed|str|dex|wil|damage|dmg|stufe|niveau|nivel|livello|уровень)\b",
    re.I,
)
"""Headers over numbers that are looked up."""
_HEADER = "took this line for the names of the columns"
_NO_HEADER = "took this line for a row, and not for a header"

Fold = tuple[int, list[int]]
"""A column of ranges, and the columns of its results."""


def side_by_side(sheet: Sheet, context: Context) -> list[Candidate]:
    """Columns of ranges that each have their own results: several tables, or one folded."""
    rolled, width = _rolled_columns(sheet), len(sheet.header)
    if len(rolled) < 2:
        return []
    if rolled[0] == 0:
        folds = [(at, list(range(at + 1, end))) for at, end in pairwise([*rolled, width])]
    elif rolled[-1] == width - 1:
        folds = [(at, list(range(start + 1, at))) for start, at in pairwise([-1, *rolled])]
    else:
        return []
    if not all(results for _, results in folds):
        return []
    tables = [
        ranged(sheet.header, sheet.body, t, sheet.line, context) for t in _tables(folds, sheet)
    ]
    return [replace(table, shares_title=len(tables) > 1) for table in tables]


def _tables(folds: Sequence[Fold], sheet: Sheet) -> list[list[Fold]]:
    """Folds whose numbers go on from each other are one table."""
    tables: list[list[Fold]] = []
    seen: set[int] = set()
    for fold in folds:
        starts = {low for low, _ in ranges_in(sheet.body, fold[0])}
        if not seen or min(starts) == min(seen) or len(seen & starts) > len(starts) / 2:
            tables.append([])
            seen = set()
        tables[-1].append(fold)
        seen |= starts
    return tables


def ranges_for_each_case(sheet: Sheet, context: Context) -> list[Candidate]:
    """A column of ranges for each terrain or rarity, all for the same results."""
    header, body, rolled = sheet.header, sheet.body, _rolled_columns(sheet)
    rest = [at for at in range(len(header)) if at not in rolled]
    if len(rolled) < 2 or not rest or not all(counts_up(ranges_in(body, at)) for at in rolled):
        return []
    return [
        replace(
            ranged(header, body, [(at, rest)], sheet.line, context), part=bare_title(header[at])
        )
        for at in rolled
    ]


def one_column_of_ranges(sheet: Sheet, context: Context) -> list[Candidate]:
    header, rolled = sheet.header, _rolled_columns(sheet)
    if not 0 < len(rolled) < len(header):
        return []
    first = max(rolled, key=lambda at: is_die_header(header[at]))
    fold = (first, [at for at in range(len(header)) if at != first])
    return [ranged(header, sheet.body, [fold], sheet.line, context)]


def list_in_each_column(sheet: Sheet, context: Context) -> list[Candidate]:
    """Columns of different lengths, each a list under its own name."""
    header, body = sheet.header, sheet.body
    if not all(header) or not body or all(body[-1].cells):
        return []
    tables = []
    for at, name in enumerate(header):
        rows = [DraftRow([row.cells[at]], "", row.line) for row in body if row.cells[at]]
        if len(rows) < 2 or rows[-1].line != body[len(rows) - 1].line:
            return []
        table = Candidate(layout="grid", rows=rows, line=sheet.line, context=context, label=name)
        tables.append(replace(table, columns=[bare_title(name)], shares_title=True))
    return tables


def unnumbered(sheet: Sheet, context: Context) -> list[Candidate]:
    header = sheet.header
    rows = [DraftRow(row.cells, "", row.line) for row in sheet.body]
    table = Candidate(
        layout="grid", rows=rows, line=sheet.line, context=context, label=header[0], columns=header
    )
    if context.page.marked_up:
        return [table]
    if any(header):
        table.warnings.append((sheet.line, _HEADER))
    elif len(header) > 1 and not find_dice(f"{context.title} {context.prose}"):
        table.warnings.append((sheet.line, _NO_HEADER))
    return [table]


def ranged(
    header: Sequence[str], body: Sequence[Record], folds: list[Fold], line: int, context: Context
) -> Candidate:
    rows: list[DraftRow] = []
    for at, results in folds:
        for row in body:
            roll, cells = row.cells[at], [row.cells[index] for index in results]
            if roll not in EMPTY_CELLS or (any(cells) and not roll and len(folds) == 1):
                rows.append(DraftRow(cells, roll, row.line))
    label, columns = header[folds[0][0]], [header[at] for at in folds[0][1]]
    return Candidate(
        layout="grid", rows=rows, line=line, context=context, label=label, columns=columns
    )


def _rolled_columns(sheet: Sheet) -> list[int]:
    return [at for at in range(len(sheet.header)) if _is_rolled(at, sheet.header, sheet.body)]


def _is_rolled(at: int, header: Sequence[str], body: Sequence[Record]) -> bool:
    if at == 0 and is_die_header(header[0]):
        return any(ranges_in([row], 0) for row in body)
    if not mostly_ranges(body, at):
        return False
    if at == 0 or find_dice(header[at]) or (header[0] and header[at] == header[0]):
        return True
    ranges = ranges_in(body, at)
    if not are_consecutive(ranges) or NOT_ROLLED.search(header[at]):
        return False
    if has_spans(ranges) or (is_die_header(header[at]) and not is_die_header(header[0])):
        return True
    if mostly_ranges(body, 0):
        return not header[at]
    return len(set(ranges)) == len(ranges) >= USUAL_ROW_COUNTS[0] and fit_some_die(ranges)
