"""A document that holds a whole game, whether it is installed or is being imported."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from oddie._declarations.importer import Document
from oddie._game_format import BadGameFile, GameFormat, GameListing, Mistake
from oddie._system import System

_CIRCLE = "it extends {name}, which leads back to it. Have one of them extend another game."
_BAD_BASE = "it extends {name}, which must be mended first. {mistake}"


class GameFile(Struct, frozen=True, eq=False):
    format: GameFormat
    document: Document
    listing: GameListing

    @classmethod
    def recognised(cls, document: Document, formats: Iterable[GameFormat]) -> "GameFile | None":
        listings = ((format, format.listing(document)) for format in formats)
        return next((cls(format, document, each) for format, each in listings if each), None)

    def read(self, bases: "Bases", extended_by: tuple["GameFile", ...] = ()) -> System[Any]:
        chain = (*extended_by, self)

        def find(name: str) -> System[Any] | None:
            base = bases(self, name)
            if not isinstance(base, GameFile):
                return base
            if base in chain:
                raise BadGameFile([Mistake(0, _CIRCLE.format(name=name))])
            try:
                return base.read(bases, chain)
            except BadGameFile as bad:
                first = bad.mistakes[0]
                text = _BAD_BASE.format(name=name, mistake=first) if first.line else first.text
                raise BadGameFile([Mistake(0, text)]) from None

        return self.format.read(self.document, find)

    def line_with(self, name: str) -> int:
        """Where a table or a command is likeliest to be written: a heading, or its first use."""
        lines = [line.partition("#")[0].strip() for line in self.document.text.split("\n")]
        headings = (n for n, line in enumerate(lines, 1) if line.endswith(f".{name}]"))
        uses = (n for n, line in enumerate(lines, 1) if name in line)
        return next(headings, 0) or next(uses, 0)


Bases = Callable[[GameFile, str], GameFile | System[Any] | None]
"""The game that a file would extend by a name."""
