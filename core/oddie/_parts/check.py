"""Dice read as a named outcome. One definition gives the reply, the `data` and the odds."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate, chain, combinations_with_replacement, pairwise, product
from math import comb, factorial, prod
from typing import Any, TypeVar

from msgspec import Struct

from oddie._declarations.rolls import CommandOdds
from oddie._declarations.turn import Turn
from oddie._dice.command_dice import Hand
from oddie._messages.blocks import Die, Roll, Span

T = TypeVar("T")


class Outcome(Struct, frozen=True):
    """What some faces come to."""

    name: str
    """Its label in `odds`, such as `success`."""
    good: bool | None = None
    """Whether the reply shows it as good news or bad; None for neither."""
    text: str | None = None
    """What the reply calls it, if not `name`."""
    data: Mapping[str, Any] = {}
    """What it adds to the command's `data`."""
    also: Sequence[str] = ()
    """What else it brings, such as `twist`. `odds` gives the chance of each apart."""


class Pool(Struct, frozen=True):
    """Some like dice of a `Check`, whose order does not matter."""

    count: int
    """How many there are."""
    sides: int
    """How many sides each has. A Fate die has 3."""
    fate: bool = False
    """Whether they are Fate dice, whose faces are -1, 0 and 1."""
    counts_as: Callable[[int], int] = int
    """What each face counts as. The fewer numbers that leaves, the quicker the odds."""

    @property
    def notation(self) -> str:
        """`d20`, `2d6` or `4dF`."""
        return f"{self.count if self.count != 1 else ''}d{'F' if self.fate else self.sides}"

    def shown(self, dice: Sequence[Span]) -> list[Span]:
        """Its dice, as in `2d6 [3, 5]`."""
        return [f"{self.notation} [", *[span for die in dice for span in (", ", die)][1:], "]"]

    def _numbers(self) -> Counter[int]:
        """What a die can count as, each with the faces that give it."""
        return Counter(map(self.counts_as, range(-1, 2) if self.fate else range(1, self.sides + 1)))

    def _combinations(self) -> int:
        return comb(self.count + len(self._numbers()) - 1, self.count)

    def _throws(self) -> Iterator[tuple[Sequence[int], int]]:
        alike = self._numbers()
        for throw in combinations_with_replacement(sorted(alike), self.count):
            counts = Counter(throw)
            orders = factorial(self.count) // prod(map(factorial, counts.values()))
            yield throw, orders * prod(alike[number] ** times for number, times in counts.items())


@dataclass(frozen=True, eq=False, repr=False)
class Check:
    """Dice read as a named outcome.

    Write a function of the view and a command's arguments that gives one. Pass that function to
    `command` as `check`, for the odds, and call `roll` on its result in the handler.
    """

    label: str
    """What the reply calls the roll."""
    count: int
    """How many dice it throws."""
    sides: int
    """How many sides each has."""
    read: Callable[[Sequence[int]], Outcome]
    """Reads the faces, in the order thrown. It must not roll or change anything."""
    _: KW_ONLY
    why: str = ""
    """Ends the question "Roll a d20 for …" when real dice are asked for."""
    hand: Hand = "player"
    """Who throws the dice."""
    pool: Callable[[int], int] | None = None
    """For a pool, whose order does not matter: what each face counts as, or `int` for itself.

    `read` then gets those numbers in rising order. This makes the odds of 20 dice quick.
    """
    shown: Callable[[Sequence[Span]], Sequence[Span]] | None = None
    """Sets out the dice in the reply. Without it, they look like `2d6 [3, 5]`."""
    more: Sequence[Pool] = ()
    """Dice of other kinds, thrown after the `count`, which may be 0. `read` gets them last."""

    def roll(self, turn: Turn[Any]) -> Outcome:
        """Throws the dice, and reports them."""
        return self.report(turn, self.throw(turn))

    def throw(self, turn: Turn[Any]) -> list[Die]:
        """Throws the dice, and tells nothing. Keep them in the state to revise the result later."""
        thrown = (
            turn.rolls(p.count, p.sides, self.why, self.hand, fate=p.fate) for p in self._pools
        )
        return list(chain.from_iterable(thrown))

    def outcome(self, dice: Sequence[Die]) -> Outcome:
        """What these dice come to."""
        first, *more = self._parted([die.face for die in dice])
        faces = sorted(map(self.pool, first)) if self.pool else list(first)
        for pool, each in zip(self.more, more, strict=True):
            faces += sorted(map(pool.counts_as, each))
        return self.read(faces)

    def report(
        self, turn: Turn[Any], dice: Sequence[Die], outcome: Outcome | None = None
    ) -> Outcome:
        """Tells the dice and their outcome, or a given one, and adds its `data` to the turn's."""
        return self._tell(turn, dice, outcome or self.outcome(dice))

    def revise(
        self, turn: Turn[Any], dice: Sequence[Die], outcome: Outcome | None = None
    ) -> Outcome:
        """Reports earlier dice again, as this check reads them or with a given outcome."""
        # As plain numbers, or `stats` would count them twice.
        return self._tell(turn, [str(die.face) for die in dice], outcome or self.outcome(dice))

    def odds(self) -> dict[str, int]:
        """Each outcome's name, with the number of ways to roll it."""
        weights: Counter[str] = Counter()
        also: Counter[str] = Counter()
        for faces, ways in self._every_throw():
            outcome = self.read(faces)
            weights[outcome.name] += ways
            for name in outcome.also:
                also[name] += ways
        return CommandOdds(weights, also)

    def _every_throw(self) -> Iterator[tuple[Sequence[int], int]]:
        from oddie._dice.odds.labels import check_combinations

        # Dice whose order matters are so many pools of one.
        pools = self._pools if self.pool else [*[Pool(1, self.sides)] * self.count, *self.more]
        check_combinations(prod(pool._combinations() for pool in pools))
        for throws in product(*(pool._throws() for pool in pools)):
            yield tuple(face for faces, _ in throws for face in faces), prod(w for _, w in throws)

    @property
    def _pools(self) -> list[Pool]:
        return [Pool(self.count, self.sides, counts_as=self.pool or int), *self.more]

    def _parted(self, dice: Sequence[T]) -> list[Sequence[T]]:
        """The dice of each pool."""
        ends = list(accumulate((pool.count for pool in self.more), initial=self.count))
        return [dice[start:end] for start, end in pairwise([0, *ends[:-1], len(dice)])]

    def _tell(self, turn: Turn[Any], dice: Sequence[Span], outcome: Outcome) -> Outcome:
        spans = (self.shown or self._bracketed)(dice)
        text = outcome.name if outcome.text is None else outcome.text
        if outcome.good is None:
            turn.tell(Roll(self.label, spans, text))
        else:
            turn.tell(Roll(self.label, spans, text, "good" if outcome.good else "bad"))
        turn.data |= outcome.data
        return outcome

    def _bracketed(self, dice: Sequence[Span]) -> list[Span]:
        pools = zip(self._pools, self._parted(dice), strict=True)
        return [span for pool, own in pools if own for span in (" ", *pool.shown(own))][1:]
