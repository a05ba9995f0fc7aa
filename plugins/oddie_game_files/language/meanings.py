"""How any value is read as a number, a condition, a text or a list."""

import operator
from collections.abc import Callable, Sequence

from oddie import clipped, fold, listed
from oddie_game_files import limits
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.tokens import DICE
from oddie_game_files.language.values import (
    Dice,
    EntryId,
    Faces,
    FieldOf,
    Several,
    Someone,
    Value,
    Word,
    World,
)

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def content(value: Value, world: World) -> Value:
    """What a field holds; any other value is itself."""
    return world.read(value) if isinstance(value, FieldOf) else value


def thrown(value: Value, world: World) -> Value:
    value = world.read(value) if isinstance(value, FieldOf) else value
    return world.throw(value) if isinstance(value, Dice) else value


def number(value: Value, world: World) -> int:
    if isinstance(value, int):
        return value
    match thrown(value, world):
        case int(found):
            return found
        case None:
            return 0
        case Faces(faces, bonus):
            return sum(faces) + bonus
        case Word(number=found):
            return found
        case Several(items):
            world.charge(len(items))
            return sum(number(each, world) for each in items)
        case str(word) if DICE.fullmatch(word):
            raise Misuse(f'“{clipped(word)}” is only a word. Give its argument kind = "dice".')
        case other:
            raise Misuse(f"“{clipped(text(other, world))}” is used as a number, and is none.")


def bounded(value: int) -> int:
    if abs(value) > limits.NUMBER:
        raise Misuse(f"a number has grown past {limits.NUMBER:,}. Give it a max.")
    return value


def signed(amount: int) -> str:
    return f" {'+' if amount > 0 else '−'} {abs(amount)}" if amount else ""


def holds(value: Value, world: World) -> bool:
    value = world.read(value) if isinstance(value, FieldOf) else value
    if isinstance(value, int):
        return value != 0
    match value:
        case Several(items):
            return any(holds(each, world) for each in members(Several(items), world))
        case Dice(kinds, bonus):
            return bool(kinds or bonus)
        case Faces(faces):
            return bool(faces)
        case Word(number=found):
            return found != 0
        case other:
            return bool(other)


def text(value: Value, world: World) -> str:
    match value:
        case None:
            return ""
        case int():
            return str(int(value))
        case Word():
            return value.text
        case Someone(name):
            return name
        case EntryId():
            return value.title
        case FieldOf():
            return world.title(value)
        case Faces():
            return str(number(value, world))
        case Several():
            return listed(text(each, world) for each in members(value, world))
        case _:
            return str(value)


def members(value: Value, world: World) -> Sequence[Value]:
    """The faces of some dice, or the items of a list. Anything else is a list of one."""
    match thrown(value, world):
        case Faces(faces, bonus):
            found: Sequence[Value] = faces or (bonus,) if bonus else faces
        case Several(items):
            found = items
        case None:
            found = ()
        case _:
            found = (value,)
    world.charge(len(found))
    return found


def compare(sign: str, left: Value, right: Value, world: World) -> bool:
    """Anything can be compared with a text by its name. Two unthrown dice go by their size."""
    if isinstance(left, FieldOf) and isinstance(right, str) and _is_called(left, right):
        return sign in ("=", "<=", ">=")
    left, right = content(left, world), content(right, world)
    if isinstance(left, int) and isinstance(right, int):
        return COMPARISONS[sign](left, right)
    if isinstance(left, Dice) and isinstance(right, Dice):
        return COMPARISONS[sign](left.sides, right.sides)
    is_named = any(isinstance(each, str | Someone | EntryId) for each in (left, right))
    if not is_named:
        return COMPARISONS[sign](number(left, world), number(right, world))
    if sign not in ("=", "!="):
        raise Misuse(f"{sign} is for numbers. Compare a text with = or !=.")
    return (fold(text(left, world)) == fold(text(right, world))) == (sign == "=")


def _is_called(field: FieldOf, name: str) -> bool:
    return fold(field.field) == fold(name)
