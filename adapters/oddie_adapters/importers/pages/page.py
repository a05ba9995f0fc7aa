"""What every format is decoded to: lines of text, and rows of cells."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Literal

from msgspec import Struct

from oddie import Refusal, limits
from oddie.formats import Document
from oddie_adapters.importers.cells import check_cells

_LINES_AROUND_A_TABLE = 100


class Record(Struct, gc=False):
    """A line of text, in one cell, or a row of a grid.

    Text is marked as Markdown marks it: `# heading`, `- bullet`, `1. entry`, `---` and `^block-id`.
    """

    line: int
    cells: list[str]
    kind: Literal["text", "caption", "header", "row"] = "row"
    """It is a caption or a header only if the format says so."""


def text_record(line: int, text: str = "") -> Record:
    return Record(line, [text], "text")


def block_end(line: int) -> list[Record]:
    """Keeps the list or grid above from going on into what follows."""
    return [text_record(line), text_record(line, "---")]


class Page:
    """A text file, a web page, or one sheet of a workbook."""

    def __init__(
        self,
        document: Document,
        records: Iterable[Record],
        *,
        title: str = "",
        marked_up: bool = False,
        is_sheet: bool = False,
    ) -> None:
        self.file = PurePosixPath("" if document.pasted else document.name)
        self.pasted = document.pasted
        self.records = _bounded(records)
        self.title = title
        """From front matter, a web page's head, or a sheet's tab."""
        self.marked_up = marked_up
        """Whether the format has markup for headings and tables, as Markdown does."""
        self.is_sheet = is_sheet

    def clean(self, text: str) -> str:
        """The text without its markup."""
        return text

    def key(self, block_id: str) -> str:
        """The name by which links refer to the table with this block id."""
        return block_id


def is_named_as_a_sheet(document: Document) -> bool:
    return document.name.lower().endswith((".csv", ".tsv"))


def lines_of(text: str) -> list[str]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > limits.FILE_LINE_CHARACTERS:
            raise Refusal(
                f"Line {number} is over the limit of {limits.FILE_LINE_CHARACTERS:,} characters. "
                "Give each entry a line of its own."
            )
    return lines


def _bounded(records: Iterable[Record]) -> list[Record]:
    """Refuses a page as soon as it is plainly too large, before the work of reading it."""
    kept, cells, run = [], 0, 0
    for record in records:
        cells += len(record.cells)
        run = run + 1 if any(record.cells) else 0
        if run > limits.TABLE_ROWS + _LINES_AROUND_A_TABLE:
            raise Refusal(
                f"A table in it is over the limit of {limits.TABLE_ROWS:,} rows. Split it up."
            )
        check_cells(cells)
        kept.append(record)
    return kept
