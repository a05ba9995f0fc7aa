"""Nudges and deadlines. A timer is committed with the move that started the wait.

When it is due it becomes a request with a delivery id, so it acts once, whoever runs it.
"""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct, json

from oddie._engine.execution import Execution
from oddie._engine.game_view import onlookers_view
from oddie._engine.request import Place, Player, Request, network_of
from oddie._engine.script import TERMINAL
from oddie._engine.settings import DEADLINE, NUDGE, seconds_of
from oddie._engine.waiting import awaited_moves
from oddie._errors import FAULTS, Refusal, StoreError
from oddie._saves.archive import Archive, decoded
from oddie._saves.game import Game, Wait
from oddie.ports import Drop, Put, Store

_SHELF = "timers"
_AT_ONCE = 20
_LINES = {NUDGE: "waiting", DEADLINE: "away"}


class _Timer(Struct, frozen=True):
    game: str
    player: str
    wait: Wait
    line: str


def restart(execution: Execution, *, changed: bool) -> None:
    """Starts the clock of each player who is newly awaited, or who has moved and is again."""
    work, game = execution.work, execution.work.game
    nudge, deadline = seconds_of(game, NUDGE), seconds_of(game, DEADLINE)
    awaited = _awaited_players(execution) if nudge or deadline else set()
    before, game.waits = game.waits, {}
    for player in sorted(awaited):
        wait = before.get(player)
        has_moved = changed and player == work.roster.speaker.id
        if has_moved or wait is None or (wait.nudge, wait.deadline) != (nudge, deadline):
            wait = Wait(execution.context.now, nudge, deadline)
            work.archive.writes += _timers(game, player, wait)
        game.waits[player] = wait


def _awaited_players(execution: Execution) -> set[str]:
    try:
        return set(awaited_moves(onlookers_view(execution), execution.work).values())
    except StoreError:
        raise
    except FAULTS:  # A nudge is not worth losing the command for.
        execution.context.logger().exception(
            "%s could not say whose move it is", execution.work.game.system
        )
        return set()


def _timers(game: Game, player: str, wait: Wait) -> Iterator[Put]:
    """Play cannot go on without the referee, so they are only ever nudged."""
    deadline = 0 if player == game.referee else wait.deadline
    for setting, seconds in ((NUDGE, wait.nudge), (DEADLINE, deadline)):
        if seconds:
            name = f"{wait.since + seconds:017.6f} {setting.name} {game.id} {player}"
            yield Put(_SHELF, name, json.encode(_Timer(game.id, player, wait, _LINES[setting])))


def due(store: Store, now: float) -> Iterator[Request]:
    """The request of each timer that is due. A timer is dropped once its request is handled."""
    for record in store.scan(_SHELF, limit=_AT_ONCE):
        if record.name >= f"{now:017.6f}~":
            return
        with suppress(Refusal):  # The timer or its game is damaged.
            timer = decoded(record.value, _Timer, "A timer")
            if request := _request(Archive(store), timer, f"timer:{record.name}"):
                yield request
        store.commit([Drop(_SHELF, record.name)])


def _request(archive: Archive, timer: _Timer, delivery: str) -> Request | None:
    game = archive.game(timer.game)
    if game is None or game.waits.get(timer.player) != timer.wait:
        return None
    member = game.members.get(timer.player)
    account = (member and member.address) or game.account_of(timer.player)
    others = {TERMINAL.id, *map(game.account_of, game.members)} - {account}
    chats = [p for p in game.places if p not in others and archive.playing(p) == game.id]
    if not (member and chats):
        return None
    place = min(chats, key=lambda each: network_of(each) != network_of(account))
    player = Player(account, member.name)
    return Request(player, Place(place), timer.line, delivery=delivery, form="event")
