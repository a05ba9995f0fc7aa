"""Something that a table can change with `set`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from oddie._errors import Refusal
from oddie._language.matching import matches
from oddie._language.words import whole_number
from oddie._messages.wording import clipped, listed

T = TypeVar("T", int, str)


@dataclass(frozen=True, eq=False, repr=False)
class Setting(Generic[T]):
    """Something that a table can change with `set`: one of some words, or a number."""

    name: str
    """What `set` calls it."""
    default: T
    """Its value in a new game. A default of 0 is called `off`."""
    summary: str
    """What it means, in one line."""
    _: KW_ONLY
    choices: Sequence[str] = ()
    """The words that it can be. With none, it is a number."""
    low: int = 1
    """The least number that it can be."""
    high: int = 1_000
    """The greatest number that it can be."""

    def allowed(self) -> str:
        if self.choices:
            return listed(self.choices, "or")
        numbers = f"{self.low:,} to {self.high:,}"
        return f"{numbers}, or off" if self.default == 0 else numbers

    def read(self, typed: str) -> int | str:
        if self.choices:
            found = matches(typed, self.choices)
            if len(found) == 1:
                return found[0]
        elif self.default == 0 and typed.lower() in ("off", "0"):
            return 0
        elif (number := whole_number(typed)) is not None and self.low <= number <= self.high:
            return number
        raise Refusal(f"{self.name} can be {self.allowed()}, not “{clipped(typed)}”.")

    def shown(self, value: int | str) -> str:
        return "off" if value == self.default == 0 else str(value)
