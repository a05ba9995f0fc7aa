"""Something that a table can change with `set`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from oddie._errors import Refusal
from oddie._language.arguments import whole_number
from oddie._language.matching import matches
from oddie._messages.wording import clipped, listed

T = TypeVar("T", int, str)


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """One of `choices`, or a number from `low` to `high`. A default of 0 is called `off`."""

    name: str
    default: T
    summary: str
    _: KW_ONLY
    choices: Sequence[str] = ()
    low: int = 1
    high: int = 1_000

    def allowed(self) -> str:
        if self.choices:
            return listed(self.choices, "or")
        return f"{self.low:,} to {self.high:,}{', or off' * (self.default == 0)}"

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
