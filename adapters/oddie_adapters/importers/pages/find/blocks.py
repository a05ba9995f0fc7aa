"""Cuts a page into headings, lines of prose, lists and grids."""

import re
from collections.abc import Sequence

from msgspec import Struct

from oddie import limits
from oddie_adapters.importers.pages.page import Record
from oddie_adapters.importers.pages.ranges import is_next, numbered

HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
BULLET = re.compile(r"\A\s*+[-*+•◦▪·–●・]\s+(?:\[[ x]\] )?(.*)")
RULE = re.compile(r"\A\s*+(?:={3,}|-{3,}|\*{3,}|_{3,}|~{3,})\s*")
_BLOCK_ID = re.compile(r"\s*+\^([\w-]+)\s*")
_WRAPPED_LINE = 30
"""A shorter line did not reach the edge of its column."""
_DANGLING_WORDS = tuple(
    f" {word}" for word in ("a", "an", "the", "and", "or", "of", "is", "are", "to", "for", "with")
)
_MOST_WRAPPED_LINES = 12


class Line(Struct, gc=False):
    line: int
    text: str
    set_off: bool = False
    """A blank line or a rule comes before it."""
    indent: int = 0
    is_caption: bool = False
    """The format says that it names the table below."""


class Item(Struct, gc=False):
    """One entry of a list. `roll` is empty if it has a bullet instead of a number."""

    line: int
    roll: str
    text: str
    dotted: bool = False
    """Its number is written `7.` or `7)`, and is not just the first word of a sentence."""


class Block(Struct):
    line: int
    id: str = ""
    """Obsidian's `^id` below it."""


class Heading(Block):
    text: str = ""
    level: int = 1


class Lines(Block):
    """Prose, or entries that have neither numbers nor bullets."""

    lines: list[Line] = []
    is_list: bool = False
    """They are laid out as a list is, or are all that the page holds."""


class List(Block):
    items: list[Item] = []
    indent: int = 0


class Grid(Block):
    records: list[Record] = []


def blocks_of(records: Sequence[Record]) -> list[Block]:
    return _Splitter(records).blocks


