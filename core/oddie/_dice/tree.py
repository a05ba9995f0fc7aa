"""The syntax tree of a roll."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from math import ceil, floor
from typing import Any, Literal

from msgspec import Struct

_COMPARISONS: dict[str, Callable[[Any, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_MIRRORED = {">=": "<=", "<=": ">=", ">": "<", "<": ">", "=": "="}
READINGS = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "{}"}


class Test(Struct, frozen=True):
    """A condition on one number, such as `>=5`."""

    comparison: str
    number: int
    name: str = ""
    """The `@name` that gives the number, once the roll is made."""

    def passes(self, face: int) -> bool:
        return _COMPARISONS[self.comparison](face, self.number)

    def checker(self) -> Callable[[int], bool]:
        """As `passes`, but quicker over many dice."""
        return partial(_COMPARISONS[_MIRRORED[self.comparison]], self.number)

    def reading(self) -> str:
        """The condition in words, such as `5 or more`."""
        return READINGS[self.comparison].format(self.number)


class Tally(Struct, frozen=True):
    """Dice are counted and not added: one for each success, less one for each failure."""

    success: Test
    failure: Test | None = None

    def score(self, face: int) -> int:
        return self.success.passes(face) - bool(self.failure and self.failure.passes(face))


class Keep(Struct, frozen=True):
    """Keep highest, lowest or middle, or drop highest or lowest."""

    which: Literal["kh", "kl", "km", "dh", "dl"]
    count: int

    def of(self, size: int) -> slice:
        """The part kept of `size` values in rising order. `km` takes the lower of two middles."""
        count = min(self.count, size)
        spare = size - count
        match self.which:
            case "kh":
                return slice(spare, size)
            case "kl":
                return slice(0, count)
            case "km":
                return slice(spare // 2, spare // 2 + count)
            case "dh":
                return slice(0, spare)
            case "dl":
                return slice(count, size)


class Explosion(Struct, frozen=True):
    """Which faces bring another die, and how that die counts."""

    test: Test | None
    """None for the highest face."""
    once: bool = False
    """The added die does not explode."""
    compounds: bool = False
    """The added die joins the one that brought it, and they are kept or counted as one."""
    penetrates: bool = False
    """The added die counts one less."""


class Pool(Struct):
    """Dice of one kind. The modifiers act in the order of these fields, whatever was typed."""

    die: str
    """As the reply shows it, such as `4d6`."""
    count: int
    sides: int
    digits: int = 1
    """2 for d66 and 3 for d666, whose `sides` is 6."""
    fate: bool = False
    reroll: Test | None = None
    reroll_once: bool = False
    explosion: Explosion | None = None
    least: int | None = None
    """A lower face counts as this."""
    most: int | None = None
    """A higher face counts as this."""
    keeps: tuple[Keep, ...] = ()
    tally: Tally | None = None
    modifiers: str = ""
    """As the reply shows them, such as `kh3`."""
    count_from: "Node | None" = None
    """What gives the count, as in `(@prowl)d6`. Until then, `count` is the most that it may be."""
    sides_from: "Node | None" = None
    """Likewise for the sides."""

    @property
    def text(self) -> str:
        return self.die + self.modifiers

    @property
    def faces(self) -> range:
        """The faces of one die."""
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    @property
    def exploding(self) -> Test | None:
        """The faces that explode."""
        if self.explosion is None:
            return None
        return self.explosion.test or Test("=", 1 if self.fate else self.sides)

    def clamped(self, face: int) -> int:
        """What a face counts as, given `least` and `most`."""
        value = face if self.least is None else max(face, self.least)
        return value if self.most is None else min(value, self.most)


class Group(Struct):
    """`{1d8,1d6}kh1`: whole expressions, treated like the dice of a pool."""

    members: "tuple[Node, ...]"
    modifiers: str = ""
    keeps: tuple[Keep, ...] = ()
    tally: Tally | None = None
    pools: tuple[Pool, ...] = ()
    """For `{4d6+3d8}kh1`: the pools of its one member, whose dice stand in for members."""


class Variable(Struct, frozen=True):
    """`@name`."""

    name: str


class Decimal(Struct, frozen=True):
    """`1.5`, inside a function that rounds."""

    text: str


class Negated(Struct, frozen=True):
    inner: "Node"


class Bracketed(Struct, frozen=True):
    inner: "Node"


class Labelled(Struct, frozen=True):
    """`2d6 [fire]`."""

    inner: "Node"
    label: str


class Call(Struct, frozen=True):
    """`floor(d6/2)`, or `max(d6, d8)`."""

    name: str
    arguments: "tuple[Node, ...]"


class Chain(Struct, frozen=True):
    """Operations of one precedence, left to right. Being flat, a long sum needs no deep stack."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"


Node = int | Pool | Group | Variable | Decimal | Negated | Bracketed | Labelled | Call | Chain


def fraction(top: int | str, bottom: int | None = None) -> Any:
    """An exact quotient or decimal. It stands in for an `int` until a function rounds it."""
    from fractions import Fraction  # Slow to import, and seldom needed.

    return Fraction(top) / (bottom or 1)


def _half_up(number: Any) -> int:
    return int((2 * number + 1) // 2)


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "exact /": fraction,
    "min": min,
    "max": max,
}
DIVISIONS = ("/", "exact /")
ROUNDINGS: dict[str, Callable[[Any], int]] = {"floor": floor, "ceil": ceil, "round": _half_up}
FUNCTIONS: dict[str, Callable[[Any], int]] = {**ROUNDINGS, "abs": abs}
"""Those of one argument."""


class Target(Struct, frozen=True):
    """What a total is compared with. It holds no dice."""

    comparison: str
    value: Node


class Expression(Struct, frozen=True):
    """One of the rolls between semicolons."""

    node: Node
    repeats: int = 1
    target: Target | None = None
    comment: str = ""
    heading: str = ""
    """On the last of several rolls, a `#` comment that is about them all."""
    notes: tuple[str, ...] = ()
    """Sentences that spell out a reading on which tools disagree."""


def within(node: Node | None) -> Iterator[Node]:
    """A node, and all that are inside it."""
    if node is None:
        return
    yield node
    children: tuple[Node | None, ...] = ()
    match node:
        case Negated() | Bracketed() | Labelled():
            children = (node.inner,)
        case Group():
            children = node.members
        case Call():
            children = node.arguments
        case Chain():
            children = (node.first, *(term for _, term in node.rest))
        case Pool():
            name = node.tally and node.tally.success.name
            children = (node.count_from, node.sides_from, Variable(name) if name else None)
    for child in children:
        yield from within(child)
