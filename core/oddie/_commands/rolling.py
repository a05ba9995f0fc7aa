"""`roll`, and the answer to a request for real dice."""

from typing import Any

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.arguments import Text
from oddie._declarations.command import command
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._dice.parser import looks_like_dice
from oddie._engine.notation import RollsOnTables
from oddie._engine.real_dice import ANSWER
from oddie._errors import Refusal
from oddie._messages.blocks import Roll
from oddie._parts.saved_roll import SavedRoll

GROUP = "Dice"


def _saved_rolls(view: View[Any]) -> dict[str, str]:
    return {each.name: each.dice for each in view.parts(SavedRoll)}


@command(
    "Roll dice. End any command with “rolled 14 3” to use real ones.",
    Text("dice", _saved_rolls, longest=limits.LINE_CHARACTERS),
    aliases=["r"],
    examples=[
        "roll 2d6+3",
        "roll 4d6kh3 # keep the highest three",
        "roll d20+5 adv vs 15",
        "roll 3d6! # sixes explode",
        "roll d100 under 45",
        "roll 2d6ro1 # reroll ones, once",
        "roll 6d10>=7 # count the dice that show 7 or more",
        "roll 6#3d6 # six times",
        "roll d20+5 to hit; 1d8 slashing + 2d6 fire",
        "roll 4dF; d66; d%",
        "roll d20 rolled 14",
    ],
    shorthand=looks_like_dice,
    kind="roll",
    group=GROUP,
    prominence=2,
)
def roll(turn: Turn[Any], dice: str) -> None:
    from oddie._commands.discretion import line_for

    try:
        result = turn.roll_dice(dice)
    except RollsOnTables as saved:
        turn.delegate(line_for(saved.audience, saved.line, turn))
        return
    said = result.blocks
    if (foe := turn.acting) and foe not in turn.cast:  # Nothing else would say which foe rolled.
        said = [replace(b, label=b.label or foe) if isinstance(b, Roll) else b for b in said]
    turn.data["total"] = result.total
    if len(result.totals) > 1:
        turn.data["totals"] = result.totals
    if result.success is not None:
        turn.data["success"] = result.success
    turn.tell(*said, to=result.audience)


@command(
    "Type the faces of the dice that Oddie asked for. If you give none, it rolls them.",
    Text("faces", optional=True, verbatim=True),
    name=ANSWER,
    examples=[f"{ANSWER} 14"],
    group=GROUP,
)
def rolled(turn: Turn[Any], faces: str | None) -> None:
    # A valid answer never gets here: the engine runs the command that was waiting instead.
    raise Refusal(
        f"Give faces as numbers, as in “{ANSWER} 14 3”, when Oddie has asked for them; "
        f"or end a command with them, as in “roll d20 {ANSWER} 14”."
    )


COMMANDS = [roll, rolled]
