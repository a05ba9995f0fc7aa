"""A spreadsheet's text: cells between commas, semicolons, tabs or pipes."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import dropwhile, islice

from oddie import Refusal
from oddie.formats import Document, Draft
from oddie_adapters.importers.pages.decode.regions import one_under_another
from oddie_adapters.importers.pages.page import Page, Record, is_named_as_a_sheet, lines_of
from oddie_adapters.importers.pages.pipeline import tables_on
from oddie_adapters.importers.pages.ranges import numbered, ranges_of

_DELIMITERS = "\t;|,"
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 100_000
_DECLARED = re.compile(r'"?sep=(.)"?\n', re.I)
_QUOTED_LINE = re.compile(r'^"(?:[^"]|"")*+"$', re.M)
_KEPT_AS_TEXT = re.compile(r"""(?:'|=")([0-9]++ ?[-–] ?[0-9]++)"?""")
"""The ways to stop a spreadsheet from making a date of a range."""


def read(document: Document) -> Iterable[Draft] | None:
    text, named = document.text, is_named_as_a_sheet(document)
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], "\n" + text[declared.end() :]
    else:
        sample = text[:_SAMPLE_CHARACTERS]
        delimiter = max(_DELIMITERS, key=lambda each: _delimiter_score(sample, each, named))
        if not _delimiter_score(sample, delimiter, named):
            # A sheet of one column can be recognised only by its quotes. It gets a delimiter
            # that never occurs.
            if not (named and _QUOTED_LINE.search(sample)):
                return None
            delimiter = "\x1f"
    page = Page(document, _records(text, delimiter), is_sheet=named)
    if delimiter != "\t" or named:  # In other text, tabs may only indent.
        page.records = list(one_under_another(page.records))
    return tables_on(page)


def _records(text: str, delimiter: str) -> Iterator[Record]:
    if delimiter in '"\n':
        raise Refusal("The separator that its first line names cannot be used. Delete that line.")
    reader = csv.reader(
        StringIO(text),
        delimiter=delimiter,
        skipinitialspace=delimiter != " ",
        quoting=csv.QUOTE_NONE if _quotes_are_speech(text, delimiter) else csv.QUOTE_MINIMAL,
    )
    lines, line = lines_of(text), 1
    try:
        for cells in reader:
            spanned = "\n".join(lines[line - 1 : reader.line_num])
            if reader.line_num > line and spanned.count('"') % 2:
                raise Refusal(f"A quote that opens on line {line} is never closed. Close it.")
            if cells and (kept := _KEPT_AS_TEXT.fullmatch(cells[0])):
                cells[0] = kept[1]
            yield Record(
                line, [*map(str.strip, cells)] or [""], "row" if len(cells) > 1 else "text"
            )
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"Line {line} cannot be read ({error}). Look for a stray quote.") from None


def _quotes_are_speech(text: str, delimiter: str) -> bool:
    """Whether a cell goes on after its closing quote, and none needs quotes to hold together."""
    mark = re.escape(delimiter)
    start = rf'(?:^|{mark})"[^"\n{mark}]*+'
    speaks = re.search(rf'{start}" *+[^"\n {mark}]', text, re.M)
    return bool(speaks) and not re.search(rf'{start}(?:""|[\n{mark}])', text, re.M)


def _delimiter_score(sample: str, delimiter: str, named: bool) -> float:
    """How much the lines look like rows of cells, and not like prose with that mark in it."""
    try:
        reader = csv.reader(StringIO(sample), delimiter=delimiter)
        rows = [row for row in islice(reader, _SAMPLE_ROWS) if "".join(row).strip()]
    except csv.Error:
        return 0
    if not named and delimiter == "\t":
        rows = [list(dropwhile(lambda cell: not cell, row)) for row in rows]
    below_titles = list(dropwhile(lambda row: len(row) == 1, rows))
    if named and len(below_titles) > len(rows) / 2:
        rows = below_titles
    split = [row for row in rows if len(row) > 1]
    if not split or len(split) < len(rows) / 2:
        return 0
    if len(rows) == 1 and not named:  # Such as `Luck: 1-3 Bad, 4-6 Good`.
        return 0
    alike = max(Counter(map(len, split)).values())
    ranged = max(sum(bool(ranges_of(row[end].strip())) for row in split) for end in (0, -1))
    if ranged >= len(split) / 2:
        starts_numbered = sum(bool(numbered(row[0])) and not ranges_of(row[0]) for row in split)
        return 0 if starts_numbered > len(split) / 2 else 1 + ranged / len(rows)
    spaced = sum(row[1].startswith(" ") for row in split) > len(split) / 2
    if spaced and delimiter in ",;" and not (named and alike == len(rows)):
        return 0
    regular = alike >= 0.8 * len(split) and len(split) >= max(2, len(rows) - 3, 0.7 * len(rows))
    return alike / len(rows) if regular else 0
