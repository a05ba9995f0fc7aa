"""The syntax tree of a roll."""

import operator
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_READINGS = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "{}"}


class Test(Struct, frozen=True):
    """A condition on one face, such as `>=5`."""

    comparison: str
    number: int

    def passes(self, face: int) -> bool:
        return _COMPARISONS[self.comparison](face, self.number)

    def reading(self) -> str:
        """The condition in words, such as `5 or more`."""
        return _READINGS[self.comparison].format(self.number)


class Keep(Struct, frozen=True):
    """Keep highest, lowest or middle, or drop highest or lowest."""

    which: Literal["kh", "kl", "km", "dh", "dl"]
    count: int

    def of(self, size: int) -> slice:
        """The part kept of `size` values in rising order. `km` takes the lower of two middles."""
        spare = size - self.count
        return {
            "kh": slice(spare, size),
            "kl": slice(0, self.count),
            "km": slice(spare // 2, spare // 2 + self.count),
            "dh": slice(0, spare),
            "dl": slice(self.count, size),
        }[self.which]


class Pool(Struct):
    """Dice of one kind. The modifiers act in the order of these fields, whatever was typed."""

    text: str
    count: int
    sides: int
    digits: int = 1
    """2 for d66 and 3 for d666, whose `sides` is 6."""
    fate: bool = False
    reroll: Test | None = None
    reroll_once: bool = False
    explode: Test | None = None
    least: int | None = None
    """A lower face counts as this."""
    most: int | None = None
    """A higher face counts as this."""
    keeps: tuple[Keep, ...] = ()
    tally: Test | None = None
    """If set, the total is the number of dice that pass this, instead of their sum."""

    @property
    def faces(self) -> range:
        """The faces of one die."""
        return range(-1, 2) if self.fate else range(1, self.sides + 1)


class Group(Struct):
    """`{1d8,1d6}kh1`: whole expressions, treated like the dice of a pool."""

    members: "tuple[Node, ...]"
    text: str = ""
    """The modifiers, as typed."""
    keeps: tuple[Keep, ...] = ()
    tally: Test | None = None


class Variable(Struct, frozen=True):
    """`@name`."""

    name: str


class Negated(Struct, frozen=True):
    inner: "Node"


class Bracketed(Struct, frozen=True):
    inner: "Node"


class Labelled(Struct, frozen=True):
    """`2d6 [fire]`."""

    inner: "Node"
    label: str


class Chain(Struct, frozen=True):
    """Operations of one precedence, left to right. Being flat, a long sum needs no deep stack."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"


Node = int | Pool | Group | Variable | Negated | Bracketed | Labelled | Chain

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Expression(Struct, frozen=True):
    """One of the rolls between semicolons."""

    node: Node
    repeats: int = 1
    target: int | None = None
    comment: str = ""
