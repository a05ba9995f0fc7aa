"""Finds a table's gaps, overlaps and broken references."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from msgspec import Struct

from oddie._dice.parser import parse
from oddie._errors import Refusal
from oddie._messages.wording import clipped
from oddie._tables.ranges import die_totals, range_written
from oddie._tables.references import FILTERS, REFERENCE, Reference, read_reference
from oddie._tables.table import Table

Finder = Callable[[str], Table | None]


class Flaw(Struct, frozen=True):
    """Something wrong with a table. `row` is the place in its rows of the one concerned."""

    text: str
    row: int


def flaws(table: Table, find: Finder) -> Iterator[Flaw]:
    yield from _coverage(table)
    for place, row in enumerate(table.rows):
        for inside in REFERENCE.findall("\n".join(row.cells)):
            reference = read_reference(inside, lambda id: find(id) is not None)
            if problem := _broken(reference, find):
                yield Flaw(f"[[{clipped(reference.label or inside)}]] {problem}", place)


def _coverage(table: Table) -> Iterator[Flaw]:
    """Walks the rows in rising order; `covered` counts the die's totals that they have reached."""
    possible, rows = die_totals(table.die), table.rows
    covered, furthest = 0, 0

    def between(start: int, end: int) -> str:
        return range_written(possible[start], possible[end - 1])

    for place in sorted(range(len(rows)), key=lambda place: rows[place].low):
        row = rows[place]
        start, end = bisect_left(possible, row.low), bisect_right(possible, row.high)
        own = range_written(row.low, row.high)
        if start >= end:
            yield Flaw(f"{table.die} never rolls {own}", place)
            continue
        if start > covered:
            yield Flaw(f"no row covers {between(covered, start)}", place)
        # A reference that is written twice over is how some tools say "roll twice".
        elif start < covered and not (row == rows[furthest] and REFERENCE.search(row.cells[0])):
            other = range_written(rows[furthest].low, rows[furthest].high)
            shared = between(start, min(end, covered))
            yield Flaw(f"rows {other} and {own} overlap at {shared}", place)
        if end > covered:
            covered, furthest = end, place
    if covered < len(possible):
        yield Flaw(f"no row covers {between(covered, len(possible))}", furthest)


def _broken(reference: Reference, find: Finder) -> str | None:
    if reference.dice:
        try:
            parse(reference.dice)
        except Refusal as refusal:
            return f"is not a roll: {refusal.reason}"
        return None
    other = find(reference.table)
    if other is None:
        return None if reference.recall else "names no table"
    if reference.column is not None and other.column(reference.column) is None:
        return f"names no column of {other.id}"
    if not FILTERS.keys() >= set(reference.filters):
        return f"has an unknown filter; there are {', '.join(FILTERS)}"
    return None
