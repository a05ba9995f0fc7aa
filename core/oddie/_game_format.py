"""A kind of file that holds a whole game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from oddie._declarations.importer import Document
from oddie._errors import Refusal
from oddie._system import System


class GameListing(Struct, frozen=True):
    """What a game file says of itself, which is enough to list it."""

    name: str
    """The word after `new`. It is empty if the file does not say, which `read` then refuses."""
    title: str = ""
    """What replies call it."""
    summary: str = ""
    """What it is, in one line."""
    group: str = ""
    """As in `System`."""


class Mistake(Struct, frozen=True, order=True):
    """Something wrong in a game file."""

    line: int
    """Its line, counting from 1. It is 0 if the mistake is in a game that this one extends."""
    text: str
    """The cause, and its fix."""
    is_note: bool = False
    """It is only a doubt, so the file is still good."""

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}" if self.line else self.text


class BadGameFile(Refusal):
    """A game file cannot be played. Its `reason` has a line for each mistake."""

    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__("\n".join(map(str, mistakes)))
        self.mistakes: Sequence[Mistake] = mistakes
        """What is wrong, in the order of the file's lines."""


class GameFormat(Struct, frozen=True, eq=False, kw_only=True):
    """A kind of file that holds a whole game. `import` and `oddie_game_files` read such files.

    The files come from strangers, so each function must bound its work.
    """

    name: str
    """The format's name, which is saved with its games."""
    listing: Callable[[Document], GameListing | None]
    """None if a document is not in this format. It runs at start-up, so it must be quick."""
    read: Callable[[Document, Callable[[str], System[Any] | None]], System[Any]]
    """`read(document, find)` gives the system, with its `source`, or raises `BadGameFile`.

    `find(name)` gives a game that the document may extend, and never the document's own.
    """
    open: Callable[[bytes], System[Any]]
    """Makes the system again from the `data` of its source. Refuses data that is damaged."""
    check: Callable[[System[Any]], Iterable[Mistake]] | None = None
    """The mistakes that only trying a system finds, such as an outcome that no roll reaches."""
    schema: Callable[[], Mapping[str, Any]] | None = None
    """Its JSON Schema, for editors."""
