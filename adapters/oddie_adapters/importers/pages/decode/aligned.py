"""Tables whose columns are lined up with tabs or spaces, as in Pandoc and text from a PDF."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from oddie import limits
from oddie_adapters.importers.cells import check_cells
from oddie_adapters.importers.pages.find.blocks import BULLET, HEADING
from oddie_adapters.importers.pages.names import is_die_header
from oddie_adapters.importers.pages.page import Record, block_end, text_record
from oddie_adapters.importers.pages.ranges import ranges_of

_COLUMN_RULE = re.compile(r" *+(?:-{2,}+|={2,}+)(?: ++(?:-{2,}+|={2,}+))++ *+")
_FULL_RULE = re.compile(r" *+-{5,}+ *+")
_BOX_RULE = re.compile(r" *+\+(?:[-=:]++\+)++ *+")
_WORDS = re.compile(r"\S++(?: \S++)*+")
_WORD = re.compile(r"\S++")
_MAY_START = re.compile(r"\s*+(?:--|==|\+[-=]|\S{1,8}+  ++\S++(?: \S++)*+  ++\S)")

_Table = tuple[list[Record], int]
"""Its rows, and the index of the line after it."""


def records_of(lines: Sequence[str]) -> Iterator[Record]:
    at = 0
    while at < len(lines):
        if table := table_at(lines, at):
            yield from table[0]
            at = table[1]
        else:
            yield record_of(at + 1, lines[at])
            at += 1


def record_of(number: int, line: str) -> Record:
    """A row if tabs separate cells in it, and otherwise text."""
    if "\t" in line and not (BULLET.match(line) or HEADING.match(line)):
        cells = [cell.strip() for cell in line.split("\t")]
        if sum(map(bool, cells)) > 1:
            return Record(number, cells)
    return text_record(number, line)


def table_at(lines: Sequence[str], at: int) -> _Table | None:
    """The table that starts on this line, if one does."""
    below = lines[at + 1] if at + 1 < len(lines) else ""
    if not (_MAY_START.match(lines[at]) or _COLUMN_RULE.fullmatch(below)):
        return None
    table = _boxed(lines, at) or _ruled(lines, at) or _spaced(lines, at)
    return ([*table[0], *block_end(table[1])], table[1]) if table else None


def _boxed(lines: Sequence[str], at: int) -> _Table | None:
    """Pandoc's grid table, with `+---+` between its rows."""
    if not _BOX_RULE.fullmatch(lines[at]):
        return None
    groups: list[list[Record]] = []
    while at < len(lines) and lines[at].lstrip().startswith(("+", "|")):
        if _BOX_RULE.fullmatch(lines[at]):
            groups.append([])
        else:
            cells = lines[at].strip().strip("|").split("|")
            groups[-1].append(Record(at + 1, [cell.strip() for cell in cells]))
        at += 1
    rows: list[Record] = []
    for group in filter(None, groups):
        for row in group:
            # Some tools rule off only the header.
            is_new = row is group[0] or len(groups) < 4 or ranges_of(row.cells[0])
            _add(rows, row, continues=not is_new)
    if rows and not ranges_of(rows[0].cells[0]):
        rows[0].kind = "header"
    return rows, at


def _ruled(lines: Sequence[str], at: int) -> _Table | None:
    """Pandoc's and reStructuredText's tables, with a run of dashes for each column."""
    is_framed = _is_rule(lines[at])
    header = at + is_framed
    near = range(header + 1, min(header + 2 + is_framed, len(lines)))
    rule = next((n for n in near if _COLUMN_RULE.fullmatch(lines[n])), None)
    if rule is None or not lines[header].strip():
        if not _COLUMN_RULE.fullmatch(lines[at]):
            return None
        rule = header = at
    starts = [found.start() for found in _WORD.finditer(lines[rule])]
    rows: list[Record] = []
    for n in range(header, rule):
        _add(rows, Record(n + 1, _cut(lines[n], starts), "header"), continues=True)
    top, at = len(rows), rule + 1
    while at < len(lines) and not _is_rule(lines[at]):
        if lines[at].strip():
            cells = _cut(lines[at], starts)
            check_cells(len(rows) * len(starts))
            _add(rows, Record(at + 1, cells), continues=len(rows) > top and not cells[0])
        elif not (is_framed and _goes_on(lines, at + 1, starts)):
            return rows, at
        at += 1
    return rows, at + 1


def _is_rule(line: str) -> bool:
    return bool(_FULL_RULE.fullmatch(line) or _COLUMN_RULE.fullmatch(line))


def _goes_on(lines: Sequence[str], at: int, starts: Sequence[int]) -> bool:
    """Whether the line after a blank one is another row, or the closing rule."""
    line = lines[at] if at < len(lines) else ""
    return bool(_FULL_RULE.fullmatch(line)) or len(_WORDS.findall(line)) >= min(2, len(starts))


def _spaced(lines: Sequence[str], at: int) -> _Table | None:
    """A header that starts with a die, and has wide gaps between three or more names."""
    names = list(_WORDS.finditer(lines[at]))
    if len(names) < 3 or not is_die_header(names[0][0]):
        return None
    starts = [name.start() for name in names]
    rows, at = [Record(at + 1, [name[0] for name in names], "header")], at + 1
    while at < len(lines) and lines[at].strip():
        cells = _WORDS.findall(lines[at])
        cells = cells if len(cells) == len(names) else _cut(lines[at], starts)
        if not ranges_of(cells[0]) and (cells[0] or len(rows) == 1):
            break
        check_cells(len(rows) * len(starts))
        _add(rows, Record(at + 1, cells), continues=not cells[0])
        at += 1
    return (rows, at) if len(rows) > 1 else None


def _cut(line: str, starts: Sequence[int]) -> list[str]:
    """Each word goes to the column that its middle is in."""
    cells: list[list[str]] = [[] for _ in starts]
    for word in _WORD.finditer(line):
        cells[max(0, bisect_right(starts, (word.start() + word.end()) // 2) - 1)].append(word[0])
    return [" ".join(words) for words in cells]


def _add(rows: list[Record], row: Record, *, continues: bool) -> None:
    if not (continues and rows and len(rows[-1].cells) == len(row.cells)):
        rows.append(row)
        return
    for at, cell in enumerate(row.cells):
        if cell and len(rows[-1].cells[at]) <= limits.CELL_CHARACTERS:  # Past that, it is refused.
            rows[-1].cells[at] = f"{rows[-1].cells[at]} {cell}".lstrip()
