"""Brings a person's tables into a game: by `share`, or with a save file."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from msgspec import json
from msgspec.structs import replace

from oddie import limits
from oddie._engine.game_tables import GameTables
from oddie._errors import Refusal
from oddie._messages.wording import clipped, printable
from oddie._saves.library import Listing
from oddie._tables.building import check_size
from oddie._tables.guessing import is_die
from oddie._tables.slugs import id_from, slug
from oddie._tables.table import Table

_LONGEST_LABEL = 300
"""No import gives a longer title, die, column name or credit."""


def unshared(tables: GameTables, ids: Iterable[str]) -> list[str]:
    """Of these tables and all that they refer to, those that only the speaker has."""
    found = tables.for_the_speaker.with_references(ids)
    private = (each.id for id, each in found.items() if not tables.for_everyone.library_of(id))
    return sorted(set(private))


def share(tables: GameTables, ids: Collection[str]) -> None:
    """The owner's tables stay in their library. Anyone else's are copied to the game's."""
    if not ids:
        return
    library = tables.speakers
    listings = [library.listings[id] for id in ids]
    if library is tables.owners:
        library.add((listing.shared(tables.game.id), None) for listing in listings)
    else:
        # A copy for each former id too, since other tables may still refer to it by one.
        tables.games.add(
            (
                replace(listing, id=id, former_ids=(), shared_with=(), listed=False)
                if id != listing.id
                else replace(listing, former_ids=(), shared_with=()),
                json.encode(replace(table, id=id)),
            )
            for listing in listings
            if (table := tables.for_the_speaker.imported(listing.id))
            for id in (listing.id, *listing.former_ids)
        )
    tables.forget_lookups()


def adopt(tables: GameTables, loaded: Sequence[Table], private: Collection[str], name: str) -> None:
    """Takes in the tables of the save `name`, and changes none that the loader has already.

    If an open one clashes with the loader's, all the open ones stay out of the loader's library.
    """
    for table in loaded:
        _check(table)
    library = tables.owners
    held = {table.id: library.table(table.id) for table in loaded}
    clashing = {table.id for table in loaded if held[table.id] not in (None, table)}
    apart = bool(clashing.difference(private))
    for_the_game: list[tuple[Listing, bytes | None]] = []
    for_the_loader: list[tuple[Listing, bytes | None]] = []
    for table in loaded:
        is_open = table.id not in private
        if not is_open and table.id in clashing:
            ids = (f"{id_from(table.id)}-{number}" for number in count(2))
            table = replace(table, id=next(i for i in ids if not (i in held or library.record(i))))
            held[table.id] = None
        tables.note_use(table.id)
        if not is_open:
            tables.mark_secret([table.id])
        listing, data = replace(Listing.of(table), source=name), json.encode(table)
        if is_open and apart:
            for_the_game.append((listing, data))
        elif held[table.id] is None:
            for_the_loader.append((listing.shared(tables.game.id) if is_open else listing, data))
        elif is_open:
            for_the_loader.append((library.listings[table.id].shared(tables.game.id), None))
    if for_the_game:
        tables.games.add(for_the_game)
    if for_the_loader:
        library.add(for_the_loader)


def _check(table: Table) -> None:
    name = clipped(printable(table.id))
    if len(table.id) > limits.TABLE_ID_CHARACTERS:
        raise Refusal(
            f"The id of the table “{name}” is over the limit of {limits.TABLE_ID_CHARACTERS} "
            "characters. Rename it with `retitle`, and export the game again."
        )
    check_size(table.rows, name)
    width = len(table.columns) or 1
    square = all(len(row.cells) == width and row.low <= row.high for row in table.rows)
    labels = (table.title, table.die, table.credit, *table.columns)
    named = table.id and table.id == slug(table.id) and max(map(len, labels)) <= _LONGEST_LABEL
    if not (table.rows and square and named and is_die(table.die)):
        raise Refusal(f"The table “{name}” is damaged. Export the game again.")
