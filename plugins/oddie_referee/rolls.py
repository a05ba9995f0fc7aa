"""One roll, made by several, each with their own `@values`."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from oddie import (
    REFEREE,
    TABLE,
    Aside,
    Audience,
    Hand,
    Refusal,
    Roll,
    Turn,
    clipped,
    listed,
    matches,
)
from oddie.parts import Access, SavedRoll, Value, on_sheet

_VALUE = r"@([^\W\d]\w*+)(\.\w++)?"
_DICE = r"(?i)[-+−]?(?:[0-9@({]|d[0-9%]|df\b)"


def starts_like_dice(text: str) -> bool:
    return re.match(_DICE, text) is not None


def dice_meant(turn: Turn[Any], typed: str) -> str:
    """Notation, or that of the open saved roll which it names. Refuses what cannot be rolled."""
    saved = Access(turn).mentionable(turn.parts(SavedRoll))
    found = None if starts_like_dice(typed) else Access(turn).find(saved, typed)
    dice = found.dice if found else typed
    SavedRoll(name="roll", dice=dice).validate()
    if other := next((each for each in re.finditer(_VALUE, dice) if each[2]), None):
        raise Refusal(f"Each rolls with their own values. Write {clipped(other[0])} as a number.")
    return dice


class OwnRoll(Struct, frozen=True):
    total: int
    success: bool | None
    shown: Sequence[Roll]
    audience: Audience
    """Who may see the dice: the table, unless a value in them is a secret."""
    missing: Sequence[str]
    """The `@names` that were not on the sheet, and counted as 0."""


def lines_of(values: Sequence[Value], sheet: str) -> list[list[Value]]:
    """Where a character's `@names` are looked up, in the order that `roll` uses."""
    groups = ([each for each in values if bool(each.maker) is made] for made in (True, False))
    return [on_sheet(group, name) for group in groups for name in (sheet, "")]


def roll_for(
    turn: Turn[Any], name: str, dice: str, sheets: Sequence[Sequence[Value]], hand: Hand = "player"
) -> OwnRoll:
    """`sheets` may be hidden from the speaker, as a foe's sheet is when there is no referee."""
    missing, audiences = [], set()

    def number(found: re.Match[str]) -> str:
        line = None if found[2] else _find(found[1], sheets)
        if line is None or isinstance(line.value, str):
            missing.append(found[0])
            return "0"
        if line.secret:
            audiences.add(line.known_to)
        return str(line.value) if line.value >= 0 else f"({line.value})"

    result = turn.roll_dice(re.sub(_VALUE, number, dice), name, hand)
    if len(result.totals) > 1:
        raise Refusal("Give one roll, with no repeats and no semicolon.")
    audience = REFEREE if len(audiences) > 1 else next(iter(audiences), TABLE)
    shown = [replace(each, label=name) for each in result.shown]
    return OwnRoll(result.total, result.success, shown, audience, list(dict.fromkeys(missing)))


def missing_note(name: str, result: OwnRoll) -> Aside:
    return Aside(f"{name} has no {listed(result.missing, 'or')}, so that counts as 0.")


def _find(typed: str, sheets: Sequence[Sequence[Value]]) -> Value | None:
    for exactly in (True, False):
        for sheet in sheets:
            lines = {each.name: each for each in sorted(sheet, key=lambda each: not each.secret)}
            if len(found := matches(typed, lines, exactly=exactly)) == 1:
                return lines[found[0]]
    return None
