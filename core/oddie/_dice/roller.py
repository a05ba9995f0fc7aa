"""Rolls what the parser read, and keeps every die in order for the reply."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from oddie import limits
from oddie._dice.command_dice import CommandDice, Hand
from oddie._dice.parser import parse, too_many_dice
from oddie._dice.tree import (
    OPERATIONS,
    Bracketed,
    Chain,
    Expression,
    Group,
    Keep,
    Labelled,
    Negated,
    Node,
    Pool,
    Test,
    Variable,
)
from oddie._errors import Refusal
from oddie._messages.blocks import Die, Roll, Span

Values = Callable[[str], int]
"""Gives the number behind an `@name`, or refuses."""

_FACE = attrgetter("face")
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}


class Rolled(Struct, frozen=True):
    """The outcome of one expression. `success` is None unless it had a `vs`."""

    total: int
    success: bool | None
    shown: Roll


def no_values(name: str) -> int:
    raise Refusal(f"@{name} has no value here. Write the number instead.")


def roll(
    text: str,
    command_dice: CommandDice,
    why: str = "",
    hand: Hand = "player",
    values: Values = no_values,
) -> list[Rolled]:
    roller = _Roller(command_dice, why, hand, values)
    expressions = parse(text)
    if len(expressions) == expressions[0].repeats == 1:
        return [roller.expression(expressions[0])]
    return [roller.expression(each) for each in expressions for _ in range(each.repeats)]


class _Roller:
    def __init__(self, command_dice: CommandDice, why: str, hand: Hand, values: Values) -> None:
        self._command_dice = command_dice
        self._why = why
        self._hand: Hand = hand
        self._values = values
        self._thrown = 0
        self._spans: list[Span] = []

    def expression(self, expression: Expression) -> Rolled:
        spans = self._spans = []
        total = self._total(expression.node)
        if expression.target is None:
            return Rolled(total, None, Roll(expression.comment, spans, str(total)))
        success = total >= expression.target
        result = f"{total} vs {expression.target}: {'success' if success else 'failure'}"
        shown = Roll(expression.comment, spans, result, "good" if success else "bad")
        return Rolled(total, success, shown)

    def _total(self, node: Node) -> int:
        # The commonest nodes are told by their type alone, which is much quicker than a match.
        if type(node) is Pool:
            return self._pool(node)
        if type(node) is Chain:
            return self._chain(node)
        show = self._spans.append
        match node:
            case int():
                total = node
                show(str(node))
            case Group():
                total = self._group(node)
            case Variable():
                total = self._values(node.name)
                show(f"{node.name} ({total})")
            case Negated():
                show("−")
                total = -self._total(node.inner)
            case Bracketed():
                show("(")
                total = self._total(node.inner)
                show(")")
            case Labelled():
                total = self._total(node.inner)
                show(f" {node.label}")
        return total

    def _chain(self, chain: Chain) -> int:
        total = self._total(chain.first)
        for sign, node in chain.rest:
            self._spans.append(_SIGNS[sign])
            operand = self._total(node)
            if sign == "/" and operand == 0:
                raise Refusal("That came to a division by 0. Divide by something that cannot be 0.")
            total = OPERATIONS[sign](total, operand)
        return total

    def _group(self, group: Group) -> int:
        outer, totals, members = self._spans, [], []
        for member in group.members:
            self._spans = []
            totals.append(self._total(member))
            members.append(self._spans)
        self._spans = outer
        kept = _kept(totals, range(len(totals)), group.keeps)
        for index, spans in enumerate(members):
            outer.append(", " if index else "{")
            outer.extend(spans if index in kept else map(_struck, spans))
        outer.append("}" + group.text)
        return self._sum([totals[index] for index in kept], group.tally)

    def _pool(self, pool: Pool) -> int:
        dice = self._throw(pool, pool.count * pool.digits)
        if pool.digits > 1:
            return self._digits(pool, dice)
        if pool.reroll:
            self._reroll(pool, dice, pool.reroll)
        if pool.explode:
            self._explode(pool, dice, pool.explode)
        values = list(map(_FACE, dice))
        if pool.least is not None or pool.most is not None:
            _clamp(pool, dice, values)
        if pool.keeps or pool.reroll:
            standing = [index for index, die in enumerate(dice) if not die.dropped]
            kept = _kept(values, standing, pool.keeps)
            dice = [
                die if at in kept else replace(die, dropped=True) for at, die in enumerate(dice)
            ]
            values = [values[index] for index in kept]
        spans: list[Span] = [", "] * (2 * len(dice) - 1)
        spans[::2] = dice
        self._spans += (f"{pool.text} [", *spans, "]")
        return self._sum(values, pool.tally)

    def _digits(self, pool: Pool, dice: list[Die]) -> int:
        numbers = [dice[at : at + pool.digits] for at in range(0, len(dice), pool.digits)]
        values = [int("".join(str(die.face) for die in number)) for number in numbers]
        kept = _kept(values, range(len(values)), pool.keeps)
        for index, number in enumerate(numbers):
            self._spans.append(", " if index else f"{pool.text} [")
            self._spans.extend(number if index in kept else map(_struck, number))
        self._spans.append("]")
        return self._sum([values[index] for index in kept], pool.tally)

    def _reroll(self, pool: Pool, dice: list[Die], test: Test) -> None:
        start = 0
        while again := [at for at in range(start, len(dice)) if test.passes(dice[at].face)]:
            start = len(dice)
            for at in again:
                dice[at] = replace(dice[at], dropped=True, mark="↻")
            dice += self._throw(pool, len(again))
            if pool.reroll_once:
                break

    def _explode(self, pool: Pool, dice: list[Die], test: Test) -> None:
        for at, die in enumerate(dice):
            if test.passes(die.face) and not die.dropped:
                dice[at] = replace(die, mark="!")
                dice.extend(self._throw(pool, 1))

    def _throw(self, pool: Pool, count: int) -> list[Die]:
        self._thrown += count
        if self._thrown > limits.ROLL_DICE:
            raise too_many_dice()
        return self._command_dice.throw(count, pool.sides, self._why, self._hand, fate=pool.fate)

    def _sum(self, values: list[int], tally: Test | None) -> int:
        if tally is None:
            return sum(values)
        self._spans.append(f" counting each {tally.reading()}")
        return sum(map(tally.passes, values))


def _kept(values: Sequence[int], indices: Sequence[int], keeps: Sequence[Keep]) -> set[int]:
    rising = sorted(indices, key=values.__getitem__)
    for keep in keeps:
        rising = rising[keep.of(len(rising))]
    return set(rising)


def _clamp(pool: Pool, dice: list[Die], values: list[int]) -> None:
    for at, die in enumerate(dice):
        if pool.least is not None:
            values[at] = max(values[at], pool.least)
        if pool.most is not None:
            values[at] = min(values[at], pool.most)
        if values[at] != die.face and not die.dropped:
            dice[at] = replace(die, mark=f"{die.mark}→{values[at]}")


def _struck(span: Span) -> Span:
    return replace(span, dropped=True) if isinstance(span, Die) else span