class _Splitter:
    def __init__(self, records: Sequence[Record]) -> None:
        self.blocks: list[Block] = []
        self._records = records
        self._open: Block | None = None
        self._blank = True
        for at, record in enumerate(records):
            self._at = at
            blank = record.kind != "header" and not "".join(record.cells).strip()
            if not blank:
                self._add(record)
            self._blank = blank

    def _add(self, record: Record) -> None:
        if record.kind == "text":
            self._text(record.line, record.cells[0].rstrip())
        elif record.kind == "caption":
            self._prose(Line(record.line, record.cells[0], set_off=True, is_caption=True))
        elif isinstance(self._open, Grid) and record.kind == "row":
            self._open.records.append(record)
        else:
            self._start(Grid(record.line, records=[record]))

    def _start(self, block: Block) -> None:
        self.blocks.append(block)
        self._open = block

    def _text(self, line: int, text: str) -> None:
        last, indent = self._open, len(text.expandtabs(4)) - len(text.lstrip().expandtabs(4))
        if heading := HEADING.fullmatch(text):
            self._start(Heading(line, text=heading[2].rstrip("# "), level=len(heading[1])))
        elif RULE.fullmatch(text):
            if isinstance(last, Lines) and not self._blank:
                self._underline(last, level=1 if "=" in text else 2)
            self._open = None
        elif (id := _BLOCK_ID.fullmatch(text)) and self.blocks:
            self.blocks[-1].id = id[1]
            self._open = None
        elif isinstance(last, List) and indent > last.indent + 1 and not _is_aligned(last, text):
            _extend(last.items[-1], "\n", text)
        else:
            self._entry_or_prose(line, text, indent)

    def _entry_or_prose(self, line: int, text: str, indent: int) -> None:
        last, item = self._open, _item(line, text)
        if isinstance(last, List) and self._is_wrapped(last.items[-1], text, item):
            _extend(last.items[-1], " ", text)
        elif item:
            self._list(item, indent)
        elif isinstance(last, Grid) and not self._blank and not text.endswith(":"):
            last.records.append(Record(line, [text.strip()]))
        else:
            self._prose(Line(line, text.strip(), self._blank or last is None, indent))

    def _prose(self, line: Line) -> None:
        if not (self.blocks and isinstance(self.blocks[-1], Lines) and not self.blocks[-1].id):
            self.blocks.append(Lines(line.line))
        self._open = self.blocks[-1]
        if isinstance(self._open, Lines):
            self._open.lines.append(line)

    def _underline(self, prose: Lines, level: int) -> None:
        title = prose.lines.pop()
        if not prose.lines:
            self.blocks.pop()
        self._start(Heading(title.line, text=title.text, level=level))

    def _is_wrapped(self, above: Item, text: str, item: Item | None) -> bool:
        """Whether a line ends the sentence of the row above, even if it begins with a number."""
        words = (item.text or item.roll.lstrip("0123456789 ")) if item else text.lstrip()
        is_cut_short = len(above.text) >= _WRAPPED_LINE or above.text.endswith(_DANGLING_WORDS)
        if self._blank or not is_cut_short or above.text.endswith((".", "!", "?")):
            return False
        if item is None or not words[:1].islower():
            return words[:1].islower()
        if (item.dotted and item.text) or not (item.roll and above.roll):
            return False
        below = self._records[self._at + 1 : self._at + _MOST_WRAPPED_LINES]
        rolls = (found[0] for record in below if (found := numbered(record.cells[0])))
        following = next(rolls, None)
        if following is None:
            return above.text[0].isupper() and not is_next(above.roll, item.roll)
        return is_next(above.roll, following) and not is_next(item.roll, following)

    def _list(self, item: Item, indent: int) -> None:
        last = self._open
        if isinstance(last, Grid) and item.roll and not self._blank:
            last.records.append(Record(item.line, [item.roll, item.text]))
            return
        if isinstance(last, Lines) and item.roll:
            last = self._rejoined(last, item) or last
        if isinstance(last, List) and _continues(last, item):
            last.items.append(item)
        else:
            self._start(List(item.line, items=[item], indent=indent))

    def _rejoined(self, between: Lines, item: Item) -> List | None:
        """Lines between one number and the very next are the end of a row."""
        before = self.blocks[-2] if len(self.blocks) > 1 else None
        if not (isinstance(before, List) and is_next(before.items[-1].roll, item.roll)):
            return None
        above = self.blocks[-3] if len(self.blocks) > 2 else None
        titles = [line.text for line in above.lines[-2:]] if isinstance(above, Lines) else []
        for line in between.lines:
            # A new page of a PDF brings its number, and the table's header again.
            if not (line.text in titles or (line.text.isdecimal() and line.set_off)):
                _extend(before.items[-1], " ", line.text)
        self.blocks.pop()
        self._open = before
        return before


def _extend(item: Item, separator: str, text: str) -> None:
    if len(item.text) <= limits.CELL_CHARACTERS:  # Past that, it is refused.
        is_hyphenated = separator == " " and item.text.endswith("-") and item.text[-2:-1].isalpha()
        item.text += text.strip() if is_hyphenated else separator + text.strip()


def _item(line: int, text: str) -> Item | None:
    if found := numbered(text):
        return Item(line, *found, dotted=f"{found[0]} " not in text[: len(found[0]) + 9])
    bullet = BULLET.fullmatch(text)
    return Item(line, "", bullet[1]) if bullet else None


def _is_aligned(last: List, text: str) -> bool:
    """Whether an indented line is only a number that has been lined up on its right."""
    found, above = numbered(text), last.items[-1]
    return found is not None and is_next(above.roll, found[0]) and "\n" not in above.text


def _continues(last: List, item: Item) -> bool:
    """A list goes on until its kind changes, or its numbers start again."""
    first, before = last.items[0].roll, last.items[-1].roll
    if not (first and item.roll):
        return first == item.roll
    if last.items[-1].dotted and not item.dotted:
        return is_next(before, item.roll)
    return item.roll != first or before == first
