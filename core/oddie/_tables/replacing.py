"""Fits an imported table into the place of a plugin's."""

from msgspec.structs import replace

from oddie._errors import Refusal
from oddie._messages.wording import counted, listed
from oddie._tables.table import Row, Table


def standing_in(new: Table, old: Table) -> Table:
    """`new`, with the columns that the plugin will ask `old` for: by name, or else in order."""
    new = replace(new, apart=old.apart, deck=old.deck, listed=old.listed, inspires=old.inspires)
    if not old.columns or (old.apart and not old.listed):
        # An unlisted table of columns is looked up by what was rolled, which a theme changes.
        return new
    width = len(new.columns) or 1
    places = [new.column(name) for name in old.columns]
    if None in places:
        if width != len(places) and not (old.deck and width < len(places)):
            raise Refusal(
                f"{old.id} has {counted(len(places), 'column')} ({listed(old.columns)}), and "
                f"{new.id} has {width}. Give it the same columns, and import it again."
            )
        places = [place if place < width else None for place in range(len(places))]
    rows = tuple(
        Row(row.low, row.high, tuple("" if at is None else row.cells[at] for at in places))
        for row in new.rows
    )
    return replace(new, columns=old.columns, rows=rows)
