"""What each part of the notation does to a distribution. It mirrors the roller, rule for rule."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from math import comb, lcm
from typing import Generic

from msgspec import Struct

from oddie import limits
from oddie._dice.odds.reckoner import D, Reckoner, too_heavy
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
    """Where an exploding pool was cut. Longer runs count as stopping there."""

    pool: str
    explosions: int
    each_die: bool


class Walk(Generic[D]):
    def __init__(self, reckoner: Reckoner[D], values: Mapping[str, int]) -> None:
        self._with = reckoner
        self._values = values
        self.cuts: list[Cut] = []

    def total(self, node: Node) -> D:
        match node:
            case int():
                return self._with.die({node: 1})
            case Variable():
                return self.total(self._values[node.name])
            case Negated():
                return self._with.combine("-", self.total(0), self.total(node.inner))
            case Bracketed() | Labelled():
                return self.total(node.inner)
            case Chain():
                total = self.total(node.first)
                for sign, term in node.rest:
                    total = self._with.combine(sign, total, self.total(term))
                return total
            case Group():
                # Like members are one kind of die, which is far less work to rank.
                kinds = {repr(member): member for member in node.members}
                counts = Counter(map(repr, node.members))
                members = [(self.total(kinds[kind]), count) for kind, count in counts.items()]
                return self._keep(members, node.keeps, node.tally)
            case Pool():
                return self._pool(node)

    def sum(self, dice: Iterable[tuple[D, int]]) -> D:
        """So many of each die, added up."""
        return reduce(partial(self._with.combine, "+"), (self._times(*each) for each in dice))

    def _times(self, die: D, count: int) -> D:
        if count == 1:
            return die
        half = self._times(die, count // 2)
        double = self._with.combine("+", half, half)
        return self._with.combine("+", double, die) if count % 2 else double

    def _keep(self, dice: Sequence[tuple[D, int]], keeps: Sequence[Keep], tally: Test | None) -> D:
        places = every = range(sum(count for _, count in dice))
        for keep in keeps:
            places = places[keep.of(len(places))]
        if places != every:
            return self._with.kept(dice, places, tally)
        return self.sum((self._with.passing(d, tally) if tally else d, n) for d, n in dice)

    def _pool(self, pool: Pool) -> D:
        if pool.sides > limits.ODDS_SIDES:
            raise too_heavy(f"would list more than {limits.ODDS_SIDES:,} sides of a die")
        plain = _faces(pool)
        first = _rerolled(pool, plain)
        if not (pool.explode and any(map(pool.explode.passes, first))):
            die = self._die(pool, first, scored=not pool.keeps)
            return self._keep([(die, pool.count)], pool.keeps, pool.tally if pool.keeps else None)
        own, extra = _Split.of(first, pool.explode), _Split.of(plain, pool.explode)
        if pool.keeps:
            return self._explode_and_keep(pool, own, extra)
        return self._times(self._run(pool, own, extra), pool.count)

    def _die(self, pool: Pool, faces: Weights, *, scored: bool) -> D:
        """One die after any clamp; and if `scored`, after any tally too."""
        values: Counter[int] = Counter()
        for face, weight in faces.items():
            value = face if pool.least is None else max(face, pool.least)
            value = value if pool.most is None else min(value, pool.most)
            values[int(pool.tally.passes(value)) if scored and pool.tally else value] += weight
        return self._with.die(values)

    def _run(self, pool: Pool, own: "_Split", extra: "_Split") -> D:
        """One of the pool's dice, together with all that it sets off."""
        depth, beyond = 1, pool.count * own.chance * extra.chance
        while beyond >= NEGLIGIBLE:
            depth, beyond = _deeper(depth), beyond * extra.chance
        self.cuts.append(Cut(pool.text, depth, each_die=True))
        run = self._die(pool, extra.stops | extra.bursts, scored=True)
        for split in [*[extra] * (depth - 1), own]:
            longer = self._with.combine("+", self._die(pool, split.bursts, scored=True), run)
            cases = [(longer, sum(split.bursts.values()))]
            if split.stops:
                cases.append((self._die(pool, split.stops, scored=True), sum(split.stops.values())))
            run = self._with.either(cases)
        return run

    def _explode_and_keep(self, pool: Pool, own: "_Split", extra: "_Split") -> D:
        """An explosion adds a die to keep or drop, so each size of pool is a case of its own."""
        faces = (own.stops, own.bursts, extra.stops, extra.bursts)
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
            explosions = _deeper(explosions)
        self.cuts.append(Cut(pool.text, explosions, each_die=False))
        chances[-1] += left
        whole = lcm(*(chance.denominator for chance in chances))
        return self._with.either([(d, int(c * whole)) for d, c in zip(cases, chances, strict=True)])


class _Split(Struct, frozen=True):
    """A die's faces, parted into those that end a run and those that explode."""

    stops: Weights
    bursts: Weights

    @classmethod
    def of(cls, faces: Weights, explode: Test) -> "_Split":
        bursts = {face: weight for face, weight in faces.items() if explode.passes(face)}
        return cls({face: weight for face, weight in faces.items() if face not in bursts}, bursts)

    @property
    def chance(self) -> Fraction:
        bursts = sum(self.bursts.values())
        return Fraction(bursts, bursts + sum(self.stops.values()))


def _pools(
    count: int, explosions: int, own: _Split, extra: _Split
) -> Iterator[tuple[tuple[int, int, int, int], Fraction]]:
    """The ways to get so many explosions, each with its chance.

    A way counts own dice that stop, own that burst, extra dice that stop, and extra that burst.
    """
    p, q = extra.chance, own.chance

    def further(runs: int, bursts: int) -> Fraction:
        ways = comb(bursts + runs - 1, bursts) if runs else int(not bursts)
        return ways * p**bursts * (1 - p) ** runs

    if own == extra:
        yield (0, 0, count, explosions), further(count, explosions)
        return
    for runs in range(min(count, explosions) + 1):
        bursts = explosions - runs
        if (
            chance := comb(count, runs)
            * q**runs
            * (1 - q) ** (count - runs)
            * further(runs, bursts)
        ):
            yield (count - runs, runs, runs, bursts), chance


def _deeper(explosions: int) -> int:
    if explosions >= limits.ODDS_EXPLOSIONS:
        raise too_heavy(f"would follow more than {limits.ODDS_EXPLOSIONS} explosions")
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
    return {face: again + len(faces) * (face in standing) for face in faces}
