"""Oddie's own table format: one TOML table for each random table, under its id."""

import msgspec
from msgspec import Struct

from oddie._errors import Refusal
from oddie._tables.guessing import guess_die
from oddie._tables.ranges import die_totals, die_with, read_ranges
from oddie._tables.table import Row, Table

_Cells = str | int | list[str | int]


class _Written(Struct, forbid_unknown_fields=True):
    """One table as the file has it."""

    rows: list[_Cells] | dict[str, _Cells] = []
    title: str = ""
    die: str = ""
    columns: list[str] | dict[str, list[str | int]] = []
    credit: str = ""
    apart: bool = False
    deck: bool = False
    listed: bool = True
    inspires: bool = False


def read_toml(text: str) -> list[Table]:
    """The tables of a file. Keys outside any table, such as `credit`, apply to them all."""
    try:
        document = msgspec.toml.decode(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That is not TOML: {error}.") from None
    shared = {key: value for key, value in document.items() if not isinstance(value, dict)}
    tables = []
    for id, fields in document.items():
        if id not in shared:
            try:
                tables.append(_table(id, msgspec.convert(shared | fields, _Written)))
            except (msgspec.ValidationError, Refusal) as error:
                raise Refusal(f"In [{id}]: {error}") from None
    return tables


def _table(id: str, written: _Written) -> Table:
    by_column = isinstance(written.columns, dict)
    entries = _transposed(written) if by_column else written.rows
    if not entries:
        raise Refusal("it has no rows. Give it at least one.")
    die, rows = _rows(entries, written.die, len(written.columns) or 1)
    return Table(
        id=id,
        title=written.title or id.replace("-", " ").capitalize(),
        die=die,
        rows=tuple(rows),
        columns=tuple(written.columns),
        credit=written.credit,
        apart=written.apart or by_column,
        deck=written.deck,
        listed=written.listed,
        inspires=written.inspires,
    )


def _transposed(written: _Written) -> list[_Cells]:
    lists = list(written.columns.values()) if isinstance(written.columns, dict) else []
    if written.rows or len(set(map(len, lists))) > 1:
        raise Refusal("columns that list their own entries must be of one length, with no `rows`.")
    return [list(cells) for cells in zip(*lists, strict=True)]


def _rows(entries: list[_Cells] | dict[str, _Cells], die: str, width: int) -> tuple[str, list[Row]]:
    if isinstance(entries, dict):
        rows = [
            Row(low, high, _cells(cells, width))
            for key, cells in entries.items()
            for low, high in _ranges(key)
        ]
        die = die or guess_die([(row.low, row.high) for row in rows])
        die_totals(die)  # Refuses a die that no table can have.
        return die, rows
    die = die or die_with(len(entries))
    numbers = die_totals(die)
    if len(numbers) != len(entries):
        raise Refusal(f"{die} needs {len(numbers)} rows, and it has {len(entries)}.")
    return die, [Row(n, n, _cells(cells, width)) for n, cells in zip(numbers, entries, strict=True)]


def _ranges(key: str) -> list[tuple[int, int]]:
    ranges = read_ranges(key)
    if ranges is None:
        raise Refusal(f"“{key}” is not a range. Write one like 4, 1-3 or 11,12.")
    return ranges


def _cells(written: _Cells, width: int) -> tuple[str, ...]:
    cells = tuple(map(str, written if isinstance(written, list) else [written]))
    if len(cells) != width:
        raise Refusal(f"the row {list(cells)} needs {width} cells, one for each of `columns`.")
    return cells
