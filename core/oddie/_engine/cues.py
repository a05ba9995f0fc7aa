"""Tells people that their turn has come: a ping in the group, and a word to the referee."""

from collections.abc import Sequence

from msgspec import Struct, json

from oddie._engine.execution import Execution
from oddie._engine.game_view import onlookers_view
from oddie._engine.hearing import message_with_steps
from oddie._engine.request import Message, Player, Reply
from oddie._engine.steps import NextSteps
from oddie._engine.waiting import awaited_moves
from oddie._errors import FAULTS, StoreError
from oddie._messages.blocks import Aside
from oddie._messages.wording import listed
from oddie._saves.game import Play


class Cues(Struct, frozen=True):
    pings: Sequence[Player] = ()
    for_the_referee: Message | None = None
    """Their steps, which no group is shown, if nothing else in the reply brings them."""


def cues(execution: Execution, reply: Reply) -> Cues:
    work, request = execution.work, execution.context.request
    game, speaker = work.game, work.roster.speaker.id
    if work.entry is None:
        is_nudge = request.form == "event"
        return Cues([work.roster.recipient(speaker)] if is_nudge else ())
    unpinged = None if work.entry.anonymous else speaker  # A missing ping would tell who resumed.
    wanting = [id for id, member in game.members.items() if member.pings and id != unpinged]
    referee = game.referee if _referee_has_no_message(execution, reply) else None
    if not (wanting or referee):
        return Cues()
    try:
        moves, steps = _standing(execution, referee)
        with work.looking_at(json.decode(work.play_before, type=Play)):
            moves_before, steps_before = _standing(execution, referee, offers=False)
    except StoreError:
        raise
    except FAULTS:  # A cue is not worth losing the command for.
        execution.context.logger().exception("%s could not say whose move it is", game.system)
        return Cues()
    new = {name: player for name, player in moves.items() if moves_before.get(name) != player}
    pings = [work.roster.recipient(id) for id in wanting if id in new.values()]
    names = [name for name, player in new.items() if name and player == referee]
    if not (referee and (names or set(steps) - set(steps_before))):
        return Cues(pings)
    cue = f"Your move, for {listed(names)}." if names else "Over to you."
    own = NextSteps(execution).of(referee)
    return Cues(pings, message_with_steps(work.roster.recipient(referee), [Aside(cue)], own))


def _referee_has_no_message(execution: Execution, reply: Reply) -> bool:
    work = execution.work
    if work.game.referee is None or not work.is_in_company or work.is_behind_screen:
        return False
    account = work.roster.recipient(work.game.referee).id
    return not any(message.to and message.to.id == account for message in reply.messages)


def _standing(
    execution: Execution, referee: str | None, *, offers: bool = True
) -> tuple[dict[str, str], list[str]]:
    """The moves that are awaited, and the steps that only the referee can take."""
    view, steps = onlookers_view(execution), NextSteps(execution)
    steps_of = steps.of if offers else steps.standing
    lines = [] if referee is None else steps_of(referee)
    return awaited_moves(view, execution.work), list(filter(steps.is_the_referees, lines))
