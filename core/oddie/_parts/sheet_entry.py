"""Reads what is written on a sheet: `str=2 hp 9/12 gold+2d6 trade="hedge witch"`."""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from oddie import limits
from oddie._errors import Refusal
from oddie._language.words import QUOTES, whole_number
from oddie._messages.wording import clipped
from oddie._parts.sheet import Value
from oddie._patterns import lazy_pattern

_WORD = r"(?!d[0-9%]|df\b)[^\W\d][\w'’]*+"
_NAME = rf"{_WORD}(?:[ -]{_WORD})*+"
_SUM = r"(?:[0-9@({]|d[0-9%]|df\b)(?:[^\s,]|,(?=[0-9]|d[0-9]))*+"
_ENTRY = lazy_pattern(
    rf"""(?P<name>{_NAME})\s*+
    (?:(?:[=:]\s*+)?[{QUOTES}](?P<quoted>[^{QUOTES}]*)[{QUOTES}]
      |(?P<set>[=:]\s*+)?(?P<sign>[-+−]?)\s*+(?P<sum>{_SUM})
      |[=:]\s*(?P<word>[^\s,{QUOTES}]+)
    )[,;\s]*""",
    re.VERBOSE | re.IGNORECASE,
)
_OUT_OF = lazy_pattern(r"([0-9]{1,12})/(?:([-−]?[0-9]{1,12})\.\.)?([0-9]{1,12})")


class SheetEntry(Struct, frozen=True):
    """One thing to write on a sheet, as `track` takes it: `hp=9/12`, `gold+2d6`, `job="spy"`."""

    name: str
    """The name of the line."""
    kind: Literal["text", "=", "+", "-"]
    """Whether it keeps a text, sets a number, adds or takes away."""
    value: str
    """The text, or the amount as dice notation."""
    ceiling: int | None = None
    """The 12 of `9/12`."""
    floor: int | None = None
    """The -6 of `2/-6..10`."""

    @staticmethod
    def read(text: str) -> "list[SheetEntry]":
        """Every entry in a text. Refuses one that it cannot read."""
        entries, at = [], 0
        while at < len(text):
            found = _ENTRY.match(text, at)
            if found is None:
                raise Refusal(
                    f"I can't read “{clipped(text[at:])}”. Write each entry as a name and a value, "
                    'like str=2, hp=9/12, gold+5 or trade="hedge witch".'
                )
            entries.append(_entry(found))
            at = found.end()
        return entries

    @staticmethod
    def is_name(text: str) -> bool:
        """Whether a text could be the name of a line."""
        return re.fullmatch(_NAME, text, re.IGNORECASE) is not None

    def write(self, line: Value, roll: Callable[[str], int]) -> None:
        """Changes a line. `roll(dice)` gives any amount that is not a plain number."""
        if self.kind == "text":
            if not 1 <= len(self.value) <= limits.TITLE_CHARACTERS:
                most = limits.TITLE_CHARACTERS
                raise Refusal(f"Give {self.name} a text of 1 to {most} characters.")
            line.ceiling = line.floor = None
            line.set(self.value)
            return
        amount = whole_number(self.value)
        amount = roll(self.value) if amount is None else amount
        if self.kind == "=":
            self._set(line, amount)
        elif isinstance(line.value, str):
            raise Refusal(f"{line.name} is not a number. Set it first, as in {self.name}=3.")
        elif self.kind == "+":
            line.add(amount)
        else:
            is_meter = line.ceiling is not None or line.floor is not None
            line.add(-max(amount, 0) if is_meter else -amount)  # A weak blow does not heal.
        if isinstance(line.value, int) and abs(line.value) >= 10**limits.COUNTER_DIGITS:
            most = limits.COUNTER_DIGITS
            raise Refusal(f"A counter holds {most} digits at most. Use a larger unit.")

    def _set(self, line: Value, amount: int) -> None:
        """Only a game's own value is held to the bounds that it had."""
        if self.ceiling is not None:
            line.floor, line.ceiling = self.floor, self.ceiling
        elif not line.editable:
            if line.ceiling is not None and amount > line.ceiling:
                line.ceiling = None
            if line.floor is not None and amount < line.floor:
                line.floor = None
        line.set(amount)


def _entry(found: re.Match[str]) -> SheetEntry:
    name = found["name"]
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"A name can be {limits.NAME_CHARACTERS} characters at most. Shorten it.")
    if found["sum"] is None:
        return SheetEntry(name, "text", " ".join((found["word"] or found["quoted"]).split()))
    sign, value = found["sign"].replace("−", "-"), found["sum"].rstrip(";")
    if sign and not found["set"]:
        # The sign covers all that follows, so `hp-d6+1` takes away d6+1.
        return SheetEntry(name, "+" if sign == "+" else "-", value)
    if out_of := _OUT_OF.fullmatch(value):
        floor, ceiling = whole_number(out_of[2] or ""), int(out_of[3])
        if floor is not None and floor > ceiling:
            raise Refusal(f"Put the lower bound of {name} first, as in {name}=2/-6..10.")
        return SheetEntry(name, "=", sign + out_of[1], ceiling, floor)
    return SheetEntry(name, "=", sign + value)
