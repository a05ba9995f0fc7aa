"""The parts of a message. Text is always just text; only a renderer turns it into markup.

Blocks are saved in the log, so their tags and fields are part of the save format.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from oddie._messages.maps import Map

Style = Literal["strong", "soft", "code", "good", "bad", "struck"]


class Styled(Struct, frozen=True, tag="styled"):
    """Text with emphasis. `code` is for something to type."""

    text: str
    style: Style = "strong"


class Die(Struct, frozen=True, tag="die", omit_defaults=True, gc=False):
    """One die as it fell. Whoever may read the message may count it in their statistics."""

    sides: int
    face: int
    typed: bool = False
    fate: bool = False
    dropped: bool = False
    mark: str = ""


Span = str | Styled | Die
"""A piece of a line."""


class Heading(Struct, frozen=True, tag="heading"):
    """The title of a room, a round or a page."""

    text: str


class Story(Struct, frozen=True, tag="story"):
    """A paragraph of the fiction."""

    text: str | Sequence[Span]


class Aside(Struct, frozen=True, tag="aside"):
    """A line about rules or the program, which a fiction-only journal leaves out."""

    text: str | Sequence[Span]


class Roll(Struct, frozen=True, tag="roll", omit_defaults=True):
    """Dice and what came of them. A renderer may shorten `dice`, but never `result`."""

    label: str
    dice: Sequence[Span]
    result: str = ""
    style: Style = "strong"


class Fields(Struct, frozen=True, tag="fields"):
    """Named values, as on a character sheet."""

    values: dict[str, str]


class Grid(Struct, frozen=True, tag="grid"):
    """Rows of cells, under an optional header."""

    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()


class File(Struct, frozen=True, tag="file"):
    """A file on its way in or out."""

    name: str
    data: bytes


Block = Heading | Story | Aside | Roll | Fields | Grid | Map | File
"""A part of a message."""
