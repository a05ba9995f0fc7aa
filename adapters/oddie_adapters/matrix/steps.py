"""Numbered steps: the list that a message offers, and the number that a player picks."""

import re
from collections.abc import Sequence

from msgspec import MsgspecError, Struct, convert, to_builtins

from oddie import Moment
from oddie_adapters.matrix.events import Event, Json, text_at

_CONTENT_KEY = "oddie.next"
_DIGIT_EMOJI = re.compile("([1-9])\ufe0f?\u20e3?")


class StepList(Struct, frozen=True):
    """It travels in the message that shows it, so `!1` means what its sender saw."""

    steps: Sequence[str]
    moment: Moment | None

    @classmethod
    def of(cls, event: Event) -> "StepList | None":
        try:
            return convert(event.content.get(_CONTENT_KEY), cls)
        except MsgspecError:
            return None

    @property
    def content(self) -> Json:
        return {_CONTENT_KEY: to_builtins(self)}


def typed_number(line: str) -> int | None:
    return int(line) if line.isascii() and line.isdecimal() and len(line) <= 2 else None


def reaction_number(event: Event) -> int | None:
    digit = _DIGIT_EMOJI.fullmatch(text_at(event.content, "m.relates_to", "key"))
    return int(digit[1]) if digit else None
