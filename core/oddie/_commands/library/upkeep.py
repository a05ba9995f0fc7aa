"""Keeping a library of imported tables, and putting them in the place of a plugin's."""

from collections.abc import Sequence
from typing import Any

from oddie import limits
from oddie._commands.library.importing import import_
from oddie._commands.library.sharing import (
    files,
    hearers_of_a_private_change,
    imported,
    is_in_the_open,
    named_in_full,
    require_owner_or_powers,
    share,
    share_openly,
    tables_and_files,
)
from oddie._commands.library.table_names import TableName, no_table
from oddie._commands.library.tables import GROUP
from oddie._declarations.arguments import Choice, Text
from oddie._declarations.command import command, privileged
from oddie._declarations.info import Who
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_view import execution_of, visible_tables
from oddie._engine.playable import Playable, own_files
from oddie._errors import Refusal
from oddie._language.matching import fold, matches, some_of
from oddie._language.words import Word, quote
from oddie._messages.audience import TABLE, Audience
from oddie._messages.blocks import Aside
from oddie._messages.wording import counted, listed
from oddie._saves.library import Library
from oddie._tables.slugs import OWN_PREFIX, id_from, slug

_OFF = "off"


def _library_with(turn: CoreTurn, id: str) -> Library:
    """The library that holds a table, if the speaker may change it."""
    tables, is_owner = turn.work.tables, turn.work.roster.speaker_is_owner
    if id in tables.games.listings:
        require_owner_or_powers(turn, "Only the referee can change this game's tables.")
        return tables.games
    if not is_owner and id in tables.for_everyone.imported_listings:
        raise Refusal(f"Only the game's owner can change {id}, which is in their library.")
    if id not in tables.speakers.listings:
        raise Refusal(f"{id} comes with the game. Only an imported table can be changed.")
    return tables.speakers


def _hearers(turn: CoreTurn, ids: list[str]) -> Audience:
    shared = turn.work.tables.for_everyone.imported_listings
    return TABLE if shared.keys() >= set(ids) else hearers_of_a_private_change(turn)


@privileged()
@command(
    "Rename an imported table. Whatever refers to it goes on working.",
    TableName(),
    Text("title", verbatim=True, longest=limits.TABLE_TITLE_CHARACTERS),
    examples=["retitle omens Bad signs"],
    group=GROUP,
    kind="setup",
)
def retitle(turn: CoreTurn, table: str, title: str) -> None:
    tables, library, id = turn.work.tables, _library_with(turn, table), id_from(title)
    own = {table, *library.listings[table].former_ids}
    if id in (tables.ids_taken_in(library) | tables.reserved_ids()) - own:
        raise Refusal(f"There is already a table called {id}. Choose another name.")
    audience = _hearers(turn, [table])
    if tables.is_secret(table):
        tables.mark_secret([id])
    library.rename(turn.view.table(table), id, " ".join(title.split()))
    turn.tell(Aside(f"{table} is now {id}."), to=audience)
    turn.offer(f"table {quote(id)}", to=audience)
    turn.data["table"] = id


@privileged()
@command(
    "Remove an imported table or game, or all from one file. Undo does not bring them back.",
    Text(
        "name",
        lambda view: [*tables_and_files(view), *Playable(execution_of(view)).imported],
        verbatim=True,
    ),
    examples=["forget omens"],
    group=GROUP,
    kind="setup",
)
def forget(turn: CoreTurn, name: str) -> None:
    if _forget_game(turn, name):
        return
    ids = named_in_full(turn, name)
    audience = _hearers(turn, ids)
    held: dict[Library, list[str]] = {}
    for id in ids:
        held.setdefault(_library_with(turn, id), []).append(id)
    for library, its in held.items():
        library.remove(its)
    what = ids[0] if len(ids) == 1 else f"{counted(len(ids), 'table')} from {name}"
    turn.tell(Aside(f"Forgot {what}."), to=audience)
    turn.data["forgotten"] = ids


