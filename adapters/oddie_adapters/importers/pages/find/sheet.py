"""One table's worth of cells, with its header found and its ranges in columns."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from oddie_adapters.importers.cells import BOUND_NAMES, EMPTY_CELLS
from oddie_adapters.importers.pages.candidate import Range
from oddie_adapters.importers.pages.names import COLUMN_NAMES, is_die_header
from oddie_adapters.importers.pages.page import Record
from oddie_adapters.importers.pages.ranges import (
    USUAL_ROW_COUNTS,
    all_ranges,
    are_consecutive,
    has_spans,
    numbered,
    ranges_of,
)
from oddie_adapters.importers.weights import (
    WEIGHT_NAMES,
    read_weight,
    running_totals,
    whole_weights,
)

_ROWS_SAMPLED = 500


class Sheet:
    """Rows of one width. Readers take `header` and `body`, or `rows` for the cells as written."""

    def __init__(self, rows: Sequence[Record], ruled: bool) -> None:
        """If `ruled`, the format says whether the first row is a header."""
        self.rows = _transposed_if_sideways(_with_numbered_cells_as_rows(rows))
        self.line = rows[0].line
        self._ruled = ruled

    @property
    def header(self) -> list[str]:
        """Empty texts, if it has no header."""
        return self._parts[0]

    @property
    def body(self) -> Sequence[Record]:
        return self._parts[1]

    @cached_property
    def _parts(self) -> tuple[list[str], Sequence[Record]]:
        return _with_bounds_joined(*_header_and_body(self.rows, self._ruled))


def ranges_in(body: Sequence[Record], at: int) -> list[Range]:
    return all_ranges(row.cells[at] for row in body)


def mostly_ranges(body: Sequence[Record], at: int) -> bool:
    cells = [row.cells[at] for row in body[:_ROWS_SAMPLED] if row.cells[at] not in EMPTY_CELLS]
    return bool(cells) and sum(bool(ranges_of(cell)) for cell in cells) >= len(cells) / 2


def _header_and_body(rows: Sequence[Record], ruled: bool) -> tuple[list[str], Sequence[Record]]:
    first, *rest = rows
    width, is_marked = len(first.cells), first.kind == "header"
    ranged = [at for at in range(width) if mostly_ranges(rest, at)]
    if ranged:
        is_header = not ranges_of(first.cells[ranged[0]]) or is_marked
        is_header &= not (ranges_of(first.cells[0]) and 0 in ranged)
    else:
        has_names = any(cell.lower() in COLUMN_NAMES for cell in first.cells)
        is_ragged = bool(rest) and all(first.cells) and not all(rest[-1].cells)
        is_likely = has_names or is_ragged or len(rows) not in USUAL_ROW_COUNTS
        is_header = not ranges_of(first.cells[0]) and (is_marked if ruled else is_likely)
    if not is_header:
        return [""] * width, rows
    if ranged and _is_second_header(first, rest[0], ranged[0]):
        above, (first, *rest) = first, rest
        names = _names_in_groups(above.cells, first.cells)
        return names, [row for row in rest if row.cells not in (above.cells, first.cells)]
    return first.cells, [row for row in rest if row.cells != first.cells]


def _names_in_groups(groups: Sequence[str], names: Sequence[str]) -> list[str]:
    """Columns of one name are told apart by the group that each is under."""
    over: Iterable[str] = accumulate(groups, lambda left, own: own or left)
    return [
        f"{group} {name}".strip() if not name or names.count(name) > 1 else name
        for group, name in zip(over, names, strict=True)
    ]


def _is_second_header(first: Record, second: Record, ranged: int) -> bool:
    """Whether the first row only groups the columns, and the second names them."""
    cell = second.cells[ranged]
    if second.kind == "header" or ("" in first.cells and is_die_header(cell)):
        return not ranges_of(cell)
    names_all = ranged == 0 and "" in first.cells and all(second.cells[1:])
    return names_all and not any(map(str.isdigit, cell))


def _with_bounds_joined(
    header: list[str], body: Sequence[Record]
) -> tuple[list[str], Sequence[Record]]:
    """Makes one column of ranges out of `min` and `max`, or out of weights."""
    names = [re.sub(r"roll|range|d[0-9]+|[\W_]", "", name.lower()) for name in header]
    for at, pair in enumerate(pairwise(names)):
        if pair in BOUND_NAMES or (len(names) > 2 and not any(pair) and _are_bounds(body, at)):
            rolls = [" to ".join(filter(None, row.cells[at : at + 2])) for row in body]
            label = header[at].replace("_", " ") if is_die_header(header[at]) else "Roll"
            return _spliced(header, body, slice(at, at + 2), label, rolls)
    if len(names) == 2 and any(name in WEIGHT_NAMES for name in names):
        at = 1 if names[1] in WEIGHT_NAMES else 0
        weights = [weight for row in body if (weight := read_weight(row.cells[at]))]
        if len(weights) == len(body):
            rolls = running_totals(whole_weights(weights))
            return _spliced(header, body, slice(at, at + 1), "Roll", rolls)
    return header, body


def _are_bounds(body: Sequence[Record], at: int) -> bool:
    """Whether this column and the next hold the two ends of ranges."""
    pairs = [row.cells[at : at + 2] for row in body[:_ROWS_SAMPLED]]
    if not all(low.isdecimal() and (high.isdecimal() or not high) for low, high in pairs):
        return False
    ranges = all_ranges(f"{low}-{high or low}" for low, high in pairs)
    is_whole = len(ranges) == len(pairs) and has_spans(ranges)
    return is_whole and ranges[0][0] == 1 and are_consecutive(ranges)


def _spliced(
    header: list[str], body: Sequence[Record], columns: slice, label: str, rolls: list[str]
) -> tuple[list[str], Sequence[Record]]:
    def put(roll: str, cells: list[str]) -> list[str]:
        return [roll, *cells[: columns.start], *cells[columns.stop :]]

    pairs = zip(rolls, body, strict=True)
    return put(label, header), [Record(row.line, put(roll, row.cells)) for roll, row in pairs]


def _transposed_if_sideways(rows: Sequence[Record]) -> Sequence[Record]:
    """Swaps rows and columns, if the ranges run along the first row."""
    first, *rest = rows
    ranges = all_ranges(first.cells[1:])
    across = len(ranges) >= len(first.cells) - 1 and len(rest) < len(first.cells)
    opens = ranges_of(first.cells[0]) or is_die_header(first.cells[0])
    if not (rest and across and opens and are_consecutive(all_ranges(first.cells))):
        return rows
    if mostly_ranges(rest, 0):
        return rows
    columns = zip(*(row.cells for row in rows), strict=True)
    return [Record(first.line, list(cells)) for cells in columns]


def _with_numbered_cells_as_rows(rows: Sequence[Record]) -> Sequence[Record]:
    """Makes a row of each cell, if each has its own number: `1. Ash | 3. Elm`."""
    split = []
    for row in rows:
        for cell in filter(None, row.cells):
            found = numbered(cell)
            if not (found and found[1]):
                return rows
            split.append(Record(row.line, list(found)))
    split.sort(key=lambda row: ranges_in([row], 0))
    return split if are_consecutive(ranges_in(split, 0)) else rows
