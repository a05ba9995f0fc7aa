"""Reads what is written on a sheet: `str=2 hp 9/12 gold+2d6 trade="hedge witch"`."""

import re
from typing import Literal

from msgspec import Struct

from oddie import (
    Refusal,
    clipped,
    limits,
)

_QUOTES = '"“”„'
_WORD = r"(?!d[0-9%]|df\b)[^\W\d][\w'’]*+"
_NAME = rf"{_WORD}(?:[ -]{_WORD})*+"
_SUM = r"(?:[0-9@({]|d[0-9%]|df\b)(?:[^\s,]|,(?=[0-9]|d[0-9]))*+"
_ENTRY = re.compile(
    rf"""(?P<name>{_NAME})\s*+
    (?:(?:[=:]\s*+)?[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]
      |(?P<set>[=:]\s*+)?(?P<sign>[-+−]?)\s*+(?P<sum>{_SUM})
      |[=:]\s*(?P<word>[^\s,{_QUOTES}]+)
    )[,;\s]*""",
    re.VERBOSE | re.IGNORECASE,
)
_OUT_OF = re.compile(r"([0-9]{1,12})/([0-9]{1,12})")


class Entry(Struct, frozen=True):
    """`value` is text to keep, or dice notation to set, to add or to take away."""

    name: str
    kind: Literal["text", "=", "+", "-"]
    value: str
    ceiling: int | None = None


def is_name(text: str) -> bool:
    return re.fullmatch(_NAME, text, re.IGNORECASE) is not None


def read_entries(text: str) -> list[Entry]:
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


def _entry(found: re.Match[str]) -> Entry:
    name = found["name"]
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"A name can be {limits.NAME_CHARACTERS} characters at most. Shorten it.")
    if found["sum"] is None:
        return Entry(name, "text", " ".join((found["word"] or found["quoted"]).split()))
    sign, value = found["sign"].replace("−", "-"), found["sum"].rstrip(";")
    if sign and not found["set"]:
        # The sign covers all that follows, so `hp-d6+1` takes away d6+1.
        return Entry(name, "+" if sign == "+" else "-", value)
    if out_of := _OUT_OF.fullmatch(value):
        return Entry(name, "=", sign + out_of[1], int(out_of[2]))
    return Entry(name, "=", sign + value)
