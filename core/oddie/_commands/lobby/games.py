"""Starting, listing, switching and deleting the games of a place."""

from collections.abc import Collection
from datetime import UTC, datetime
from itertools import count
from typing import Any

from oddie import limits
from oddie._commands.lobby.system_name import SYSTEM_NAME
from oddie._commands.lobby.updating import offer_update
from oddie._declarations.arguments import Choice, Flag, Text
from oddie._declarations.command import command, privileged
from oddie._declarations.view import View
from oddie._engine.confirmation import ask_the_group
from oddie._engine.core_turn import CoreTurn
from oddie._engine.execution import Execution
from oddie._engine.game_view import execution_of
from oddie._engine.permissions import is_admin_over, require_powers
from oddie._engine.playable import Playable
from oddie._engine.unit_of_work import PendingLogEntry, UnitOfWork
from oddie._errors import Refusal
from oddie._language.matching import fold
from oddie._language.words import quote, unquoted
from oddie._messages.advice import advice
from oddie._messages.blocks import Aside, Grid, Heading
from oddie._messages.wording import counted, listed, printable
from oddie._saves.game import Game
from oddie._saves.imported_games import copy_of
from oddie._system import is_absent

GROUP = "Games"
_GAMES_LISTED = 50


def _reachable(execution: Execution) -> dict[str, str]:
    """The id of each game that this place may switch to, by a name that tells them apart."""
    work, place = execution.work, execution.context.request.place
    names = work.archive.games_at(place.id)
    if place.private:
        for id in (id for each in work.roster.accounts for id in work.archive.games_of(each)):
            game = None if id in names else work.archive.readable_game(id)
            if game and work.may_reach(game):
                names[id] = game.name
    games: dict[str, str] = {}
    for id, name in names.items():
        games[f"{name} {id[:4]}" if name in games else name] = id
    return games


def _games(view: View[Any]) -> Collection[str]:
    return _reachable(execution_of(view)).keys()


def _chosen(turn: CoreTurn, name: str) -> Game:
    game = turn.work.archive.game(_reachable(turn.execution)[name])
    if game is None:
        raise Refusal(f"{name} has just been deleted.", "games")
    return game


def new_game(turn: CoreTurn, system: str, name: str) -> Game:
    """An empty game for this place, under a name that none of its others has."""
    request = turn.context.request
    check_may_leave(turn)
    taken = turn.work.archive.games_at(request.place.id).values()
    if request.delivery and len(taken) >= limits.GAMES_IN_A_CHAT:
        raise Refusal(f"A chat can keep {limits.GAMES_IN_A_CHAT} games. Delete one first.", "games")
    folded = set(map(fold, taken))
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    game = turn.work.new_game(system, next(each for each in names if fold(each) not in folded))
    turn.data["game"] = game.name
    return game


def _may_leave(turn: CoreTurn) -> bool:
    work = turn.work
    at_home = turn.context.request.place.id in work.game.places
    return not at_home or turn.powers or work.system.ends_in(turn.phase)


def check_may_leave(turn: CoreTurn) -> None:
    if not turn.audience.table:
        raise Refusal(
            "Changing the game concerns everyone here. Send that without secret or blind."
        )
    if not (_may_leave(turn) or turn.context.request.is_admin()):
        require_powers(turn, turn.work, "Only the referee can replace a game in progress.")
    if _others_are_playing(turn):
        question = f"{turn.work.game.name} is in progress. Put it aside for everyone? It is kept."
        ask_the_group(turn.execution, question, "yes, put it aside")


def _others_are_playing(turn: CoreTurn) -> bool:
    work, place = turn.work, turn.context.request.place
    has_others = any(player != turn.player.id for player in work.game.members)
    is_the_table = not place.private and place.id in work.game.places
    if not (has_others and is_the_table and work.game.known_cast):
        return False
    try:
        return not work.system.ends_in(turn.phase)
    except Refusal:  # Nobody can play a game that cannot be opened.
        return False


@privileged(lobby=True, essential=True)
@command(
    "Start a game. The current one is kept.",
    SYSTEM_NAME,
    Text("name", optional=True, longest=limits.NAME_CHARACTERS),
    examples=["new freeform", "new freeform The Salt Road"],
    alone="systems",
    group=GROUP,
    prominence=2,
)
def new(turn: CoreTurn, system: str, name: str | None) -> None:
    source = Playable(turn.execution, with_own=True).source(system)
    rules = turn.context.registry.rules
    if source:
        copy = copy_of(source)
        loaded = rules.copy(system, copy, lambda _: source.data)
    else:
        copy, loaded = None, rules.loaded(system)
    chosen, name = loaded.system, unquoted(name or "")
    if copy and is_absent(chosen):
        raise Refusal(f"The file of {system} cannot be read any more. Import it again.")
    _ = loaded.tables  # So that their faults are reported before play begins.
    game = new_game(turn, system, name if fold(name) else _as_a_name(chosen.title, system))
    game.play.rules = copy
    turn.work.switch_to(game, [source.data] if source else [])
    turn.work.log(PendingLogEntry("new", kind="opening", undoable=False))
    turn.tell(Heading(turn.work.game.name))
    if chosen.start:
        chosen.start(turn.in_new_game())
    else:
        turn.tell(Aside(chosen.summary))


