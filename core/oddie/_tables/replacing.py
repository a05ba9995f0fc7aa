"""Adapts an imported table so that it can replace a plugin's."""

from msgspec.structs import replace

from oddie._errors import Refusal
from oddie._messages.wording import counted, listed
from oddie._tables.table import Table

_FLAGS = ("apart", "deck", "listed", "inspires", "alias", "answers", "composed")


def standing_in(new: Table, old: Table) -> Table:
    """`new`, with the flags of `old` and the columns that its plugin will ask for."""
    indexes = column_indexes(new, old)
    new = replace(new, **{flag: getattr(old, flag) for flag in _FLAGS})
    if not indexes:
        return new
    rows = tuple(
        replace(row, cells=tuple("" if index is None else row.cells[index] for index in indexes))
        for row in new.rows
    )
    return replace(new, columns=old.columns, rows=rows)


def column_indexes(new: Table, old: Table) -> list[int | None]:
    """The index in `new` of each column of `old`, matched by name and then in order.

    A deck needs only its first column, which names the cards.
    """
    if old.composed and len(new.columns) != len(old.columns):
        return []  # Nothing asks for its columns by name.
    if not old.columns or (old.apart and not old.listed):
        # The columns of such a table are named after another table's results. A theme changes
        # those results, so the new table keeps its own column names.
        return []
    width = len(new.columns) or 1
    indexes = [new.column(name) for name in old.columns]
    unmatched = [index for index in range(width) if index not in indexes]
    if width == len(indexes):
        return [unmatched.pop(0) if index is None else index for index in indexes]
    if indexes[0] is None and old.deck and unmatched:
        indexes[0] = unmatched[0]
    if indexes[0] is None or (None in indexes and not old.deck):
        raise Refusal(
            f"{old.id} has {counted(len(indexes), 'column')} ({listed(old.columns)}), and "
            f"{new.id} has {width}. Give it the same columns, and import it again."
        )
    return indexes
