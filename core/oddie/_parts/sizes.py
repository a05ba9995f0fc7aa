"""Bounds on a loaded state, checked before anything is drawn or counted out from it."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from oddie import limits
from oddie._messages.wording import clipped, printable
from oddie._parts.deck import Deck
from oddie._parts.floor_plan import FloorPlan
from oddie._parts.hidden import records_in
from oddie._parts.progress import Progress


def check_sizes(state: object) -> None:
    """Raises `ValueError` if any number, text or list in a state is larger than play makes them.

    Call it first in a `validate`. The bounds are `limits.LOADED_DIGITS`, `LOADED_CHARACTERS` and
    `LOADED_ITEMS`.
    """
    for flaw in size_flaws(state):
        raise ValueError(flaw)


def size_flaws(value: object) -> Iterator[str]:
    waiting: list[tuple[str, Any]] = [("state", to_builtins(value))]
    while waiting:
        name, each = waiting.pop()
        if isinstance(each, int) and abs(each) >= 10**limits.LOADED_DIGITS:
            yield f"“{_quotable(name)}” holds a number of over {limits.LOADED_DIGITS} digits"
        elif isinstance(each, str) and len(each) > limits.LOADED_CHARACTERS:
            yield f"“{_quotable(name)}” holds over {limits.LOADED_CHARACTERS:,} characters"
        elif isinstance(each, dict | list | tuple) and len(each) > limits.LOADED_ITEMS:
            yield f"“{_quotable(name)}” holds over {limits.LOADED_ITEMS:,} things"
        elif isinstance(each, dict):
            waiting += [*each.items(), *((name, key) for key in each)]
        elif isinstance(each, list | tuple):
            waiting += [(name, item) for item in each]


def _quotable(name: object) -> str:
    return clipped(printable(str(name)))


def check_parts(state: object) -> None:
    """Raises `ValueError` for a part too large to work with, whichever plugin's state holds it."""
    most = limits.LOADED_ITEMS
    for part in records_in(state):
        if isinstance(part, Progress) and not 0 <= part.segments <= most:
            raise ValueError(f"a clock has fewer than 0 segments, or over {most:,}")
        if isinstance(part, Progress) and part.filled < 0:
            raise ValueError("a clock has fewer than 0 segments filled")
        if isinstance(part, Deck) and not 0 <= part.size <= limits.TABLE_ROWS:
            raise ValueError(f"a deck has fewer than 0 cards, or over {limits.TABLE_ROWS:,}")
        if isinstance(part, FloorPlan) and len(part.rooms) > most:
            raise ValueError(f"a floor plan has over {most:,} rooms")
