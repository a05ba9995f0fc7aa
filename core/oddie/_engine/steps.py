"""Next steps: whole command lines that someone could send now."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from oddie import limits
from oddie._declarations.phases import ends_in
from oddie._engine.permissions import permits
from oddie._engine.sitting import Sitting
from oddie._engine.view import View, sitting_of, whose
from oddie._errors import Refusal
from oddie._language.words import head, quote
from oddie._messages.audience import ONLOOKER, Viewer

_PLAYERS_ASKED = 8
_NEWCOMER = "nobody:yet"
_WAYS_IN = ("claim", "join")


def steps_for(sitting: Sitting, player: str) -> list[str]:
    return _first(_sendable(sitting, player, sitting.viewer(player)))


def steps_for_the_table(sitting: Sitting) -> list[str]:
    """What anyone at the table could send, worked out from no secret. The speaker's come first."""
    game = sitting.game
    others = [role.player for role in game.play.cast.values()]
    players = dict.fromkeys(filter(None, [sitting.speaker.id, *others, game.referee]))
    theirs = (_sendable(sitting, player, ONLOOKER) for player in islice(players, _PLAYERS_ASKED))
    return _first(chain(*theirs, _a_newcomers_step(sitting)))


def _a_newcomers_step(sitting: Sitting) -> Iterator[str]:
    """While a game is in its first phase, a group is offered a way in for one more player."""
    if sitting.request.delivery and not sitting.request.place.private:
        with suppress(Refusal):
            if View(sitting, _NEWCOMER, ONLOOKER).phase == next(iter(sitting.system.phases)):
                steps = _sendable(sitting, _NEWCOMER, ONLOOKER)
                yield from islice((line for line in steps if head(line)[0] in _WAYS_IN), 1)


def _first(lines: Iterator[str]) -> list[str]:
    return list(dict.fromkeys(lines))[: limits.NEXT_STEPS]


def _sendable(sitting: Sitting, player: str, viewer: Viewer) -> Iterator[str]:
    view: View[Any] = View(sitting, player, viewer)
    try:
        for line in _candidates(sitting, view):
            command = sitting.commands.get(head(line)[0].lower())
            if command and permits(command, view):
                yield line
    except Refusal:  # The game cannot be opened, and the reply has said why.
        yield "games"


def _candidates(sitting: Sitting, view: View[Any]) -> Iterator[str]:
    game, system = sitting.game, sitting.system
    yield from (line for audience, line in sitting.offers if audience.admits(view.viewer))
    if not game.entries:
        yield from (f"new {name}" for name in sitting.catalogue.systems)
        return
    if game.play.curtain:
        yield "reveal"
    elif game.play.proposal:
        yield from ("accept", "decline")
    if not view.characters and whose(view) != game.referee:
        yield from (f"claim {quote(name)}" for name, role in game.play.cast.items() if role.spare)
    yield from (system.steps or _plain_steps)(view)
    if ends_in(system, view.phase):
        yield from (f"new {system.name}", "log")


def _plain_steps(view: View[Any]) -> Iterator[str]:
    """For a system that names none: a way to join, and each command that needs no argument."""
    for command in sitting_of(view).system.commands:
        if command.name == "join":
            taken = {f"join {quote(name)}" for name in view.cast}
            if not view.characters:
                yield from [line for line in command.examples if line not in taken][:1]
        elif not any(each.required for each in command.args):
            yield command.name
