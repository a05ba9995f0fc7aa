"""The one place that decides which tables a viewer has in a game.

Everyone has the open tables: the plugins', the game's own library, and those that the owner has
shared with this game. The speaker also has the rest of their own library. All that lists, finds,
reads, rolls or exports a table does so through one of these two `VisibleTables`.

A plugin's table with an alias, such as `action` for `oddie-action`, is found by that alias or by a
part of a name only if no other table is.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from oddie._engine.loaded_system import LoadedSystem
from oddie._engine.registry import Rules
from oddie._errors import Refusal
from oddie._language.matching import single
from oddie._saves.archive import Archive
from oddie._saves.game import Game
from oddie._saves.library import Library, Listing, ids_in, table_in
from oddie._tables.budget import OverBudget, TableBudget
from oddie._tables.slugs import slug
from oddie._tables.table import Table
from oddie.ports import Put, Record

if TYPE_CHECKING:
    from oddie._engine.official_tables import OfficialTables
    from oddie._engine.table_name_index import NameIndex
    from oddie._saves.save_writer import TableRoom

_USED = b"used"
"""The first release left the mark empty, which tells its uses from later ones."""


class GameTables:
    """What one command knows of a game's tables. It reads each at most once."""

    def __init__(
        self,
        rules: Rules,
        system: LoadedSystem,
        archive: Archive,
        game: Game,
        accounts: Sequence[str],
    ) -> None:
        """`accounts` are the speaker's."""
        self._rules = rules
        self._system = system
        self._archive = archive
        self._accounts = accounts
        self.game = game
        self._records: dict[tuple[Library, str], Record | None] = {}
        self._tables: dict[tuple[Library, str], Table] = {}
        self._stand_ins: dict[tuple[str, str | None], Table] = {}
        self._noted: set[str] = set()
        self.budget = TableBudget()
        self.owners = Library(archive, game.owner)
        self.speakers = self.owners if game.owner in accounts else Library(archive, accounts[0])
        self.games = Library(archive, game.id)
        """What others than the owner brought here. It serves this game alone."""
        self.forget_lookups()

    def forget_lookups(self) -> None:
        """Call this when what is shared has changed."""
        self.for_everyone = VisibleTables(self, None)
        self.for_the_speaker = VisibleTables(self, self.speakers)
        self._official: OfficialTables | None = None

    @property
    def official(self) -> "OfficialTables":
        from oddie._engine.official_tables import OfficialTables

        if self._official is None:
            is_alone = all(self.game.account_of(id) in self._accounts for id in self.game.members)
            self._official = OfficialTables(self.for_the_speaker if is_alone else self.for_everyone)
        return self._official

    def from_plugins(self) -> Mapping[str, Table]:
        return self._system.tables

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The id that each alias stands for."""
        return {table.alias: id for id, table in self.from_plugins().items() if table.alias}

    def reserved_ids(self) -> set[str]:
        """The ids of every system's tables, since a library serves games of them all.

        Of game files it knows only this game's: there may be any number, and each is slow to load.
        """
        rules = self._rules
        systems = (rules.loaded(name) for name in rules.listings if not rules.is_file(name))
        return {id for each in (self._system, *systems) for id in each.tables}

    def seen_from(self, library: Library) -> "VisibleTables":
        """What a change to a library may take account of, so that its outcome tells no secret."""
        return self.for_everyone if library is self.games else self.for_the_speaker

    def ids_taken_in(self, library: Library) -> set[str]:
        seen = self.seen_from(library).imported_listings
        return ids_in(seen.values()) | ids_in(library.listings.values())

    def is_shared(self, listing: Listing) -> bool:
        """Whether a table of the owner's is open to everyone in this game."""
        return self.game.id in listing.shared_with or (
            listing.predates_sharing and listing.id in self._shared_in_the_first_release
        )

    def is_secret(self, id: str) -> bool:
        """Whether it is one of the speaker's secret tables, which this game has not been shown."""
        if id in self.from_plugins() or not self._archive.store.get(*self._secret_mark(id)):
            return False
        is_the_speakers = self.for_the_speaker.library_of(id) is not None
        return is_the_speakers and self.for_everyone.library_of(id) is None

    def mark_secret(self, ids: Iterable[str]) -> None:
        self._archive.writes += [Put(*self._secret_mark(id), b"") for id in ids]

    def _secret_mark(self, id: str) -> tuple[str, str]:
        return f"tables-secret/{self.game.id}", f"{self.speakers.holder} {id}"

    @cached_property
    def _shared_in_the_first_release(self) -> set[str]:
        from oddie._engine.first_release_tables import brought_in_openly

        return brought_in_openly(self._archive, self.game, self.owners)

    def record(self, library: Library, id: str) -> Record | None:
        if (library, id) not in self._records:
            self._records[library, id] = library.record(id)
        return self._records[library, id]

    def table(self, library: Library, record: Record) -> Table:
        if (library, record.name) not in self._tables:
            self.budget.charge_reading(len(record.value))
            self._tables[library, record.name] = table_in(record)
        return self._tables[library, record.name]

    def in_place_of(self, id: str) -> Table:
        """A plugin's table, or whatever has replaced it. That is the same for everyone."""
        from oddie._tables.replacing import standing_in

        own, other = self.from_plugins()[id], self.game.play.tables.get(id)
        if other is None and not own.official:
            return own
        if (id, other) not in self._stand_ins:
            # If it has since been forgotten, or imported in another shape, the plugin's serves.
            self._stand_ins[id, other] = own
            try:
                if new := self._replacement(other) if other else self.official.first(own.official):
                    self._stand_ins[id, other] = standing_in(new, own)
            except OverBudget:
                raise
            except Refusal:
                return own
        return self._stand_ins[id, other]

    def _replacement(self, id: str) -> Table | None:
        return self.from_plugins().get(id) or self.for_everyone.imported(id)

    def note_use(self, id: str) -> None:
        """Remembers that the game's save should take this table along."""
        if id not in self._noted and id not in self.from_plugins():
            self._noted.add(id)
            shelf = f"tables-used/{self.game.id}"
            if self._archive.store.get(shelf, id) is None:
                self._archive.writes.append(Put(shelf, id, _USED))

    def used_ids(self) -> list[str]:
        play, noted = self.game.play, self._archive.store.scan(f"tables-used/{self.game.id}")
        return [
            *play.tables.values(),
            *play.drawn,
            *play.inspiration,
            *(each.name for each in noted),
        ]


