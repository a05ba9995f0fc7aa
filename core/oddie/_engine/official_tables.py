"""Imported tables that a game asks for by an importer's key, such as `datasworn:classic/moves`.

It may have the open tables. While only one person has played in it, it may have theirs too.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Protocol

from msgspec.structs import replace

from oddie._saves.library import Listing
from oddie._tables.ranges import die_with
from oddie._tables.table import Row, Table


class _ImportedTables(Protocol):
    @property
    def imported_listings(self) -> Mapping[str, Listing]: ...

    def imported(self, id: str) -> Table | None: ...


class OfficialTables:
    def __init__(self, tables: _ImportedTables) -> None:
        self._tables = tables
        self._found: dict[str, Table | None] = {}
        self._reached: set[str] = set()
        """The ids of those that have been found, and of the tables that they refer to."""

    @cached_property
    def _listings(self) -> dict[str, list[Listing]]:
        """By key, the latest first."""
        found: dict[str, list[Listing]] = {}
        for listing in reversed([*self._tables.imported_listings.values()]):
            for key in listing.official_keys:
                found.setdefault(key, []).append(listing)
        return found

    def find(self, key: str) -> Table | None:
        """Unlisted tables of one key are joined: a catalogue may be spread over several files."""
        if key not in self._found:
            listings = self._listings.get(key, []) if ":" in key else []
            parts = listings[:1] if any(each.listed for each in listings) else listings
            tables = [table for each in parts if (table := self._reach(each.id))]
            self._found[key] = _joined(tables) if len(tables) > 1 else next(iter(tables), None)
        return self._found[key]

    def first(self, keys: str) -> Table | None:
        """Editions of a source may key one table differently, so a game can name several."""
        return next(filter(None, map(self.find, keys.split())), None)

    def referred_to(self, id: str, by: str) -> Table | None:
        """An official table refers to imported ones, even if the game has one of the same id."""
        return self._reach(id) if by in self._reached else None

    def _reach(self, id: str) -> Table | None:
        if table := self._tables.imported(id):
            self._reached.add(table.id)
        return table


def _joined(tables: list[Table]) -> Table:
    first = tables[0]
    cells = dict.fromkeys(row.cells for t in tables if t.columns == first.columns for row in t.rows)
    rows = tuple(Row(number, number, each) for number, each in enumerate(cells, 1))
    return replace(first, die=die_with(len(rows)), rows=rows)
