"""Imported tables, kept apart from games so that they cost other commands nothing.

libraries          holder → the Listing of each of its tables. A holder is a player, or one game.
tables/HOLDER      table id → Table; or, for an id that it used to have, its present id
tables-used/GAME   table id → a mark: the imported tables on which a game has rolled
tables-secret/GAME "HOLDER ID" → nothing: the tables that were imported under `secret` in a game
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


class Listing(Struct, frozen=True, omit_defaults=True, gc=False):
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
    size: int = 0
    """The bytes of its record. The first release did not count them."""
    shared_with: tuple[str, ...] = ()
    """The games, by id, in which every player may use it."""
    predates_sharing: bool = True
    """The first release imported it, and kept no record of who had been shown it."""
    imported_in: tuple[str, ...] = ()
    """The games, by id, in which it was imported without being shared."""

    @classmethod
    def of(cls, table: Table) -> "Listing":
        return cls(
            table.id,
            table.title,
            table.die,
            len(table.rows),
            deck=table.deck,
            listed=table.listed,
            predates_sharing=False,
        )

    @property
    def official_keys(self) -> list[str]:
        """Those by which a game may ask for it. A plain word could be guessed, so is not one."""
        return [key for key in self.keys if ":" in key]

    def shared(self, game: str) -> "Listing":
        return replace(self, shared_with=tuple(dict.fromkeys((*self.shared_with, game))))

    def imported(self, game: str) -> "Listing":
        return replace(self, imported_in=tuple(dict.fromkeys((*self.imported_in, game))))


class Library:
    """One holder's tables. A command may change it once."""

    def __init__(self, archive: Archive, holder: str) -> None:
        self._archive = archive
        self.holder = holder
        self._shelf = f"tables/{holder}"

    @cached_property
    def _index(self) -> Record | None:
        return self._archive.store.get("libraries", self.holder)

    @property
    def version(self) -> int:
        """It rises with each change to any of the tables."""
        return self._index.version if self._index else 0

    @cached_property
    def listings(self) -> dict[str, Listing]:
        index = self._index
        listings = decoded(index.value, list[Listing], "The library") if index else []
        return {listing.id: listing for listing in listings}

    def record(self, id: str) -> Record | None:
        """A table as it is stored. The record's name is the table's present id."""
        if "\0" in id:  # A loaded cell may refer to anything, and not every store takes this.
            return None
        record = self._archive.store.get(self._shelf, id)
        if record and not record.value.startswith(b"{"):
            return self._archive.store.get(self._shelf, record.value.decode(errors="replace"))
        return record

    def table(self, id: str) -> Table | None:
        record = self.record(id)
        return table_in(record) if record else None

    def add(self, tables: Iterable[tuple[Listing, bytes | None]]) -> None:
        """Takes each table as JSON, or None to change only its listing."""
        count, size = len(self.listings), self._size()
        for listing, data in tables:
            self.listings[listing.id] = replace(listing, size=len(data)) if data else listing
            if data:
                self._archive.writes.append(Put(self._shelf, listing.id, data))
        index = json.encode(list(self.listings.values()))
        # A library that is over a limit already may still shrink.
        if len(self.listings) > max(count, limits.LIBRARY_TABLES):
            raise _full(f"{limits.LIBRARY_TABLES:,} tables")
        if self._size() > max(size, limits.LIBRARY_BYTES):
            raise _full(f"{limits.LIBRARY_BYTES // limits.MEGABYTE} MB of tables")
        if len(index) > max(len(self._index.value if self._index else b""), limits.LISTING_BYTES):
            raise _full(f"{limits.LISTING_BYTES // limits.MEGABYTE} MB of titles and file names")
        # With its version, so that two games which share a library cannot both change it.
        self._archive.writes.append(Put("libraries", self.holder, index, self.version))

    def _size(self) -> int:
        return sum(listing.size for listing in self.listings.values())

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
        listing = self.listings[id] = replace(listing, id=id, title=title, former_ids=former)
        self.add([(listing, json.encode(replace(table, id=id, title=title)))])


def table_in(record: Record) -> Table:
    return decoded(record.value, Table, f"The table {record.name}")


def ids_in(listings: Iterable[Listing]) -> set[str]:
    """Every id that these tables answer to, former ones too."""
    return {id for listing in listings for id in (listing.id, *listing.former_ids)}


def _full(limit: str) -> Refusal:
    return Refusal(f"A library holds {limit} at most. Import fewer, or make room with `forget`.")
