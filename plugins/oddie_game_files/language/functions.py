"""The functions that an expression may call."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from oddie_game_files import limits
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.meanings import content, holds, members, number, thrown
from oddie_game_files.language.values import Dice, Faces, Several, Value, World

_ANY_NUMBER = 50


class Function(Struct, frozen=True):
    least: int
    most: int
    """How many values it takes."""
    example: str
    apply: Callable[[Sequence[Value], World], Value]


def _numbers(values: Sequence[Value], world: World) -> list[int]:
    return [number(each, world) for value in values for each in members(value, world)]


def _best(values: Sequence[Value], world: World, *, highest: bool) -> Value:
    pool = thrown(values[0], world)
    numbers = pool.faces if isinstance(pool, Faces) and pool.faces else _numbers([pool], world)
    ordered = sorted(numbers, reverse=highest)
    bonus = pool.bonus if isinstance(pool, Faces) and pool.faces else 0
    if len(values) == 1:
        return (ordered[0] if ordered else 0) + bonus
    kept = ordered[: max(0, number(values[1], world))]
    return Faces(tuple(kept), bonus, pool.pools if isinstance(pool, Faces) else ())


def _count(values: Sequence[Value], world: World) -> int:
    value = thrown(values[0], world)
    if isinstance(value, Faces):
        return len(value.faces)
    if isinstance(value, Several) and value.collection:
        return len(value.items)
    return sum(holds(each, world) for each in members(value, world))


def _nth(values: Sequence[Value], world: World) -> Value:
    return values[max(1, min(number(values[0], world), len(values) - 1))]


def _together(values: Sequence[Value], world: World) -> Dice:
    kinds: list[tuple[int, int]] = []
    bonus = 0
    for each in (content(each, world) for each in values):
        value = world.read_dice(each) if isinstance(each, str) and each else each
        if isinstance(value, Dice):
            kinds += value.kinds
            bonus += value.bonus
        elif holds(value, world):
            raise Misuse("dice(…) takes only dice that have not been thrown, or 0 for none.")
    return checked_dice(Dice(tuple(kinds), bonus))


def _terms(values: Sequence[Value], world: World) -> Faces:
    dice = _together(values, world)
    throws = [world.throw(Dice((kind,))) for kind in dice.kinds]
    pools = tuple(index for each in throws for index in each.pools)
    return Faces(tuple(sum(each.faces) for each in throws), dice.bonus, pools)


def checked_dice(dice: Dice) -> Dice:
    if sum(count for count, _ in dice.kinds) > limits.DICE:
        raise Misuse(f"that is over {limits.DICE} dice. Throw fewer.")
    return dice


def _sides(values: Sequence[Value], world: World) -> int:
    value = content(values[0], world)
    return value.sides if isinstance(value, Dice) else number(value, world)


def _at(values: Sequence[Value], world: World, *, index: int) -> Value:
    found = members(values[0], world)
    if isinstance(content(values[0], world), Dice | Faces):
        raise Misuse("dice have no order. Use highest(…) or lowest(…), or name each die.")
    return found[index] if found else None


def _extreme(values: Sequence[Value], world: World, *, pick: Callable[..., int]) -> int:
    many = _numbers(values, world) if len(values) == 1 else [number(v, world) for v in values]
    return pick(many, default=0)


FUNCTIONS = {
    "sum": Function(1, _ANY_NUMBER, "sum(stats)", lambda v, w: sum(number(e, w) for e in v)),
    "highest": Function(1, 2, "highest(4d6, 3)", partial(_best, highest=True)),
    "lowest": Function(1, 2, "lowest(2d6)", partial(_best, highest=False)),
    "count": Function(1, 1, "count(dice >= 5)", _count),
    "min": Function(1, _ANY_NUMBER, "min(grit, 3)", partial(_extreme, pick=min)),
    "max": Function(1, _ANY_NUMBER, "max(grit, 0)", partial(_extreme, pick=max)),
    "abs": Function(1, 1, "abs(grit)", lambda v, w: abs(number(v[0], w))),
    "nth": Function(2, _ANY_NUMBER, "nth(rank, 12, 8, 4)", _nth),
    "dice": Function(1, _ANY_NUMBER, "dice(d6, skill)", _together),
    "terms": Function(1, 1, "highest(terms(damage))", _terms),
    "sides": Function(1, 1, "sides(skill)", _sides),
    "first": Function(1, 1, "first(gear)", partial(_at, index=0)),
    "last": Function(1, 1, "last(gear)", partial(_at, index=-1)),
}
