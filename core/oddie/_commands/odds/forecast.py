"""`odds`, of a roll or of a command."""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd, isqrt
from typing import Any

from oddie import limits
from oddie._commands import rolling
from oddie._commands.kit.macros import saved_rolls, spelt_out
from oddie._commands.kit.values import Values
from oddie._commands.odds.chart import decimal, label_chart, percent, total_chart
from oddie._declarations.command import Command, Who, command
from oddie._declarations.phases import allows
from oddie._dice.odds import totals
from oddie._dice.odds.labels import labels
from oddie._dice.odds.walk import NEGLIGIBLE, Cut, Weights
from oddie._dice.parser import looks_like_dice
from oddie._dice.tree import Expression
from oddie._engine import dispatch
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View, sitting_of
from oddie._errors import Refusal
from oddie._language.arguments import Text, whole_number
from oddie._language.matching import matches
from oddie._language.parsing import read_arguments
from oddie._language.words import head
from oddie._messages.blocks import Aside, Block, Heading, Span, Styled
from oddie._messages.wording import clipped, counted, listed

_CHARTS = 3
"""Of a line of several rolls, more than this are summed up in a line each."""


def _with_odds(view: View[Any]) -> dict[str, str]:
    return {each.name: each.summary for each in sitting_of(view).commands.values() if each.odds}


@command(
    "Show the exact odds of a roll, or of a command such as ask.",
    Text("roll", lambda view: _with_odds(view) | saved_rolls(view), longest=limits.LINE_CHARACTERS),
    examples=["odds 4d6kh3", "odds d20+5 adv vs 15", "odds 3d6!", "odds ask likely"],
    reads=True,
    group=rolling.GROUP,
)
def odds(turn: CoreTurn, roll: str) -> None:
    word, rest = head(roll)
    named = turn.sitting.commands.get(word.lower())
    if named and named.odds:
        _of_a_command(turn, named, roll)
    elif named is rolling.roll:
        _of_dice(turn, rest)
    elif named and named.wraps:
        raise Refusal(f"Put {named.name} first, and odds just before the roll or command.")
    elif word.isalpha() and not (looks_like_dice(word) or matches(word, saved_rolls(turn))):
        choices = listed(["dice such as 2d6", "a saved roll", *_with_odds(turn)], "or")
        raise Refusal(f"“{clipped(word)}” has no odds to give. Ask for those of {choices}.")
    else:
        _of_dice(turn, roll)


def _understood(turn: CoreTurn, named: Command, line: str) -> tuple[Command, dict[str, Any]]:
    """Someone with no character may ask too. Odds that depend on one then refuse by themselves."""
    in_season = allows(turn.sitting.system, turn.phase, named.name)
    if named.who is Who.CHARACTER and in_season and not (turn.characters or named.guard):
        return named, read_arguments(named.args, head(line)[1], turn)
    return dispatch.understand(line, turn)[:2]


def _of_a_command(turn: CoreTurn, named: Command, line: str) -> None:
    named, args = _understood(turn, named, line)
    outcome = named.odds
    if outcome is None:
        raise Refusal(f"That stands for {named.name}, which has no odds to give. Say more.")
    weights = labels(lambda throw: outcome(turn, throw, **args))
    numbers = {n: ways for label, ways in weights.items() if (n := whole_number(label)) is not None}
    turn.tell(Heading(f"Odds of {clipped(line)}"))
    if len(numbers) == len(weights):
        numbers = dict(sorted(numbers.items()))
        turn.tell(_summary(numbers), total_chart(numbers))
    else:
        turn.tell(label_chart(weights))
    turn.data["outcomes"] = _fractions(weights)


def _of_dice(turn: CoreTurn, text: str) -> None:
    values = Values(turn)
    dice, name = spelt_out(turn, text, values)
    found = totals.odds(dice, values.look_up(dice))
    turn.tell(Heading(f"Odds of {clipped(f'{name}: {dice}' if name else dice)}"))
    first, weights = found.each[0]
    alone = len(found.each) == 1 and first.repeats == 1
    for place, (expression, ways) in enumerate(found.each, 1):
        if not alone:
            title = expression.comment or f"Roll {place}"
            turn.tell(Aside([Styled(title if expression.repeats == 1 else f"{title}, each time")]))
        turn.tell(*_account(expression, ways, charted=len(found.each) <= _CHARTS))
    if not alone:
        turn.tell(Aside([Styled("In all")]), _summary(found.in_all))
    turn.tell(*map(_cut, found.cuts))
    turn.data["mean"] = _text(_mean(found.in_all))
    if alone and first.target is not None:
        turn.data["outcomes"] = _fractions(_against(weights, first.target))
    else:
        turn.data["outcomes"] = _fractions(found.in_all)
    if found.cuts:
        turn.data["cut"] = {cut.pool: cut.explosions for cut in found.cuts}


def _account(expression: Expression, weights: Weights, *, charted: bool) -> list[Block]:
    if expression.target is None:
        return [
            _summary(weights),
            *([total_chart(weights)] if charted and len(weights) > 1 else []),
        ]
    ways = _against(weights, expression.target)
    chance = Fraction(ways["success"], sum(ways.values()))
    exactly = f" ({chance.numerator} in {chance.denominator:,})" if _is_simple(chance) else ""
    line: list[Span] = [Styled(percent(chance)), f"{exactly} to roll {expression.target} or more."]
    if (tries := expression.repeats) > 1:
        once, always = percent(1 - (1 - chance) ** tries), percent(chance**tries)
        line.append(f" In {tries} tries: {once} at least once, {always} every time.")
    return [Aside(line), *([label_chart(ways)] if charted else []), _summary(weights)]


def _is_simple(chance: Fraction) -> bool:
    return 1 < chance.denominator < 1_000_000


def _against(weights: Weights, target: int) -> dict[str, int]:
    successes = sum(ways for total, ways in weights.items() if total >= target)
    return {"success": successes, "failure": sum(weights.values()) - successes}


def _mean(weights: Weights, power: int = 1) -> Fraction:
    return Fraction(sum(total**power * n for total, n in weights.items()), sum(weights.values()))


def _summary(weights: Weights) -> Aside:
    low, high = (decimal(Fraction(end)) for end in (min(weights), max(weights)))
    if low == high:
        return Aside(["Always ", Styled(low), "."])
    mean = _mean(weights)
    spread = Fraction(isqrt(int((_mean(weights, 2) - mean**2) * 1_000**2)), 1_000)
    return Aside(["Mean ", Styled(decimal(mean)), f" ± {decimal(spread)}, from {low} to {high}."])


def _cut(cut: Cut) -> Aside:
    where = f"{counted(cut.explosions, 'explosion')} {'a die' if cut.each_die else 'in all'}"
    rarity = f"under 1 in {NEGLIGIBLE.denominator:,}"
    note = f"{cut.pool} is cut after {where}. Longer runs, {rarity}, count as stopping there."
    return Aside([Styled(note, "soft")])


def _text(fraction: Fraction) -> str:
    return f"{fraction.numerator}/{fraction.denominator}"


def _fractions(weights: Mapping[Any, int]) -> dict[str, str]:
    whole = sum(weights.values())
    divisors = ((name, ways, gcd(ways, whole)) for name, ways in weights.items())
    return {str(name): f"{ways // by}/{whole // by}" for name, ways, by in divisors}
