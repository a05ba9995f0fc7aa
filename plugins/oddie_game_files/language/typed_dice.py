"""Reads dice that a player wrote, such as `d8+d6` or `2d6+1`."""

from contextlib import suppress

from oddie import Refusal, clipped
from oddie_game_files.language import tree
from oddie_game_files.language.errors import Misread, Misuse
from oddie_game_files.language.reader import read_expression
from oddie_game_files.language.values import Dice, World


def read_dice(typed: str, world: World) -> Dice:
    with suppress(Misread, Misuse):
        node = read_expression(typed)
        terms = (
            (("+", node.first), *node.rest) if isinstance(node, tree.Arithmetic) else (("+", node),)
        )
        values = [(sign, each.value(world)) for sign, each in terms if _is_plain(each)]
        dice = [each for sign, each in values if sign == "+" and isinstance(each, Dice)]
        numbers = [
            int(f"{sign}{n}")
            for sign, n in values
            if sign in "+-" and isinstance(n, int) and n >= 0
        ]
        if len(dice) + len(numbers) == len(terms):
            return Dice(tuple(kind for each in dice for kind in each.kinds), sum(numbers))
    raise Refusal(f"I can't read “{clipped(typed)}” as dice. Write them like d8, 2d6+1 or 3.")


def _is_plain(node: tree.Node) -> bool:
    return all(isinstance(each, tree.SomeDice | tree.Constant) for each in node.walk())
