"""Starting, listing, switching and deleting the games of a place."""

from collections.abc import Collection
from datetime import UTC, datetime
from itertools import count
from typing import Any

from oddie import limits
from oddie._declarations.command import command
from oddie._declarations.phases import ends_in
from oddie._engine.permissions import LOBBY, require_powers
from oddie._engine.sitting import Deed, Sitting
from oddie._engine.turn import CoreTurn, Manner
from oddie._engine.view import View, sitting_of
from oddie._errors import Refusal
from oddie._language.arguments import Choice, Flag, Text
from oddie._language.matching import fold
from oddie._language.words import QUOTES, quote
from oddie._messages.blocks import Aside, Grid, Heading
from oddie._messages.wording import counted
from oddie._saves.game import Game

_GAMES_LISTED = 50
_NO_QUOTES = str.maketrans("", "", QUOTES)


def _systems(view: View[Any]) -> dict[str, str]:
    return {name: each.summary for name, each in sitting_of(view).catalogue.systems.items()}


def _reachable(sitting: Sitting) -> dict[str, str]:
    """The id of each game that this place may switch to, by a name that tells them apart."""
    names = sitting.archive.games_at(sitting.request.place.id)
    if sitting.request.place.private:
        for id in (id for each in sitting.identities for id in sitting.archive.games_of(each)):
            game = None if id in names else opened(sitting, id)
            if game and sitting.may_reach(game):
                names[id] = game.name
    games: dict[str, str] = {}
    for id, name in names.items():
        games[f"{name} {id[:4]}" if name in games else name] = id
    return games


def _games(view: View[Any]) -> Collection[str]:
    return _reachable(sitting_of(view)).keys()


def opened(sitting: Sitting, id: str) -> Game | None:
    try:
        return sitting.archive.game(id)
    except Refusal:
        return None


def _chosen(sitting: Sitting, name: str) -> Game:
    game = sitting.archive.game(_reachable(sitting)[name])
    if game is None:
        raise Refusal(f"{name} has just been deleted.", "games")
    return game


def start(turn: CoreTurn, system: str, name: str) -> CoreTurn:
    """Replaces this place's game with an empty one, and gives a turn in that."""
    sitting = turn.sitting
    check_may_leave(turn)
    taken = sitting.archive.games_at(sitting.request.place.id).values()
    if sitting.request.delivery and len(taken) >= limits.GAMES_IN_A_CHAT:
        raise Refusal(f"A chat can keep {limits.GAMES_IN_A_CHAT} games. Delete one first.", "games")
    folded = set(map(fold, taken))
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    sitting.trouble = None
    sitting.open(sitting.new_game(system, next(n for n in names if fold(n) not in folded)))
    sitting.deed = Deed("new", opening=True)
    turn.data |= {"game": sitting.game.name}
    speaker = sitting.speaker.id
    return CoreTurn(sitting, Manner(speaker), sitting.viewer(speaker), reads=False)


def _may_leave(turn: CoreTurn) -> bool:
    sitting = turn.sitting
    at_home = sitting.request.place.id in sitting.game.places
    return not at_home or turn.powers or ends_in(sitting.system, turn.phase)


def check_may_leave(turn: CoreTurn) -> None:
    sitting = turn.sitting
    if turn.manner.veil:
        raise Refusal("Changing the game concerns everyone here, so do it in the open.")
    if not (_may_leave(turn) or sitting.request.is_admin()):
        require_powers(turn, "replace a game in progress")


@command(
    "Start a game. The present one is kept.",
    Choice("system", _systems),
    Text("name", optional=True, longest=limits.NAME_CHARACTERS),
    examples=["new freeform", "new freeform The Salt Road"],
    alone="systems",
    group=LOBBY,
)
def new(turn: CoreTurn, system: str, name: str | None) -> None:
    chosen = turn.sitting.catalogue.systems[system]
    turn.sitting.catalogue.tables(system)
    name = " ".join((name or "").translate(_NO_QUOTES).split())
    first_turn = start(turn, system, name if fold(name) else chosen.title)
    turn.tell(Heading(turn.sitting.game.name))
    if chosen.start:
        chosen.start(first_turn)
    else:
        first_turn.tell(Aside(chosen.summary))
    turn.told.extend(first_turn.told)


@command("List what can be played.", reads=True, group=LOBBY)
def systems(turn: CoreTurn) -> None:
    summaries = _systems(turn)
    turn.tell(Heading("What shall we play?"), Grid(list(summaries.items())))
    if _may_leave(turn):
        turn.offer(*(f"new {name}" for name in summaries))


@command("List the games kept here.", reads=True, group=LOBBY)
def games(turn: CoreTurn) -> None:
    sitting = turn.sitting
    found = {name: opened(sitting, id) for name, id in _reachable(sitting).items()}
    names = sorted(found, key=lambda name: -game.played if (game := found[name]) else 0)
    if not names:
        turn.tell(Aside("There are no games here yet. Start one with new."))
    else:
        rows = [_row(sitting, name, found[name]) for name in names[:_GAMES_LISTED]]
        turn.tell(Grid(rows, ("Game", "System", "Last played")))
    if len(names) > _GAMES_LISTED:
        turn.tell(Aside(f"And {counted(len(names) - _GAMES_LISTED, 'older one')}."))
    others = [name for name in names if (game := found[name]) and game.id != sitting.game.id]
    if _may_leave(turn):
        turn.offer(*(f"switch {quote(name)}" for name in others[:3]))
    turn.data["games"] = names


def _row(sitting: Sitting, name: str, game: Game | None) -> tuple[str, str, str]:
    if game is None:
        return name, "cannot be opened", ""
    day = datetime.fromtimestamp(game.played, UTC).date().isoformat()
    return name, game.system, "playing now" if game.id == sitting.game.id else day


@command(
    "Go back to another game.",
    Choice("game", _games),
    examples=["switch Freeform"],
    alone="games",
    group=LOBBY,
)
def switch(turn: CoreTurn, game: str) -> None:
    sitting = turn.sitting
    check_may_leave(turn)
    sitting.open(_chosen(sitting, game))
    sitting.trouble = None
    sitting.archive.bind(sitting.request.place.id, sitting.game)
    turn.tell(Aside(f"Now playing {sitting.game.name}."))
    turn.data["game"] = game


@command(
    "Delete a game for good. It asks first.",
    Choice("game", _games, optional=True),
    Flag("yes"),
    examples=["delete"],
    group=LOBBY,
)
def delete(turn: CoreTurn, game: str | None, yes: bool) -> None:
    sitting = turn.sitting
    if game is None and not sitting.archive.is_saved(sitting.game):
        raise Refusal("Say which game to delete.", "games")
    doomed = _chosen(sitting, game) if game else sitting.game
    at_home = sitting.request.place.id == doomed.places[0]
    if doomed.owner not in sitting.identities and not (at_home and sitting.request.is_admin()):
        raise Refusal(f"Only the owner of {doomed.name}, or an admin here, can delete it.")
    turn.data["deleted"] = yes
    if not yes:
        turn.tell(Aside(f"Delete {doomed.name} and its whole journal? There is no undoing it."))
        turn.offer(f"delete {quote(game or doomed.name)} yes")
        return
    sitting.archive.delete(doomed)
    if doomed.id == sitting.game.id:
        sitting.open(sitting.blank_game())
    turn.tell(Aside(f"{doomed.name} is deleted."))


COMMANDS = [new, systems, games, switch, delete]
