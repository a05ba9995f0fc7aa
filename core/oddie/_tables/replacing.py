"""Fits an imported table into the place of a plugin's."""

from msgspec.structs import replace

from oddie._errors import Refusal
from oddie._messages.wording import counted, listed
from oddie._tables.table import Row, Table


def standing_in(new: Table, old: Table) -> Table:
    """`new`, with the manner of `old` and the columns that its plugin will ask for."""
    places = column_places(new, old)
    new = replace(new, apart=old.apart, deck=old.deck, listed=old.listed, inspires=old.inspires)
    if not places:
        return new
    rows = tuple(
        Row(row.low, row.high, tuple("" if at is None else row.cells[at] for at in places))
        for row in new.rows
    )
    return replace(new, columns=old.columns, rows=rows)


def column_places(new: Table, old: Table) -> list[int | None]:
    """Where in `new` each column of `old` is: by name, and the rest in order.

    A deck needs only its first column, which names the cards.
    """
    if not old.columns or (old.apart and not old.listed):
        # An unlisted table of columns is looked up by what was rolled, which a theme changes.
        return []
    width = len(new.columns) or 1
    places = [new.column(name) for name in old.columns]
    spare = [at for at in range(width) if at not in places]
    if width == len(places):
        return [spare.pop(0) if at is None else at for at in places]
    if places[0] is None and old.deck and spare:
        places[0] = spare[0]
    if places[0] is None or (None in places and not old.deck):
        raise Refusal(
            f"{old.id} has {counted(len(places), 'column')} ({listed(old.columns)}), and "
            f"{new.id} has {width}. Give it the same columns, and import it again."
        )
    return places
