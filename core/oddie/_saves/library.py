"""Imported tables, kept apart from games so that they cost other commands nothing.

libraries          holder → the Listing of each of its tables. A holder is a player, or one game.
tables/HOLDER      table id → Table; or, for an id that it used to have, its present id
tables-used/GAME   table id → nothing: the imported tables on which a game has rolled
"""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct, json
from msgspec.structs import replace

from oddie import limits
from oddie._errors import Refusal
from oddie._saves.archive import Archive, decoded
from oddie._tables.table import Table
from oddie.ports import Drop, Put, Record


class Listing(Struct, frozen=True, omit_defaults=True):
    """All that is needed to list, find and replace a table without reading its rows."""

    id: str
    title: str
    die: str
    rows: int
    source: str = ""
    """The file that it came from; none for a plugin's."""
    origin: str = ""
    """Where in that file it was. Importing the same place again replaces it."""
    keys: tuple[str, ...] = ()
    former_ids: tuple[str, ...] = ()
    deck: bool = False
    listed: bool = True

    @classmethod
    def of(cls, table: Table) -> "Listing":
        size = len(table.rows)
        return cls(table.id, table.title, table.die, size, deck=table.deck, listed=table.listed)


class Library:
    """One holder's tables. A command may change it once."""

    def __init__(self, archive: Archive, holder: str) -> None:
        self._archive = archive
        self._holder = holder
        self._shelf = f"tables/{holder}"

    @cached_property
    def _index(self) -> Record | None:
        return self._archive.store.get("libraries", self._holder)

    @cached_property
    def listings(self) -> dict[str, Listing]:
        index = self._index
        listings = decoded(index.value, list[Listing], "The library") if index else []
        return {listing.id: listing for listing in listings}

    def ids(self) -> set[str]:
        """Every id that is in use, former ones too."""
        return {
            id for listing in self.listings.values() for id in (listing.id, *listing.former_ids)
        }

    def table(self, id: str) -> Table | None:
        record = self._archive.store.get(self._shelf, id)
        if record and not record.value.startswith(b"{"):
            record = self._archive.store.get(self._shelf, record.value.decode(errors="replace"))
        return decoded(record.value, Table, f"The table {id}") if record else None

    def add(self, tables: Iterable[tuple[Listing, Table]]) -> None:
        for listing, table in tables:
            self.listings[listing.id] = listing
            self._archive.writes.append(Put(self._shelf, listing.id, json.encode(table)))
        if len(self.listings) > limits.LIBRARY_TABLES:
            raise Refusal(
                f"A library holds {limits.LIBRARY_TABLES:,} tables at most. "
                "Import fewer, or make room with forget."
            )
        # With its version, so that two games which share a library cannot both change it.
        index, version = list(self.listings.values()), self._index.version if self._index else 0
        self._archive.writes.append(Put("libraries", self._holder, json.encode(index), version))

    def remove(self, ids: Iterable[str]) -> None:
        for listing in [self.listings.pop(id) for id in ids]:
            self._archive.writes += [
                Drop(self._shelf, id) for id in (listing.id, *listing.former_ids)
            ]
        self.add(())

    def rename(self, table: Table, id: str, title: str) -> None:
        """The old id goes on working, for the tables and games that refer to it."""
        listing = self.listings.pop(table.id)
        former = tuple(each for each in (*listing.former_ids, listing.id) if each != id)
        self._archive.writes += [Put(self._shelf, each, id.encode()) for each in former]
        listing = replace(listing, id=id, title=title, former_ids=former)
        self.add([(listing, replace(table, id=id, title=title))])