class VisibleTables:
    """The open tables, and those of one person's library. An open table wins a clash of ids."""

    def __init__(self, tables: GameTables, own: Library | None) -> None:
        self._tables = tables
        self._own = own
        self._found: dict[str, tuple[Library, Record] | None] = {}

    def find(self, id: str) -> Table | None:
        """A table, or whatever has replaced it in this game."""
        if id in self._tables.from_plugins():
            return self._tables.in_place_of(id)
        aliased = self._tables.aliases.get(id)
        if table := self.imported(id):
            return table
        return self._tables.in_place_of(aliased) if aliased else self._tables.official.find(id)

    def lasting_id(self, id: str) -> str:
        """The id that will mean the same table whatever is imported later."""
        is_taken = id in self._tables.from_plugins() or self.library_of(id)
        return id if is_taken else self._tables.aliases.get(id, id)

    def short_id(self, id: str) -> str:
        """A table's alias, if it has one and no other table has taken it."""
        table = self._tables.from_plugins().get(id)
        return table.alias if table and table.alias and self.lasting_id(table.alias) == id else id

    def referred_to(self, id: str, by: str) -> Table | None:
        return self._tables.official.referred_to(id, by) or self._reached_from(by).find(id)

    def _reached_from(self, by: str) -> "VisibleTables":
        """Only a person's own table may refer to their private ones, or another's could fish."""
        own = by not in self._tables.from_plugins() and self.library_of(by) is self._own
        return self if own else self._tables.for_everyone

    def imported(self, id: str) -> Table | None:
        found = self._locate(id)
        return self._tables.table(*found) if found else None

    def library_of(self, id: str) -> Library | None:
        found = self._locate(id)
        return found[0] if found else None

    def _locate(self, id: str) -> tuple[Library, Record] | None:
        if id not in self._found:
            self._tables.budget.charge_reading(0)
            self._found[id] = self._search(id)
        return self._found[id]

    def _search(self, id: str) -> tuple[Library, Record] | None:
        tables = self._tables
        if record := tables.record(tables.games, id):
            return tables.games, record
        if self._own is not tables.owners and (record := tables.record(tables.owners, id)):
            listing = tables.owners.listings.get(record.name)
            if listing and tables.is_shared(listing):
                return tables.owners, record
        if self._own and (record := tables.record(self._own, id)):
            return self._own, record
        return None

    @cached_property
    def imported_listings(self) -> dict[str, Listing]:
        tables = self._tables
        found = dict(self._own.listings) if self._own else {}
        if self._own is not tables.owners:
            found |= {id: e for id, e in tables.owners.listings.items() if tables.is_shared(e)}
        return found | tables.games.listings

    def listings(self) -> list[Listing]:
        plugins = {id: self._listing_in_place_of(id) for id in self._tables.from_plugins()}
        imported = (each for id, each in self.imported_listings.items() if id not in plugins)
        return [*plugins.values(), *imported]

    def _listing_in_place_of(self, id: str) -> Listing:
        table = self._tables.from_plugins()[id]
        with suppress(OverBudget):  # The list must show, however large the replacements are.
            table = self._tables.in_place_of(id)
        return replace(Listing.of(table), id=self.short_id(id))

    @cached_property
    def _names(self) -> "tuple[NameIndex, NameIndex]":
        """Those of most tables, and those of the tables that give way."""
        from oddie._engine.table_name_index import NameIndex

        last = set(map(self.short_id, self._tables.aliases.values()))
        titles = {each.id: each.title for each in self.listings()}
        giving_way = {id: titles.pop(id) for id in list(titles) if id in last}
        return NameIndex(titles), NameIndex(giving_way)

    def resolve(self, typed: str) -> str | None:
        """The id of the table so named; else of the one whose id or title it begins."""
        wanted = slug(typed)
        for id in (typed, wanted):
            if id in self._tables.from_plugins():
                return id
            if id and (found := self._locate(id)):
                return found[1].name
        return single(typed, self.matching(typed)) if wanted else None

    def matching(self, typed: str) -> list[str]:
        first, last = self._names
        return first.matches(typed) or last.matches(typed)

    def with_references(
        self, ids: Iterable[str], room: "TableRoom | None" = None
    ) -> dict[str, Table]:
        """These imported tables and all that they refer to, under the ids that reach them."""
        from oddie._tables.references import reachable

        plugins = self._tables.from_plugins()
        self._tables.budget.limits_reading = False

        def find(id: str, by: str | None) -> Table | None:
            if (id in plugins and not self._may_be_official(id)) or (room and room.is_overfull):
                return None
            table = (self if by is None else self._reached_from(by)).imported(id)
            if room and table:
                room.add(table)
            return table

        return reachable(ids, find)

    def _may_be_official(self, id: str) -> bool:
        """If so, it serves this game even when one of the game's own has its id."""
        listing = self.imported_listings.get(id)
        return listing is not None and bool(listing.official_keys)

    def in_use(self) -> list[Table]:
        """The imported tables that this game has used, and all that they refer to.

        It stops once it has more than a save could hold.
        """
        from oddie._saves.save_writer import TableRoom

        found = self.with_references(self._tables.used_ids(), TableRoom())
        return [replace(found[id], id=id) for id in sorted(found)]
