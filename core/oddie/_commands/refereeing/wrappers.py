"""Commands that run another command: as someone, out of sight, or with the secrets showing."""

from itertools import islice

from msgspec.structs import replace

from oddie._commands.hidden import secrets_in
from oddie._commands.refereeing.seats import GROUP
from oddie._commands.refereeing.settings import GROUP as REFEREEING
from oddie._declarations.command import Who, command
from oddie._engine import dispatch
from oddie._engine.sitting import Deed
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View
from oddie._errors import Refusal
from oddie._language.arguments import Character, Line
from oddie._messages.audience import REFEREE, TABLE, Audience
from oddie._messages.blocks import Aside, Block
from oddie._messages.wording import agreeing
from oddie._saves.log import Told

_HIDDEN_ENTRIES = 5
_ENTRIES_SEARCHED = 200


@command(
    "Act as a character: one of your own, or as referee anyone.",
    Character(),
    Line("command"),
    examples=["as Ada say After you."],
    group=GROUP,
)
def as_(turn: CoreTurn, character: str, command: str) -> None:
    if character not in turn.viewer.characters and not turn.powers:
        raise Refusal(f"{character} is not your character. Only their player or the referee may.")
    dispatch.run(turn.sitting, command, replace(turn.manner, acting=character))


@command(
    "Do something that only you and the referee see.",
    Line("command"),
    examples=["secret roll d20"],
    group=GROUP,
)
def secret(turn: CoreTurn, command: str) -> None:
    veil = Audience(referee=True, players=(turn.sitting.speaker.id,))
    _run_veiled(turn, command, veil, "in secret")


@command(
    "Do something that only the referee sees.",
    Line("command"),
    examples=["blind roll d20"],
    group=GROUP,
)
def blind(turn: CoreTurn, command: str) -> None:
    fate = "only the referee sees" if turn.refereed else "nobody sees, until a peek"
    _run_veiled(turn, command, REFEREE, f"that {fate}")


def _run_veiled(turn: CoreTurn, line: str, veil: Audience, notice: str) -> None:
    if turn.manner.veil:
        raise Refusal("Use one of secret and blind, once.")
    dispatch.run(turn.sitting, line, replace(turn.manner, veil=veil))
    if turn.sitting.deed:
        turn.tell(Aside(f"{agreeing(turn.sitting.speaker.name, 'does')} something {notice}."))


@command(
    "Look at the secrets, or at a command such as map with them showing. The log says so.",
    Line("command", optional=True),
    examples=["peek", "peek log"],
    who=Who.REFEREE,
    group=REFEREEING,
)
def peek(turn: CoreTurn, command: str | None) -> None:
    sitting = turn.sitting
    if turn.manner.veil:
        raise Refusal("A peek is always on the record. Send it without secret or blind.")
    if command:
        dispatch.run(sitting, command, replace(turn.manner, peeking=True))
    else:
        sitting.private = _secrets(turn) or [Aside("There are no secrets just now.")]
    if not turn.refereed:
        sitting.deed = Deed("peek")
        sitting.told.append(
            Told(TABLE, [Aside(f"{agreeing(sitting.speaker.name, 'peeked')} at the secrets.")])
        )


def _secrets(turn: CoreTurn) -> list[Block]:
    sitting = turn.sitting
    view: View[object] = View(sitting, sitting.speaker.id, replace(turn.viewer, secrets=True))
    blocks = list(secrets_in(view))
    recent = islice(sitting.archive.entries(sitting.game, back=True), _ENTRIES_SEARCHED)
    unseen = [entry for entry in recent if entry.veiled][:_HIDDEN_ENTRIES]
    for entry in reversed(unseen):
        blocks += (b for told in entry.told if told.audience == REFEREE for b in told.blocks)
    return blocks


COMMANDS = [as_, secret, blind, peek]
