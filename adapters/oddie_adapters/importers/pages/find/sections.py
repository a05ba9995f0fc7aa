"""Readers for grids that hold a table for each terrain, level or likelihood in the first column."""

from collections.abc import Sequence

from msgspec.structs import replace

from oddie_adapters.importers.cells import EMPTY_CELLS
from oddie_adapters.importers.pages.candidate import Candidate, Context
from oddie_adapters.importers.pages.find.columns import ranged, side_by_side
from oddie_adapters.importers.pages.find.sheet import Sheet, mostly_ranges, ranges_in
from oddie_adapters.importers.pages.page import Record
from oddie_adapters.importers.pages.ranges import counts_up, has_spans

_Section = tuple[str, list[Record]]
"""A name, and rows that begin with their ranges."""


def ranges_across(sheet: Sheet, context: Context) -> list[Candidate]:
    """Each row has the ranges for the results in the header."""
    header, body, indexes = sheet.header, sheet.body, range(1, len(sheet.header))
    if len(header) < 3 or not all(header[at] and mostly_ranges(body, at) for at in indexes):
        return []
    if not any(has_spans(ranges_in(body, at)) for at in indexes):
        return []
    sections = []
    for row in body:
        pairs = [[row.cells[at], header[at]] for at in indexes if row.cells[at] not in EMPTY_CELLS]
        name = row.cells[0] if header[0] in context.title else f"{header[0]} {row.cells[0]}"
        sections.append((name, [Record(row.line, pair) for pair in pairs]))
    return _tables(sections, ["Roll", ""], context)


def named_groups(sheet: Sheet, context: Context) -> list[Candidate]:
    """A name stands beside each run of rows, or beside the first of them."""
    body = sheet.body
    if len(sheet.header) < 3 or mostly_ranges(body, 0) or not mostly_ranges(body, 1):
        return []
    sections: list[_Section] = []
    for row in body:
        name, *cells = row.cells
        if not sections or name not in ("", sections[-1][0]):
            sections.append((name, []))
        sections[-1][1].append(Record(row.line, cells))
    return _tables(sections, sheet.header[1:], context)


def _tables(sections: Sequence[_Section], header: list[str], context: Context) -> list[Candidate]:
    """None, unless there are several and their ranges start at one number."""
    columns = [ranges_in(rows, 0) for _, rows in sections]
    are_tables = len(columns) > 1 and all(map(counts_up, columns))
    if not (are_tables and len({ranges[0][0] for ranges in columns}) == 1):
        return []
    folds = [(0, list(range(1, len(header))))]
    tables = []
    for name, rows in sections:
        line = rows[0].line
        several = side_by_side(Sheet([Record(line, header, "header"), *rows], ruled=True), context)
        for table in several or [ranged(header, rows, folds, line, context)]:
            part = f"{name}: {table.columns[0]}" if len(several) > 1 else name
            tables.append(replace(table, part=part, shares_title=False))
    return tables
