"""`roll`, and the answer to a request for real dice."""

from msgspec.structs import replace

from oddie import limits
from oddie._commands.kit.macros import saved_rolls, spelt_out
from oddie._commands.kit.values import Values
from oddie._declarations.command import command
from oddie._dice import roller
from oddie._dice.parser import looks_like_dice
from oddie._engine.real_dice import ANSWER
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.arguments import Text
from oddie._messages.blocks import Aside, Block, Die, Styled

GROUP = "Dice"


@command(
    "Roll dice. End any command with “rolled 14 3” to use real ones.",
    Text("dice", saved_rolls, longest=limits.LINE_CHARACTERS),
    aliases=["r"],
    examples=[
        "roll 2d6+3",
        "roll 4d6kh3 # keep the highest three",
        "roll d20+5 adv vs 15",
        "roll 3d6! # sixes explode",
        "roll 2d6ro1 # reroll ones, once",
        "roll 6d10>=7 # count the dice that pass",
        "roll 6#3d6 # six times",
        "roll d20+5 to hit; 1d8[slashing]+3",
        "roll 4dF; d66; d%",
        "roll d20 rolled 14",
    ],
    shorthand=looks_like_dice,
    group=GROUP,
)
def roll(turn: CoreTurn, dice: str) -> None:
    values = Values(turn)
    dice, name = spelt_out(turn, dice, values)
    values.look_up(dice)
    rolls = roller.roll(dice, turn.cup, name, values=values)
    said: list[Block] = [replace(each.shown, label=each.shown.label or name) for each in rolls]
    totals = [rolled.total for rolled in rolls]
    turn.data["total"] = sum(totals)
    if len(rolls) > 1:
        turn.data["totals"] = totals
        said.append(Aside(["In all: ", Styled(str(sum(totals)))]))
    elif rolls[0].success is not None:
        turn.data["success"] = rolls[0].success
    if not any(isinstance(span, Die) for rolled in rolls for span in rolled.shown.dice):
        said.append(Aside("There were no dice in that. A die is written like d20."))
    turn.tell(*said, to=values.audience)


@command(
    "Give the dice that Oddie asked for; with none, it rolls them.",
    Text("faces", optional=True, verbatim=True),
    name=ANSWER,
    examples=[f"{ANSWER} 14"],
    group=GROUP,
)
def rolled(turn: CoreTurn, faces: str | None) -> None:
    # A true answer never gets here: the engine swaps it for the command that was waiting.
    raise Refusal(
        f"Give faces as numbers, as in “{ANSWER} 14 3”, when Oddie has asked for them; "
        f"or end a command with them, as in “roll d20 {ANSWER} 14”."
    )


COMMANDS = [roll, rolled]
