"""Oddie's own table format: one TOML table for each random table, under its id."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from oddie._errors import Refusal
from oddie._messages.wording import clipped, counted, listed
from oddie._tables.guessing import guess_die
from oddie._tables.ranges import die_totals, die_with, read_ranges
from oddie._tables.table import Row, Table

_Cell = str | int | float
_Cells = _Cell | list[_Cell]


class _Written(Struct):
    """One table as the file has it."""

    rows: list[_Cells] | dict[str, _Cells] = []
    title: str = ""
    die: str = ""
    columns: list[str] | dict[str, list[_Cell]] = []
    credit: str = ""
    apart: bool = False
    deck: bool = False
    listed: bool = True
    inspires: bool = False
    alias: str = ""
    answers: str = ""
    composed: bool = False
    official: str = ""


_NEEDS = {
    "rows": 'a list of texts, as in rows = ["heron", "rook"], or ranges, as in rows.1-3 = "heron"',
    "title": 'text in quotes, as in title = "Omens"',
    "die": 'a die in quotes, as in die = "d6"',
    "columns": 'a list of names, as in columns = ["Omen", "Meaning"], or a list under each name',
    "credit": 'text in quotes, as in credit = "Ann"',
    "alias": 'an id in quotes, as in alias = "omens"',
    "answers": 'a kind of question in quotes, as in answers = "who"',
    "official": 'a key in quotes, as in official = "datasworn:classic/name/ironlander"',
    **dict.fromkeys(
        ("apart", "deck", "listed", "inspires", "composed"), "true or false, with no quotes"
    ),
}
_OTHER_NAMES = {"name": "title", "dice": "die", "roll": "die", "author": "credit"}
_OTHER_NAMES |= dict.fromkeys(("entries", "items", "results", "options", "values"), "rows")


class _BadKeyError(Exception):
    """Its arguments are the key that is at fault, if any is, and what to tell the user."""


def read_toml_values(text: str) -> dict[str, Any]:
    """Any TOML. If it is malformed, the `Refusal` starts `Line 3`, and gives the fix."""
    try:
        document: dict[str, Any] = msgspec.toml.decode(text)
    except RecursionError:
        raise Refusal("Its lists are nested too deeply. Flatten them.") from None
    except ValueError as error:
        from oddie._tables.toml_errors import syntax_refusal

        raise syntax_refusal(text, str(error)) from None
    return document


def read_toml_table(id: str, fields: dict[str, Any]) -> Table:
    """One table in Oddie's own format, from the keys under its heading. Refuses a bad one."""
    try:
        return _table(id, _written(fields))
    except _BadKeyError as error:
        raise Refusal(error.args[1]) from None


def read_toml(text: str) -> list[Table]:
    """The tables of a file. Keys outside any table, such as `credit`, apply to them all."""
    document = read_toml_values(text)
    shared = {key: value for key, value in document.items() if not isinstance(value, dict)}
    tables = []
    for id, fields in document.items():
        if id not in shared:
            try:
                tables.append(_table(id, _written(shared | fields)))
            except _BadKeyError as error:
                from oddie._tables.toml_errors import line_of

                key, reason = error.args
                where = f"In [{clipped(id)}], line {line_of(text, id, key)}"
                raise Refusal(f"{where}: {reason}") from None
    return tables


def _written(fields: dict[str, Any]) -> _Written:
    if unknown := [key for key in fields if key not in _NEEDS]:
        key = unknown[0]
        raise _BadKeyError(key, f"a table has no key “{clipped(key)}”. {_advice_on(key)}")
    try:
        return msgspec.convert(fields, _Written)
    except msgspec.ValidationError as error:
        key = next(key for key in _NEEDS if f"`$.{key}" in str(error))
        raise _BadKeyError(key, f"`{key}` must be {_NEEDS[key]}.") from None


def _advice_on(key: str) -> str:
    from difflib import get_close_matches

    if read_ranges(key):
        return f'Write a row as rows."{key}" = "its text".'
    word = key[:40].lower()
    close = get_close_matches(word, [*_NEEDS, *_OTHER_NAMES], n=1, cutoff=0.7)
    if close:
        return f"Did you mean `{_OTHER_NAMES.get(close[0], close[0])}`?"
    return f"Its keys are {listed(_NEEDS)}."


def _totals(die: str) -> Sequence[int]:
    try:
        return die_totals(die)
    except Refusal as refusal:
        raise _BadKeyError("die", refusal.reason) from None


def _table(id: str, written: _Written) -> Table:
    by_column = isinstance(written.columns, dict)
    entries = _transposed(written) if by_column else written.rows
    if not entries:
        raise _BadKeyError("", 'it has no rows. Give it some, as in rows = ["heron", "rook"].')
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
        alias=written.alias,
        answers=written.answers,
        composed=written.composed,
        official=written.official,
    )


def _transposed(written: _Written) -> list[_Cells]:
    lists = list(written.columns.values()) if isinstance(written.columns, dict) else []
    if written.rows or len(set(map(len, lists))) > 1:
        raise _BadKeyError(
            "columns", "columns that list their own entries must be of one length, with no `rows`."
        )
    return [list(cells) for cells in zip(*lists, strict=True)]


def _rows(entries: list[_Cells] | dict[str, _Cells], die: str, width: int) -> tuple[str, list[Row]]:
    if isinstance(entries, dict):
        rows = [
            Row(low, high, _cells(cells, width, key))
            for key, cells in entries.items()
            for low, high in _ranges(key)
        ]
        die = die or guess_die([(row.low, row.high) for row in rows])
        _totals(die)  # Refuses a die that no table can have.
        return die, rows
    die = die or die_with(len(entries))
    numbers = _totals(die)
    if len(numbers) != len(entries):
        raise _BadKeyError(
            "die",
            f"{die} needs {counted(len(numbers), 'row')}, and it has {len(entries):,}. "
            'Change the die, or give each row its range, as in rows.1-3 = "heron".',
        )
    return die, [Row(n, n, _cells(cells, width)) for n, cells in zip(numbers, entries, strict=True)]


def _ranges(key: str) -> list[tuple[int, int]]:
    ranges = read_ranges(key)
    if ranges is None:
        raise _BadKeyError(key, f"“{clipped(key)}” is not a range. Write one like 4, 1-3 or 11,12.")
    return ranges


def _cells(written: _Cells, width: int, key: str = "rows") -> tuple[str, ...]:
    cells = tuple(map(str, written if isinstance(written, list) else [written]))
    if len(cells) != width:
        raise _BadKeyError(
            key,
            f"the row “{clipped(', '.join(cells))}” needs {counted(width, 'cell')}, and it has "
            f"{len(cells)}. Give `columns` a name for each cell.",
        )
    return cells