def _forget_game(turn: CoreTurn, typed: str) -> bool:
    """Whether a game file has this name. A table that has it too is forgotten first."""
    if slug(typed) in (each.id for each in imported(turn)) or fold(typed) in map(fold, files(turn)):
        return False
    openly = is_in_the_open(turn)
    holders = Playable(turn.execution).holders if openly else own_files(turn.execution)
    found = [
        (each, name)
        for each in holders
        for name, game in each.by_name.items()
        if fold(typed) in (fold(name), fold(game.file))
    ]
    if not found:
        return False
    if openly:
        require_owner_or_powers(turn, "Only the referee or the game's owner can forget a game.")
    holder, name = found[0]
    title = holder.by_name[name].title
    holder.remove(name)
    report = Aside(f"Forgot {title}. Games that were started from it play on.")
    turn.tell(report, to=hearers_of_a_private_change(turn))
    turn.data["forgotten"] = [name]
    return True


def _replaceable(view: View[Any]) -> dict[str, str]:
    return {id: table.title for id, table in execution_of(view).work.tables.from_plugins().items()}


class _Replaceable(Choice):
    """A table with an alias is matched by it, and only if no other is."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        aliases = execution_of(view).work.tables.aliases
        others = [id for id in _replaceable(view) if id not in aliases.values()]
        if matches(words[0].whole, others):
            return Choice(self.name, others).read(words, view, exactly)
        return super().read(words, view, exactly)


@privileged()
@command(
    "Use an imported table in place of one of this game's own. “off” restores the game's.",
    _Replaceable("table", _replaceable),
    Text("other", lambda view: [_OFF, *(listing.id for listing in imported(view))], verbatim=True),
    examples=["replace oracle omens", "replace oracle off"],
    who=Who.REFEREE,
    group=GROUP,
    heavy=True,
    kind="setup",
)
def replace(turn: CoreTurn, table: str, other: str) -> None:
    name = turn.work.tables.from_plugins()[table].alias or table
    if fold(other) == _OFF:
        _restore(turn, [table])
        turn.tell(Aside(f"This game uses its own {name}."))
    else:
        id = turn.find_table(other.removeprefix("with ")) or no_table(other)
        _put_in(turn, table, visible_tables(turn).lasting_id(id))
        share_openly(turn, [id])
        turn.tell(Aside(f"This game now uses {id} as its {name}."))
    turn.data["replaced"] = dict(turn.work.game.play.tables)


@privileged()
@command(
    "Use an imported file's tables in place of this game's tables of the same names.",
    Choice("file", lambda view: [_OFF, *files(view)], optional=True),
    examples=["theme", "theme off"],
    who=Who.REFEREE,
    group=GROUP,
    heavy=True,
    kind="setup",
)
def theme(turn: CoreTurn, file: str | None) -> None:
    replaced = turn.work.game.play.tables
    if file == _OFF:
        _restore(turn, list(replaced))
    elif file:
        turn.work.tables.budget.limits_reading = False
        pairs = {
            listing.id.removeprefix(OWN_PREFIX): listing.id
            for listing in imported(turn)
            if listing.source == file and listing.id not in turn.work.tables.from_plugins()
        }
        own = [id for id in _replaceable(turn) if id in pairs]
        if not own:
            raise Refusal(
                f"No table in {file} is named like one of this game's: "
                f"{some_of(_replaceable(turn))}. Pair them with `replace`."
            )
        for id in own:
            _put_in(turn, id, pairs[id])
        share_openly(turn, [pairs[id] for id in own])
    uses = listed(f"{new} as {old}" for old, new in replaced.items())
    turn.tell(Aside(f"This game uses {uses or 'its own tables'}."))
    turn.data["replaced"] = dict(replaced)


def _put_in(turn: CoreTurn, id: str, other: str) -> None:
    from oddie._tables.replacing import column_indexes

    tables = turn.work.tables
    own = tables.from_plugins()
    indexes = column_indexes(own.get(other) or turn.view.table(other), own[id])
    if blank := [name for name, at in zip(own[id].columns, indexes, strict=False) if at is None]:
        turn.tell(Aside(f"{other} has no column for {listed(blank, 'or')}, which will be blank."))
    _restore(turn, [id])
    turn.work.game.play.tables[id] = other


def _restore(turn: CoreTurn, ids: list[str]) -> None:
    play = turn.work.game.play
    for id in ids:
        play.tables.pop(id, None)
        play.drawn.pop(id, None)


COMMANDS = [import_, share, retitle, forget, replace, theme]
