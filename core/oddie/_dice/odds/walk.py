"""What each part of the notation does to a distribution. It mirrors the roller, rule for rule."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from math import comb, lcm
from typing import Generic

from msgspec import Struct

from oddie import limits
from oddie._dice.odds.distributions import D, Distributions, too_costly
from oddie._dice.tree import (
    Bracketed,
    Chain,
    Group,
    Keep,
    Labelled,
    Negated,
    Node,
    Pool,
    Test,
    Variable,
)

NEGLIGIBLE = Fraction(1, 1_000_000)
"""A pool's explosions are followed until anything longer is rarer than this."""

Weights = dict[int, int]
"""Each face, and how many ways there are to get it."""


class Cut(Struct, frozen=True):
    """How many of a pool's explosions were followed. Longer runs count as stopping there."""

    pool: str
    explosions: int
    each_die: bool


class Walk(Generic[D]):
    """Walks a roll's tree, and builds the distribution of each node from those of its children."""

    def __init__(self, distributions: Distributions[D], values: Mapping[str, int]) -> None:
        self._distributions = distributions
        self._values = values
        self.cuts: list[Cut] = []

    def total(self, node: Node) -> D:
        match node:
            case int():
                return self._distributions.die({node: 1})
            case Variable():
                return self.total(self._values[node.name])
            case Negated():
                return self._distributions.combine("-", self.total(0), self.total(node.inner))
            case Bracketed() | Labelled():
                return self.total(node.inner)
            case Chain():
                total = self.total(node.first)
                for sign, term in node.rest:
                    total = self._distributions.combine(sign, total, self.total(term))
                return total
            case Group():
                # Identical members count as one kind of die, which is far less work to rank.
                kinds = {repr(member): member for member in node.members}
                counts = Counter(map(repr, node.members))
                members = [(self.total(kinds[kind]), count) for kind, count in counts.items()]
                return self._keep(members, node.keeps, node.tally)
            case Pool():
                return self._pool(node)

    def sum(self, dice: Iterable[tuple[D, int]]) -> D:
        """The sum of the dice, given as each kind of die with the number of them."""
        return reduce(self._add, (self._times(*each) for each in dice))

    def _add(self, left: D, right: D) -> D:
        return self._distributions.combine("+", left, right)

    def _times(self, die: D, count: int) -> D:
        if count == 1:
            return die
        half = self._times(die, count // 2)
        double = self._add(half, half)
        return self._add(double, die) if count % 2 else double

    def _keep(self, dice: Sequence[tuple[D, int]], keeps: Sequence[Keep], tally: Test | None) -> D:
        ranks = every = range(sum(count for _, count in dice))
        for keep in keeps:
            ranks = ranks[keep.of(len(ranks))]
        if ranks != every:
            return self._distributions.kept(dice, ranks, tally)
        return self.sum((self._distributions.passing(d, tally) if tally else d, n) for d, n in dice)

    def _pool(self, pool: Pool) -> D:
        if pool.sides > limits.ODDS_SIDES:
            raise too_costly(
                f"The exact odds of that would list more than {limits.ODDS_SIDES:,} sides of a die."
            )
        plain = _faces(pool)
        first = _rerolled(pool, plain)
        if not (pool.explode and any(map(pool.explode.passes, first))):
            die = self._die(pool, first, scored=not pool.keeps)
            return self._keep([(die, pool.count)], pool.keeps, pool.tally if pool.keeps else None)
        own, extra = _Split.of(first, pool.explode), _Split.of(plain, pool.explode)
        if pool.keeps:
            return self._explode_and_keep(pool, own, extra)
        return self._times(self._exploding_die(pool, own, extra), pool.count)

    def _die(self, pool: Pool, faces: Weights, *, scored: bool) -> D:
        """One die after any clamp; and if `scored`, after any tally too."""
        values: Counter[int] = Counter()
        for face, weight in faces.items():
            value = face if pool.least is None else max(face, pool.least)
            value = value if pool.most is None else min(value, pool.most)
            values[int(pool.tally.passes(value)) if scored and pool.tally else value] += weight
        return self._distributions.die(values)

    def _exploding_die(self, pool: Pool, own: "_Split", extra: "_Split") -> D:
        """One of the pool's dice, added to all the dice that its explosions bring."""
        depth, beyond = 1, pool.count * own.chance * extra.chance
        while beyond >= NEGLIGIBLE:
            depth, beyond = _one_more(depth), beyond * extra.chance
        self.cuts.append(Cut(pool.text, depth, each_die=True))
        run = self._die(pool, extra.stops | extra.explodes, scored=True)
        for split in [*[extra] * (depth - 1), own]:
            longer = self._add(self._die(pool, split.explodes, scored=True), run)
            cases = [(longer, sum(split.explodes.values()))]
            if split.stops:
                cases.append((self._die(pool, split.stops, scored=True), sum(split.stops.values())))
            run = self._distributions.mixture(cases)
        return run

    def _explode_and_keep(self, pool: Pool, own: "_Split", extra: "_Split") -> D:
        """An explosion adds a die to keep or drop, so each size of pool is a case of its own."""
        faces = (own.stops, own.explodes, extra.stops, extra.explodes)
        kinds = [self._die(pool, each, scored=False) if each else None for each in faces]
        cases: list[D] = []
        chances: list[Fraction] = []
        explosions, left = 0, Fraction(1)
        while True:
            for counts, chance in _pools(pool.count, explosions, own, extra):
                dice = [(d, n) for d, n in zip(kinds, counts, strict=True) if n and d is not None]
                cases.append(self._keep(dice, pool.keeps, pool.tally))
                chances.append(chance)
                left -= chance
            if left < NEGLIGIBLE:
                break
            explosions = _one_more(explosions)
        self.cuts.append(Cut(pool.text, explosions, each_die=False))
        chances[-1] += left
        whole = lcm(*(chance.denominator for chance in chances))
        weights = [int(chance * whole) for chance in chances]
        return self._distributions.mixture(list(zip(cases, weights, strict=True)))


class _Split(Struct, frozen=True):
    """A die's faces, split into those that end a run and those that explode."""

    stops: Weights
    explodes: Weights

    @classmethod
    def of(cls, faces: Weights, explode: Test) -> "_Split":
        explodes = {face: weight for face, weight in faces.items() if explode.passes(face)}
        stops = {face: weight for face, weight in faces.items() if face not in explodes}
        return cls(stops, explodes)

    @property
    def chance(self) -> Fraction:
        explodes = sum(self.explodes.values())
        return Fraction(explodes, explodes + sum(self.stops.values()))


def _pools(
    count: int, explosions: int, own: _Split, extra: _Split
) -> Iterator[tuple[tuple[int, int, int, int], Fraction]]:
    """The ways to get so many explosions, each with its chance.

    A way is four counts: the pool's own dice that stop and that explode, and then the added dice
    that stop and that explode.
    """
    p, q = extra.chance, own.chance

    def further(runs: int, explodes: int) -> Fraction:
        ways = comb(explodes + runs - 1, explodes) if runs else int(not explodes)
        return ways * p**explodes * (1 - p) ** runs

    if own == extra:
        yield (0, 0, count, explosions), further(count, explosions)
        return
    for runs in range(min(count, explosions) + 1):
        explodes = explosions - runs
        chance_of_runs = comb(count, runs) * q**runs * (1 - q) ** (count - runs)
        if chance := chance_of_runs * further(runs, explodes):
            yield (count - runs, runs, runs, explodes), chance


def _one_more(explosions: int) -> int:
    if explosions >= limits.ODDS_EXPLOSIONS:
        raise too_costly(
            f"The exact odds of that would follow more than {limits.ODDS_EXPLOSIONS} explosions."
        )
    return explosions + 1


def _faces(pool: Pool) -> Weights:
    if pool.digits == 1:
        return dict.fromkeys(pool.faces, 1)
    throws = product(map(str, pool.faces), repeat=pool.digits)
    return {int("".join(digits)): 1 for digits in throws}


def _rerolled(pool: Pool, faces: Weights) -> Weights:
    """The faces of one of the pool's own dice. A die that an explosion adds is never rerolled."""
    if pool.reroll is None:
        return faces
    standing = {face: 1 for face in faces if not pool.reroll.passes(face)}
    again = len(faces) - len(standing)
    if not (pool.reroll_once and again):
        return standing
    return {face: again + len(faces) if face in standing else again for face in faces}
