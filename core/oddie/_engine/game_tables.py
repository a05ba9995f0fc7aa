"""The tables that one game can roll on: its plugins', its own, and its owner's library."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from oddie._engine.registry import Registry
from oddie._errors import Refusal
from oddie._language.matching import fold, matches, single
from oddie._messages.wording import clipped
from oddie._saves.archive import Archive
from oddie._saves.game import Game
from oddie._saves.library import Library, Listing
from oddie._tables.building import check_size
from oddie._tables.guessing import is_die
from oddie._tables.naming import slug
from oddie._tables.references import mentioned
from oddie._tables.replacing import standing_in
from oddie._tables.table import Table
from oddie.ports import Put


class GameTables:
    def __init__(self, registry: Registry, archive: Archive, game: Game) -> None:
        self._registry = registry
        self._archive = archive
        self._game = game
        self._read: dict[str, Table | None] = {}
        self._noted: set[str] = set()
        self.owners = Library(archive, game.owner)
        self.games = Library(archive, game.id)
        """What others than the owner imported here. It serves this game alone."""

    def from_plugins(self) -> Mapping[str, Table]:
        return self._registry.tables(self._game.system)

    def reserved_ids(self) -> set[str]:
        """The ids of every system's tables, since a library serves games of them all."""
        return {id for system in self._registry.systems for id in self._registry.tables(system)}

    def imported(self, id: str) -> Table | None:
        if id not in self._read:
            self._read[id] = self.games.table(id) or self.owners.table(id)
        return self._read[id]

    def find(self, id: str) -> Table | None:
        """A table, or whatever has replaced it in this game."""
        own = self.from_plugins().get(id)
        if own is None:
            return self.imported(id)
        if other := self._game.play.tables.get(id):
            # If it has since been forgotten, or imported in another shape, the plugin's serves.
            with suppress(Refusal):
                if new := self.from_plugins().get(other) or self.imported(other):
                    return standing_in(new, own)
        return own

    def listings(self) -> list[Listing]:
        plugins = {
            id: replace(Listing.of(self.find(id) or own), id=id)
            for id, own in self.from_plugins().items()
        }
        imported = self.owners.listings | self.games.listings
        return [
            *plugins.values(),
            *(listing for id, listing in imported.items() if id not in plugins),
        ]

    def resolve(self, typed: str) -> str | None:
        """The id of the table so named; else of the one whose id or title it begins."""
        wanted = slug(typed)
        for id in (typed, wanted):
            if id in self.from_plugins():
                return id
            if id and (table := self.imported(id)):
                return table.id
        titles = {each.id: fold(each.title) for each in self.listings()} if wanted else {}
        name = fold(typed)
        found = (
            [id for id, title in titles.items() if title == name]
            or matches(wanted, titles)
            or [id for id, title in titles.items() if title.startswith(name)]
        )
        return single(typed, found)

    def note_use(self, id: str) -> None:
        """Remembers that the game's save should take this table along."""
        if id not in self._noted and id not in self.from_plugins():
            self._noted.add(id)
            self._archive.writes.append(Put(f"tables-used/{self._game.id}", id, b""))

    def in_use(self, also: Iterable[str] = ()) -> list[Table]:
        """The imported tables that this game has used, and all that they refer to."""
        play, noted = self._game.play, self._archive.store.scan(f"tables-used/{self._game.id}")
        waiting = [*also, *play.tables.values(), *play.drawn, *(each.name for each in noted)]
        found: dict[str, Table] = {}
        while waiting:
            id = waiting.pop()
            if id not in found and id not in self.from_plugins() and (table := self.imported(id)):
                found[id] = replace(table, id=id)
                waiting += mentioned(table)
        return [found[id] for id in sorted(found)]

    def adopt(self, tables: Sequence[Table], source: str) -> None:
        """Takes in a loaded game's tables. If one clashes, they stay out of the library."""
        for table in tables:
            _check(table)
            self.note_use(table.id)
        held = {table.id: self.owners.table(table.id) for table in tables}
        clash = any(held[table.id] not in (None, table) for table in tables)
        new = [table for table in tables if clash or held[table.id] is None]
        if new:
            library = self.games if clash else self.owners
            library.add((replace(Listing.of(table), source=source), table) for table in new)


def _check(table: Table) -> None:
    check_size(table.rows, table.title)
    width = len(table.columns) or 1
    square = all(len(row.cells) == width and row.low <= row.high for row in table.rows)
    if not (table.rows and square and is_die(table.die) and table.id == slug(table.id)):
        raise Refusal(f"The table “{clipped(table.id)}” is damaged. Export the game again.")
