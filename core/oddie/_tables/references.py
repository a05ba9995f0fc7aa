"""The `[[…]]` in a cell: dice to roll, or another table to roll on."""

import re
from collections.abc import Callable

from msgspec import Struct

from oddie._dice.parser import looks_like_dice

REFERENCE = re.compile(r"\[\[([^\[\]]+)\]\]")

FILTERS: dict[str, Callable[[str], str]] = {
    "capitalize": lambda text: text[:1].upper() + text[1:],
    "lower": str.lower,
    "a": lambda text: f"{'an' if text[:1].lower() in 'aeiou' else 'a'} {text}",
}


class Reference(Struct, frozen=True):
    """`[[2d6]]`, or `[[table]]`, `[[table.column]]`, `[[table|filter|filter]]`."""

    dice: str = ""
    table: str = ""
    column: str | None = None
    filters: tuple[str, ...] = ()


def read_reference(inside: str, is_table: Callable[[str], bool]) -> Reference:
    target, *filters = (part.strip() for part in inside.split("|"))
    table, dot, column = target.partition(".")
    if not is_table(table) and looks_like_dice(target):
        return Reference(dice=target)
    return Reference(table=table, column=column if dot else None, filters=tuple(filters))
