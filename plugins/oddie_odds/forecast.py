"""`odds`, of a roll or of a command."""

from collections.abc import Mapping
from fractions import Fraction
from math import isqrt
from typing import Any

from oddie import (
    Aside,
    Block,
    CommandOdds,
    ExplosionCut,
    Fields,
    Heading,
    Refusal,
    RollOdds,
    Span,
    Styled,
    Turn,
    View,
    clipped,
    counted,
    limits,
    listed,
    matches,
    whole_number,
)
from oddie.formats import looks_like_dice
from oddie.parts import SavedRoll
from oddie_odds.chart import decimal, label_chart, percent, total_chart

_CHARTS = 3
"""If a line has more rolls than this, each gets a summary and no chart."""
_CUT_FOR_EACH_DIE = (
    "Each die of {pool} is followed for {explosions}. "
    "A longer run comes less than once in {rolls:,} rolls, and counts as stopping there."
)
_CUT_FOR_ALL = (
    "The dice of {pool} are followed for {explosions} in all. "
    "More come less than once in {rolls:,} rolls, and count as stopping there."
)

Weights = Mapping[int, int]


def tell_odds(turn: Turn[Any], line: str) -> None:
    word, rest = [*line.lstrip("/! ").split(maxsplit=1), "", ""][:2]
    named = turn.commands.get(word.lower())
    if named and named.has_odds:
        _of_a_command(turn, line)
    elif named and named.kind == "roll":
        _of_dice(turn, rest)
    elif named and any(each.kind == "command" for each in named.arguments):
        raise Refusal(f"Put {named.name} first, and odds just before the roll or command.")
    elif word.isalpha() and not (_has_dice(line) or _is_a_saved_roll(turn, word)):
        commands = dict.fromkeys(each.name for each in turn.commands.values() if each.has_odds)
        choices = listed(["dice such as 2d6", "a saved roll", *commands], "or")
        raise Refusal(f"“{clipped(word)}” has no odds. After odds, type {choices}.")
    else:
        _of_dice(turn, line)


def _has_dice(line: str) -> bool:
    return any(map(looks_like_dice, line[: limits.ROLL_CHARACTERS].split()))


def _is_a_saved_roll(view: View[Any], word: str) -> bool:
    return bool(matches(word, (each.name for each in view.parts(SavedRoll))))


def _of_a_command(turn: Turn[Any], line: str) -> None:
    weights = turn.odds(line)
    numbers = {n: ways for label, ways in weights.items() if (n := whole_number(label)) is not None}
    turn.tell(Heading(f"Odds of {clipped(line)}"))
    if len(numbers) == len(weights):
        numbers = dict(sorted(numbers.items()))
        turn.tell(_summary(numbers), total_chart(numbers))
    else:
        turn.tell(label_chart(weights))
    turn.data["outcomes"] = _fractions(weights)
    if isinstance(weights, CommandOdds) and weights.also:
        also = {name: Fraction(n, sum(weights.values())) for name, n in weights.also.items()}
        turn.tell(Fields({name.capitalize(): percent(chance) for name, chance in also.items()}))
        turn.data["also"] = {name: _text(chance) for name, chance in also.items()}


def _of_dice(turn: Turn[Any], text: str) -> None:
    found = turn.dice_odds(text)
    title = f"{found.name}: {found.dice}" if found.name else found.dice
    turn.tell(Heading(f"Odds of {clipped(title)}"))
    first = found.rolls[0]
    alone = len(found.rolls) == 1 and first.repeats == 1
    for number, roll in enumerate(found.rolls, 1):
        if not alone:
            title = roll.comment or f"Roll {number}"
            turn.tell(Aside([Styled(title if roll.repeats == 1 else f"{title}, each time")]))
        turn.tell(*_described(roll, charted=len(found.rolls) <= _CHARTS))
    if not alone and found.adds_up:
        turn.tell(Aside([Styled("In all")]), _summary(found.weights))
    turn.tell(*(Aside([Styled(note, "soft")]) for note in (*found.notes, *map(_cut, found.cuts))))
    turn.data["mean"] = _text(_mean(found.weights))
    if alone and first.target is not None:
        turn.data["outcomes"] = _fractions(_against(first))
    else:
        turn.data["outcomes"] = _fractions(found.weights)
    if found.cuts:
        turn.data["cut"] = {cut.pool: cut.explosions for cut in found.cuts}


def _described(roll: RollOdds, *, charted: bool) -> list[Block]:
    weights = roll.weights
    if roll.target is None:
        return [
            _summary(weights),
            *([total_chart(weights)] if charted and len(weights) > 1 else []),
        ]
    chance = Fraction(roll.successes, sum(weights.values()))
    figure = percent(chance)
    if _is_simple(chance):
        figure = f"{figure} ({chance.numerator:,} in {chance.denominator:,})"
    line: list[Span] = [f"The chance to roll {roll.goal} is ", Styled(figure), "."]
    if (tries := roll.repeats) > 1:
        once, always = percent(1 - (1 - chance) ** tries), percent(chance**tries)
        line.append(f" In {tries} tries, it is {once} at least once, {always} every time.")
    return [Aside(line), *([label_chart(_against(roll))] if charted else []), _summary(weights)]


def _is_simple(chance: Fraction) -> bool:
    return 1 < chance.denominator < 1_000_000


def _against(roll: RollOdds) -> dict[str, int]:
    return {"success": roll.successes, "failure": sum(roll.weights.values()) - roll.successes}


def _mean(weights: Weights, power: int = 1) -> Fraction:
    return Fraction(sum(total**power * n for total, n in weights.items()), sum(weights.values()))


def _summary(weights: Weights) -> Aside:
    low, high = (decimal(Fraction(end)) for end in (min(weights), max(weights)))
    if low == high:
        return Aside(["Always ", Styled(low), "."])
    mean = _mean(weights)
    spread = Fraction(isqrt(int((_mean(weights, 2) - mean**2) * 1_000**2)), 1_000)
    return Aside(["Mean ", Styled(decimal(mean)), f" ± {decimal(spread)}, from {low} to {high}."])


def _cut(cut: ExplosionCut) -> str:
    sentences = _CUT_FOR_EACH_DIE if cut.each_die else _CUT_FOR_ALL
    explosions = counted(cut.explosions, "explosion")
    return sentences.format(pool=cut.pool, explosions=explosions, rolls=cut.rarer_than)


def _text(fraction: Fraction) -> str:
    return f"{fraction.numerator}/{fraction.denominator}"


def _fractions(weights: Mapping[Any, int]) -> dict[str, str]:
    whole = sum(weights.values())
    return {str(name): _text(Fraction(ways, whole)) for name, ways in weights.items()}
