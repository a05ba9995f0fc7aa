"""Keeping a library of imported tables, and putting them in the place of a plugin's."""

from typing import Any

from oddie import limits
from oddie._commands.library.importing import import_
from oddie._commands.library.table_names import TableName, no_table
from oddie._commands.library.tables import GROUP
from oddie._declarations.arguments import Choice, Text
from oddie._declarations.command import command, privileged
from oddie._declarations.info import Who
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_view import execution_of
from oddie._engine.permissions import require_powers
from oddie._errors import Refusal
from oddie._language.matching import fold, matches, some_of
from oddie._language.words import quote
from oddie._messages.blocks import Aside
from oddie._messages.wording import clipped, counted, listed
from oddie._saves.library import Library, Listing
from oddie._tables.naming import OWN_PREFIX, id_from, slug
from oddie._tables.replacing import column_places

_OFF = "off"


def _imported(view: View[Any]) -> list[Listing]:
    return [listing for listing in execution_of(view).work.tables.listings() if listing.source]


def _files(view: View[Any]) -> list[str]:
    return list(dict.fromkeys(listing.source for listing in _imported(view)))


def _tables_and_files(view: View[Any]) -> list[str]:
    return [*(listing.id for listing in _imported(view)), *_files(view)]


def _library_with(turn: CoreTurn, id: str) -> Library:
    """The library that holds a table, if the speaker may change it."""
    tables, owner = turn.work.tables, turn.work.roster.owner
    if id in tables.games.listings:
        if turn.player.id != owner:
            require_powers(turn, turn.work, "Only the referee can change this game's tables.")
        return tables.games
    if id not in tables.owners.listings:
        raise Refusal(f"{id} comes with the game. Only an imported table can be changed.")
    if turn.player.id != owner:
        raise Refusal(f"Only the game's owner can change {id}, which is in their library.")
    return tables.owners


@privileged()
@command(
    "Rename an imported table. Whatever refers to it goes on working.",
    TableName(),
    Text("title", verbatim=True, longest=limits.TABLE_TITLE_CHARACTERS),
    examples=["retitle omens Bad signs"],
    group=GROUP,
)
def retitle(turn: CoreTurn, table: str, title: str) -> None:
    tables, library, id = turn.work.tables, _library_with(turn, table), id_from(title)
    own = {table, *library.listings[table].former_ids}
    if id in (tables.owners.ids() | tables.games.ids() | tables.reserved_ids()) - own:
        raise Refusal(f"There is already a table called {id}. Choose another name.")
    library.rename(turn.for_the_table().table(table), id, " ".join(title.split()))
    turn.tell(Aside(f"{table} is now {id}."))
    turn.offer(f"table {quote(id)}")
    turn.data["table"] = id


@privileged()
@command(
    "Remove an imported table, or all from one file. Undo does not bring them back.",
    Text("name", _tables_and_files, verbatim=True),
    examples=["forget omens"],
    group=GROUP,
)
def forget(turn: CoreTurn, name: str) -> None:
    listings = _imported(turn)
    ids = [listing.id for listing in listings if listing.id == slug(name)] or [
        listing.id for listing in listings if fold(listing.source) == fold(name)
    ]
    if not ids:
        near = matches(name, _tables_and_files(turn))
        advice = f"Type it in full: {some_of(near)}." if near else "Type tables for the list."
        raise Refusal(f"No imported table or file is called “{clipped(name)}”. {advice}")
    held: dict[Library, list[str]] = {}
    for id in ids:
        held.setdefault(_library_with(turn, id), []).append(id)
    for library, its in held.items():
        library.remove(its)
    what = ids[0] if len(ids) == 1 else f"{counted(len(ids), 'table')} from {name}"
    turn.tell(Aside(f"Forgot {what}."))
    turn.data["forgotten"] = ids


def _replaceable(view: View[Any]) -> dict[str, str]:
    return {id: table.title for id, table in execution_of(view).work.tables.from_plugins().items()}


@privileged()
@command(
    "Use an imported table in place of one of this game's own. “off” restores the game's.",
    Choice("table", _replaceable),
    Text("other", lambda view: [_OFF, *(listing.id for listing in _imported(view))], verbatim=True),
    examples=["replace oracle omens", "replace oracle off"],
    who=Who.REFEREE,
    group=GROUP,
)
def replace(turn: CoreTurn, table: str, other: str) -> None:
    if fold(other) == _OFF:
        _restore(turn, [table])
        turn.tell(Aside(f"This game uses its own {table}."))
    else:
        id = turn.find_table(other.removeprefix("with ")) or no_table(other)
        _put_in(turn, table, id)
        turn.tell(Aside(f"This game now uses {id} as its {table}."))
    turn.data["replaced"] = dict(turn.work.game.play.tables)


@privileged()
@command(
    "Use an imported file's tables in place of this game's tables of the same names.",
    Choice("file", lambda view: [_OFF, *_files(view)], optional=True),
    examples=["theme", "theme off"],
    who=Who.REFEREE,
    group=GROUP,
)
def theme(turn: CoreTurn, file: str | None) -> None:
    replaced = turn.work.game.play.tables
    if file == _OFF:
        _restore(turn, list(replaced))
    elif file:
        pairs = {
            listing.id.removeprefix(OWN_PREFIX): listing.id
            for listing in _imported(turn)
            if listing.source == file
        }
        own = [id for id in _replaceable(turn) if id in pairs]
        if not own:
            raise Refusal(
                f"No table in {file} is named like one of this game's: "
                f"{some_of(_replaceable(turn))}. Pair them with replace."
            )
        for id in own:
            _put_in(turn, id, pairs[id])
    uses = listed(f"{new} as {old}" for old, new in replaced.items())
    turn.tell(Aside(f"This game uses {uses or 'its own tables'}."))
    turn.data["replaced"] = dict(replaced)


def _put_in(turn: CoreTurn, id: str, other: str) -> None:
    tables = turn.work.tables
    own = tables.from_plugins()
    places = column_places(own.get(other) or turn.table(other), own[id])
    if blank := [name for name, at in zip(own[id].columns, places, strict=False) if at is None]:
        turn.tell(Aside(f"{other} has no column for {listed(blank, 'or')}, which will be blank."))
    _restore(turn, [id])
    turn.work.game.play.tables[id] = other


def _restore(turn: CoreTurn, ids: list[str]) -> None:
    play = turn.work.game.play
    for id in ids:
        play.tables.pop(id, None)
        play.drawn.pop(id, None)


COMMANDS = [import_, retitle, forget, replace, theme]
