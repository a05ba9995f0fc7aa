"""A file format that `import` reads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from oddie._tables.draft import Draft

T = TypeVar("T")


class Document:
    """A file, or pasted text. `text` is decoded, and its lines end in a bare newline."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self._parsed: dict[Callable[[str], Any], Any] = {}

    def parsed(self, parser: Callable[[str], T]) -> T:
        """`parser(text)`, worked out once however many importers ask."""
        if parser not in self._parsed:
            self._parsed[parser] = parser(self.text)
        parsed: T = self._parsed[parser]
        return parsed


@dataclass(frozen=True, eq=False)
class Importer:
    """`read` gives a document's tables, or None if its content is not in this format.

    It raises `Refusal` for a document that is in this format, and broken. Importers are asked in
    rising `order`, and Oddie's own start at 10. The core reads the ranges, tells the die, names
    the tables, links their references, and reports gaps and overlaps.
    """

    name: str
    read: Callable[[Document], Iterable[Draft] | None]
    order: int = 0
