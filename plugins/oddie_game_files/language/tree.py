"""An expression, as a tree that can work itself out."""

import operator
from collections.abc import Callable, Iterator
from itertools import repeat

from msgspec import Struct

from oddie_game_files import limits
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.functions import FUNCTIONS, checked_dice
from oddie_game_files.language.meanings import (
    COMPARISONS,
    bounded,
    compare,
    content,
    holds,
    members,
    number,
    signed,
    text,
    thrown,
)
from oddie_game_files.language.values import FATE, Dice, Faces, FieldOf, Several, Value, World

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}


class Node(Struct, frozen=True):
    def value(self, world: World) -> Value:
        raise NotImplementedError

    def walk(self) -> "Iterator[Node]":
        """Itself, and all that is inside it."""
        waiting: list[object] = [self]
        while waiting:
            each = waiting.pop()
            if isinstance(each, Node):
                yield each
                waiting += (getattr(each, name) for name in each.__struct_fields__)
            elif isinstance(each, tuple):
                waiting += each


class Constant(Node, frozen=True):
    constant: int | str

    def value(self, world: World) -> Value:
        return self.constant


class Name(Node, frozen=True):
    name: str

    def value(self, world: World) -> Value:
        return world.look_up(self.name)


class Attribute(Node, frozen=True):
    of: Node
    name: str

    def value(self, world: World) -> Value:
        return world.attribute(self.of.value(world), self.name)


class SomeDice(Node, frozen=True):
    count: Node
    sides: Node | None
    """None for Fate dice."""

    def value(self, world: World) -> Value:
        count, sides = number(self.count.value(world), world), FATE
        if self.sides:
            size = content(self.sides.value(world), world)
            sides = size.sides if isinstance(size, Dice) else number(size, world)
            if not 1 <= sides <= limits.SIDES:
                raise Misuse(f"a die has from 1 to {limits.SIDES:,} sides, and not {sides}.")
        return checked_dice(Dice(((count, sides),) if count > 0 else ()))


class Arithmetic(Node, frozen=True):
    """Signs of one rank in a row. They are not nested, so a long sum is no deep tree."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    def value(self, world: World) -> Value:
        total = number(self.first.value(world), world)
        for sign, node in self.rest:
            other = number(node.value(world), world)
            if other == 0 and sign in "/%":
                raise Misuse("it divides by 0. Divide by max(1, …) instead.")
            total = bounded(_ARITHMETIC[sign](total, other))
        return total


class Comparison(Node, frozen=True):
    sign: str
    left: Node
    right: Node

    def value(self, world: World) -> Value:
        left, right = self.left.value(world), self.right.value(world)
        if self.sign == "in":
            return int(any(compare("=", each, left, world) for each in members(right, world)))
        return int(compare(self.sign, left, right, world))


class CountOf(Node, frozen=True):
    """`count(dice >= 5)`, the one place where a comparison is of each die and not of their sum."""

    test: Comparison

    def value(self, world: World) -> Value:
        sign, counted = self.test.sign, thrown(self.test.left.value(world), world)
        other = self.test.right.value(world)
        if not (isinstance(other, Dice) and _are_dice(counted, world)):
            other = thrown(other, world)
        if isinstance(counted, Faces) and isinstance(other, int):  # The odds do this very often.
            return sum(map(COMPARISONS[sign], counted.faces, repeat(other)))
        return sum(compare(sign, each, other, world) for each in members(counted, world))


def _are_dice(value: Value, world: World) -> bool:
    """Whether it is a group of dice, which are compared by size."""
    items = value.items if isinstance(value, Several) else (None,)
    return all(isinstance(content(each, world), Dice) for each in items)


class Not(Node, frozen=True):
    of: Node

    def value(self, world: World) -> Value:
        return int(not holds(self.of.value(world), world))


class Logic(Node, frozen=True):
    needs_all: bool
    parts: tuple[Node, ...]

    def value(self, world: World) -> Value:
        for each in self.parts:
            if holds(each.value(world), world) != self.needs_all:
                return int(not self.needs_all)
        return int(self.needs_all)


class Either(Node, frozen=True):
    condition: Node
    then: Node
    otherwise: Node

    def value(self, world: World) -> Value:
        chosen = self.then if holds(self.condition.value(world), world) else self.otherwise
        return chosen.value(world)


class Call(Node, frozen=True):
    function: str
    arguments: tuple[Node, ...]

    def value(self, world: World) -> Value:
        values = [each.value(world) for each in self.arguments]
        return FUNCTIONS[self.function].apply(values, world)


class Blank(Node, frozen=True):
    """`{expression}` in a text."""

    of: Node
    signed: bool = False

    def value(self, world: World) -> Value:
        return self.written(self.of.value(world), world)

    def written(self, value: Value, world: World) -> str:
        if self.signed:
            return signed(number(value, world))
        # `{hp}` means what the field holds, but `{stat}` which field an argument has named.
        named = self.of.name if isinstance(self.of, Name | Attribute) else None
        if isinstance(value, FieldOf) and named in (value.field, None):
            value = world.read(value)
        return text(value, world)


class TableRoll(Node, frozen=True):
    """`[[omens]]` or `[[2d6]]` in a text."""

    reference: str

    def value(self, world: World) -> Value:
        return world.roll_text(self.reference)


class Text(Node, frozen=True):
    pieces: tuple[str | Blank | TableRoll, ...]

    def value(self, world: World) -> Value:
        whole = "".join(e if isinstance(e, str) else str(e.value(world)) for e in self.pieces)
        if len(whole) > limits.TEXT_CHARACTERS:
            raise Misuse(f"a text has grown past {limits.TEXT_CHARACTERS:,} characters.")
        world.charge(len(whole) // 20)
        return whole
