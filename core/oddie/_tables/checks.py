"""Finds a table's gaps, overlaps and broken references."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate

from msgspec import Struct

from oddie._dice.parser import parse
from oddie._errors import Refusal
from oddie._messages.wording import clipped
from oddie._tables.ranges import totals, written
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
            problem = _broken(read_reference(inside, lambda id: find(id) is not None), find)
            if problem:
                yield Flaw(f"[[{clipped(inside)}]] {problem}", place)


def _coverage(table: Table) -> Iterator[Flaw]:
    possible = totals(table.die)
    spans = [(bisect_left(possible, r.low), bisect_right(possible, r.high)) for r in table.rows]
    changes = [0] * (len(possible) + 1)
    for place, (start, end) in enumerate(spans):
        changes[start] += 1
        changes[end] -= 1
        if start == end:
            yield Flaw(f"{table.die} never rolls {table.rows[place].low}", place)
    depths = list(zip(possible, accumulate(changes), strict=False))
    for wording, numbers in (
        ("no row covers {}", [total for total, depth in depths if depth == 0]),
        ("rows overlap at {}", [total for total, depth in depths if depth > 1]),
    ):
        if numbers:
            places = [place for place, row in enumerate(table.rows) if row.low <= numbers[0]]
            yield Flaw(wording.format(clipped(written(numbers), 200)), max(places, default=0))


def _broken(reference: Reference, find: Finder) -> str | None:
    if reference.dice:
        try:
            parse(reference.dice)
        except Refusal as refusal:
            return f"is not a roll: {refusal.reason}"
        return None
    other = find(reference.table)
    if other is None:
        return "names no table"
    if reference.column is not None and other.column(reference.column) is None:
        return f"names no column of {other.id}"
    if not FILTERS.keys() >= set(reference.filters):
        return f"has an unknown filter; there are {', '.join(FILTERS)}"
    return None
