"""What each part of the notation does to a distribution. It mirrors the roller, rule for rule."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from math import lcm
from typing import Generic

from msgspec import Struct

from oddie._dice.odds.distributions import D, Distributions
from oddie._dice.odds.faces import NEGLIGIBLE, Split, Weights, one_more, pools, splits
from oddie._dice.pools import is_worked_out, worked_out
from oddie._dice.tree import (
    FUNCTIONS,
    Bracketed,
    Call,
    Chain,
    Decimal,
    Group,
    Keep,
    Labelled,
    Negated,
    Node,
    Pool,
    Tally,
    Variable,
)

Kinds = list[tuple[D, int]]
"""Each kind of die, with the number of them."""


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
        self.cuts: dict[str, Cut] = {}

    def total(self, node: Node) -> D:
        combine = self._distributions.combine
        match node:
            case int() | Variable():
                number = node if isinstance(node, int) else self._values[node.name]
                return self._distributions.die({number: 1})
            case Decimal():
                return combine("exact /", *map(self.total, Fraction(node.text).as_integer_ratio()))
            case Negated():
                return combine("-", self.total(0), self.total(node.inner))
            case Bracketed() | Labelled():
                return self.total(node.inner)
            case Call():
                return self._call(node)
            case Chain():
                total = self.total(node.first)
                for sign, term in node.rest:
                    total = combine(sign, total, self.total(term))
                return total
            case Group():
                return self._group(node)
            case Pool():
                return self._worked_out(node) if is_worked_out(node) else self._pool(node)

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

    def _call(self, call: Call) -> D:
        arguments = [self.total(each) for each in call.arguments]
        if call.name in FUNCTIONS:
            return self._distributions.applied(call.name, arguments[0])
        return reduce(partial(self._distributions.combine, call.name), arguments)

    def _group(self, group: Group) -> D:
        if group.pools and group.keeps:
            return self._keep_among(group.pools, group.keeps, group.tally)
        if group.pools:
            return self.sum((self._unkept(pool, group.tally), 1) for pool in group.pools)
        # Identical members count as one kind of die, which is far less work to rank.
        kinds = {repr(member): member for member in group.members}
        counts = Counter(map(repr, group.members))
        members = [(self.total(kinds[kind]), count) for kind, count in counts.items()]
        return self._keep(members, group.keeps, group.tally)

    def _keep(self, dice: Kinds[D], keeps: Sequence[Keep], tally: Tally | None) -> D:
        ranks = every = range(sum(count for _, count in dice))
        for keep in keeps:
            ranks = ranks[keep.of(len(ranks))]
        if not ranks:
            return self.total(0)
        if ranks != every:
            return self._distributions.kept(dice, ranks, tally)
        return self.sum((self._distributions.scored(d, tally) if tally else d, n) for d, n in dice)

    def _worked_out(self, pool: Pool) -> D:
        """Each count and each size that can come up is a case of its own."""
        branched = self._distributions.branched
        counts = self.total(pool.count_from or pool.count)
        sizes = self.total(pool.sides_from or pool.sides)

        def of_size(sides: int) -> D:
            def of_count(count: int) -> D:
                sized = worked_out(pool, count, sides, self._values.__getitem__)
                return self._pool(sized) if count else self.total(0)

            return branched(counts, of_count, same_die=True)

        return branched(sizes, of_size, same_die=False)

    def _pool(self, pool: Pool) -> D:
        if pool.keeps:
            return self._keep_among([pool], pool.keeps, pool.tally)
        return self._unkept(pool, pool.tally)

    def _unkept(self, pool: Pool, tally: Tally | None) -> D:
        """With nothing dropped, each die and its explosions can be scored on their own."""
        return self._times(self._whole_die(pool, *splits(pool), tally), pool.count)

    def _whole_die(self, pool: Pool, own: Split, extra: Split, tally: Tally | None) -> D:
        """One of the pool's dice, with all that its explosions bring."""
        if not own.explodes:
            return self._die(pool, own.stops, tally)
        if not (pool.explosion and pool.explosion.compounds):
            return self._run(pool, own, extra, partial(self._die, pool, tally=tally))
        die = self._run(pool, own, extra, self._distributions.die)
        for sign, bound in (("max", pool.least), ("min", pool.most)):
            if bound is not None:
                die = self._distributions.combine(sign, die, self.total(bound))
        return self._distributions.scored(die, tally) if tally else die

    def _die(self, pool: Pool, faces: Weights, tally: Tally | None = None) -> D:
        """One die, after any clamp and tally."""
        values: Counter[int] = Counter()
        for face, weight in faces.items():
            value = pool.clamped(face)
            values[tally.score(value) if tally else value] += weight
        return self._distributions.die(values)

    def _run(self, pool: Pool, own: Split, extra: Split, die: Callable[[Weights], D]) -> D:
        """The sum of a die and those that it brings."""
        depth, beyond = 1, pool.count * own.chance * extra.chance
        while beyond >= NEGLIGIBLE:
            depth, beyond = one_more(depth), beyond * extra.chance
        if beyond:
            self._note(Cut(pool.text, depth, each_die=True))
        run = die(extra.stops | extra.explodes)
        for split in [*[extra] * (depth - 1), own]:
            cases = [(self._add(die(split.explodes), run), sum(split.explodes.values()))]
            if split.stops:
                cases.append((die(split.stops), sum(split.stops.values())))
            run = self._distributions.mixture(cases)
        return run

    def _keep_among(self, among: Sequence[Pool], keeps: Sequence[Keep], tally: Tally | None) -> D:
        cases: list[D] = []
        chances: list[Fraction] = []
        for dice, chance in self._sizes_of_all(among):
            cases.append(self._keep(dice, keeps, tally))
            chances.append(chance)
        if len(cases) == 1:
            return cases[0]
        whole = lcm(*(chance.denominator for chance in chances))
        weights = [int(chance * whole) for chance in chances]
        return self._distributions.mixture(list(zip(cases, weights, strict=True)))

    def _sizes_of_all(self, among: Sequence[Pool]) -> Iterator[tuple[Kinds[D], Fraction]]:
        if len(among) == 1:
            yield from self._sizes(among[0])
            return
        half = len(among) // 2
        for dice, chance in self._sizes_of_all(among[:half]):
            for others, their_chance in self._sizes_of_all(among[half:]):
                yield dice + others, chance * their_chance

    def _sizes(self, pool: Pool) -> Iterator[tuple[Kinds[D], Fraction]]:
        """An explosion adds a die to keep or drop, so each size of pool is a case of its own."""
        own, extra = splits(pool)
        if not own.explodes or (pool.explosion and pool.explosion.compounds):
            yield [(self._whole_die(pool, own, extra, None), pool.count)], Fraction(1)
            return
        faces = (own.stops, own.explodes, extra.stops, extra.explodes)
        kinds = [self._die(pool, each) if each else None for each in faces]
        explosions, left = 0, Fraction(1)
        while True:
            ways = list(pools(pool.count, explosions, own, extra))
            left -= sum(chance for _, chance in ways)
            is_last = left < NEGLIGIBLE if extra.explodes else not left
            if is_last and left:
                self._note(Cut(pool.text, explosions, each_die=False))
                ways[-1] = ways[-1][0], ways[-1][1] + left
            for counts, chance in ways:
                yield (
                    [(d, n) for d, n in zip(kinds, counts, strict=True) if n and d is not None],
                    chance,
                )
            if is_last:
                return
            explosions = one_more(explosions)

    def _note(self, cut: Cut) -> None:
        """A pool whose count is rolled is cut once for each count. The shortest cut is told."""
        earlier = self.cuts.get(cut.pool, cut)
        self.cuts[cut.pool] = min(earlier, cut, key=lambda each: each.explosions)