def _as_a_name(title: str, system: str) -> str:
    """A file's title may be anything, and a game's name must be one that can be typed and saved."""
    name = unquoted(printable(title))[: limits.NAME_CHARACTERS].strip()
    return name if fold(name) else system


@privileged(lobby=True)
@command(
    "List what can be played.",
    Choice("group", lambda view: Playable(execution_of(view)).groups, optional=True),
    reads=True,
    group=GROUP,
    gives_way=lambda line: len(line.split()) > 1,
)
def systems(turn: CoreTurn, group: str | None) -> None:
    playable = Playable(turn.execution)
    names = playable.in_group(group or "")
    rows = [
        (name, playable.described(name).summary or playable.described(name).title) for name in names
    ]
    turn.tell(Heading("What shall we play?"), Grid(rows))
    for each in () if group else playable.groups:
        titles = listed(playable.described(name).title for name in playable.in_group(each))
        turn.tell(advice(f"`systems {each}` has {titles}."))
    if _may_leave(turn):
        turn.offer(*((f"new {name}" for name in names) if group else playable.first_steps()))


@privileged(lobby=True, essential=True)
@command("List the games kept here.", reads=True, group=GROUP, prominence=1)
def games(turn: CoreTurn) -> None:
    work = turn.work
    found = {
        name: work.archive.readable_game(id) for name, id in _reachable(turn.execution).items()
    }
    names = sorted(found, key=lambda name: -game.played if (game := found[name]) else 0)
    if not names:
        turn.tell(advice("There are no games here yet. Start one with `new`."))
    else:
        rows = [_row(work, name, found[name]) for name in names[:_GAMES_LISTED]]
        turn.tell(Grid(rows, ("Game", "System", "Last played")))
    if len(names) > _GAMES_LISTED:
        turn.tell(Aside(f"And {counted(len(names) - _GAMES_LISTED, 'older one')}."))
    others = [name for name in names if (game := found[name]) and game.id != work.game.id]
    if _may_leave(turn):
        turn.offer(*(f"switch {quote(name)}" for name in others[:3]))
    turn.data["games"] = names


def _row(work: UnitOfWork, name: str, game: Game | None) -> tuple[str, str, str]:
    if game is None:
        return name, "cannot be opened", ""
    day = datetime.fromtimestamp(game.played, UTC).date().isoformat()
    return name, game.system, "playing now" if game.id == work.game.id else day


@privileged(lobby=True, essential=True)
@command(
    "Go back to another game.",
    Choice("game", _games),
    examples=["switch Freeform"],
    alone="games",
    group=GROUP,
)
def switch(turn: CoreTurn, game: str) -> None:
    work = turn.work
    check_may_leave(turn)
    work.switch_to(_chosen(turn, game))
    work.archive.bind(turn.context.request.place.id, work.game)
    turn.tell(Aside(f"Now playing {work.game.name}."))
    offer_update(turn)
    turn.data["game"] = game


@privileged(lobby=True)
@command(
    "Delete a game for good. It asks first.",
    Choice("game", _games, optional=True),
    Flag("yes"),
    examples=["delete"],
    group=GROUP,
)
def delete(turn: CoreTurn, game: str | None, yes: bool) -> None:
    work = turn.work
    if game is None and not work.archive.is_saved(work.game):
        raise Refusal("Say which game to delete.", "games")
    doomed = _chosen(turn, game) if game else work.game
    request = turn.context.request
    at_home = request.place.id == doomed.places[0]
    if doomed.owner not in work.roster.accounts and not (
        at_home and is_admin_over(doomed, request)
    ):
        raise Refusal(f"Only the owner of {doomed.name}, or an admin here, can delete it.")
    turn.data["deleted"] = yes
    if not yes:
        turn.tell(Aside(f"Delete {doomed.name} and its whole journal? It cannot be undone."))
        turn.offer(f"delete {quote(game or doomed.name)} yes")
        return
    work.archive.delete(doomed)
    if doomed.id == work.game.id:
        work.switch_to(work.new_game())
    turn.tell(Aside(f"{doomed.name} is deleted."))


COMMANDS = [new, systems, games, switch, delete]
