"""Throws one pool: its own dice first, then its rerolls, then its explosions."""

from collections.abc import Callable, Collection, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from oddie._dice.tree import Explosion, Keep, Pool, Test
from oddie._messages.blocks import Die, Span

Throw = Callable[[Pool, int], list[Die]]
"""Throws so many of a pool's dice."""

_FACE = attrgetter("face")


class Thrown(Struct):
    """A pool's dice as they fell, before any is kept or counted."""

    pool: Pool
    dice: list[Die]
    values: list[int]
    """What each die is worth, with those that have joined it."""
    joined: dict[int, list[int]] = {}
    """By index, the later dice that count as one with a die: its digits, or what it compounds."""

    def standing(self) -> Sequence[int]:
        """The indexes of the dice that may be kept."""
        if not (self.joined or self.pool.reroll):
            return range(len(self.dice))
        joiners = self._joiners()
        return [at for at, die in enumerate(self.dice) if not (die.dropped or at in joiners)]

    def spans(self, kept: Collection[int]) -> list[Span]:
        """The dice with commas between them, and those that were not kept crossed out."""
        dice = self.dice
        if not self.joined:
            if len(kept) < len(dice):
                dice = [d if at in kept else replace(d, dropped=True) for at, d in enumerate(dice)]
            spans: list[Span] = [", "] * (2 * len(dice) - 1)
            spans[::2] = dice
            return spans
        spans, joiners = [], self._joiners()
        for first in (at for at in range(len(dice)) if at not in joiners):
            for at in (first, *self.joined.get(first, ())):
                if at == first or self.pool.digits == 1:
                    spans.append(", " if at == first else "+")
                spans.append(dice[at] if first in kept else replace(dice[at], dropped=True))
        return spans[1:]

    def _joiners(self) -> set[int]:
        return {index for others in self.joined.values() for index in others}


def thrown(pool: Pool, throw: Throw) -> Thrown:
    dice = throw(pool, pool.count * pool.digits)
    if pool.reroll:
        _reroll(pool, dice, pool.reroll, throw)
    result = Thrown(pool, dice, list(map(_FACE, dice)))
    if pool.digits > 1:
        for first in range(0, len(dice), pool.digits):
            digits = range(first, first + pool.digits)
            result.values[first] = int("".join(str(dice[at].face) for at in digits))
            result.joined[first] = list(digits[1:])
    if pool.explosion and (test := pool.exploding):
        _explode(result, pool.explosion, test, throw)
    if pool.least is not None or pool.most is not None:
        _clamp(result)
    return result


def kept(values: Sequence[int], indexes: Sequence[int], keeps: Sequence[Keep]) -> Collection[int]:
    if not keeps:
        return indexes if isinstance(indexes, range) else set(indexes)
    rising = sorted(indexes, key=values.__getitem__)
    for keep in keeps:
        rising = rising[keep.of(len(rising))]
    return set(rising)


def _reroll(pool: Pool, dice: list[Die], test: Test, throw: Throw) -> None:
    start = 0
    while again := [at for at in range(start, len(dice)) if test.passes(dice[at].face)]:
        start = len(dice)
        for at in again:
            dice[at] = replace(dice[at], dropped=True, mark="↻")
        dice += throw(pool, len(again))
        if pool.reroll_once:
            break


def _explode(result: Thrown, explosion: Explosion, test: Test, throw: Throw) -> None:
    dice, values, own = result.dice, result.values, len(result.dice)
    first_of: dict[int, int] = {}
    explodes = test.checker()
    for at, die in enumerate(dice):
        if not explodes(die.face) or die.dropped or (explosion.once and at >= own):
            continue
        dice[at] = replace(die, mark=f"!{die.mark}")
        (added,) = throw(result.pool, 1)
        values.append(added.face - explosion.penetrates)
        if explosion.compounds:
            first = first_of[len(dice)] = first_of.get(at, at)
            result.joined.setdefault(first, []).append(len(dice))
            values[first] += values[-1]
        dice.append(replace(added, mark="−1") if explosion.penetrates else added)


def _clamp(result: Thrown) -> None:
    pool, dice, values = result.pool, result.dice, result.values
    for at in result.standing():
        value = pool.clamped(values[at])
        if value != values[at]:
            values[at], last = value, result.joined.get(at, [at])[-1]
            dice[last] = replace(dice[last], mark=f"{dice[last].mark}→{value}")
