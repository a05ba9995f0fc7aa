"""`set pace referee`: a player proposes, the referee accepts in private, and then reveals."""

from typing import Any

from oddie._commands.refereeing.settings import GROUP
from oddie._declarations.command import Who, command
from oddie._engine import dispatch
from oddie._engine.sitting import Deed
from oddie._engine.turn import CoreTurn, Manner
from oddie._engine.view import View, sitting_of, whose
from oddie._errors import Refusal
from oddie._language.arguments import Text
from oddie._language.words import split_rolled
from oddie._messages.blocks import Aside
from oddie._saves.game import Curtain, Proposal


def _take_proposal(turn: CoreTurn) -> Proposal:
    play = turn.sitting.game.play
    if play.proposal is None:
        raise Refusal("Nobody has proposed a move. They do so under: set pace referee")
    proposal, play.proposal = play.proposal, None
    return proposal


def _check_still_possible(view: View[Any]) -> None:
    sitting = sitting_of(view)
    if proposal := sitting.game.play.proposal:
        proposer: View[Any] = View(sitting, whose(view), view.viewer, proposal.character)
        if not dispatch.is_sendable(proposal.line, proposer):
            raise Refusal("Things have changed, and that move is no longer possible.", "decline")


@command(
    "Accept a proposed move, and see what comes of it first.",
    who=Who.REFEREE,
    guard=_check_still_possible,
    group=GROUP,
)
def accept(turn: CoreTurn) -> None:
    sitting, proposal = turn.sitting, _take_proposal(turn)
    play = sitting.game.play
    # Faces that the referee types take the place of any that the player did.
    line = split_rolled(proposal.line)[0] if turn.cup.loaded else proposal.line
    if turn.refereed:
        play.curtain = Curtain(dict(play.states))
        turn.tell(Aside(f"The referee accepts {proposal.character}'s move, and will tell of it."))
    dispatch.run(sitting, line, Manner(sitting.speaker.id, proposal.character))
    sitting.deed = Deed("accept", proposal.character)
    turn.data = sitting.data


@command(
    "Turn down a proposed move.",
    Text("reason", optional=True, verbatim=True),
    examples=["decline The door is barred."],
    who=Who.REFEREE,
    group=GROUP,
)
def decline(turn: CoreTurn, reason: str | None) -> None:
    turn.tell(Aside(f"The referee turns down {_take_proposal(turn).character}'s move."))
    if reason:
        turn.tell(reason)


@command(
    "Show the table what an accepted move led to, with your own narration.",
    Text("narration", optional=True, verbatim=True),
    examples=["reveal The hinges scream."],
    who=Who.REFEREE,
    group=GROUP,
)
def reveal(turn: CoreTurn, narration: str | None) -> None:
    play = turn.sitting.game.play
    if play.curtain is None:
        raise Refusal("Nothing is waiting to be revealed. To narrate, use say.")
    held, play.curtain = play.curtain.held, None
    if narration:
        turn.tell(narration)
    for told in held:
        turn.tell(*told.blocks, to=told.audience)
    if not turn.told:
        turn.tell(Aside("Play goes on."))


COMMANDS = [accept, decline, reveal]
