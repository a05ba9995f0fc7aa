"""Reads the stand-in tables, any of which a game may have replaced with one of another shape."""

from oddie import matches, unquoted
from oddie_labyrinthiathan.state import Turn, View

_LONGEST_NAME = 50


class Entry:
    """One row. A column that its table lacks reads as empty."""

    def __init__(self, cells: dict[str, str]) -> None:
        self._cells = {column.casefold(): cell.strip() for column, cell in cells.items()}

    def __getitem__(self, column: str) -> str:
        return self._cells.get(column, "")

    def main(self, column: str) -> str:
        """The column that the row cannot do without, or failing that its first."""
        return self[column] or next(iter(self._cells.values()), "")

    @property
    def name(self) -> str:
        """Fit to name a character, and to type."""
        return unquoted(self.main("name"))[:_LONGEST_NAME].strip() or "Nameless"


def entries(view: View, id: str) -> list[Entry]:
    table = view.table(id)
    columns = table.columns or (table.title,)
    return [Entry(dict(zip(columns, row.cells, strict=False))) for row in table.rows]


def by_name(view: View, id: str) -> dict[str, Entry]:
    return {entry.name: entry for entry in entries(view, id)}


def named(turn: Turn, id: str, name: str) -> Entry:
    """The row of that name, or an empty one."""
    names = [entry.name for entry in entries(turn, id)]
    found = matches(name, names, exactly=True)
    return Entry(turn.read_row(id, names.index(found[0])).cells if found else {})


def rolled(turn: Turn, id: str) -> Entry:
    return Entry(turn.roll_on(id, hand="program").cells)


def drawn(turn: Turn, id: str) -> Entry:
    return Entry(turn.draw(id).cells)


def line(turn: Turn, id: str) -> str:
    return turn.roll_on(id, hand="program").text


def for_face(turn: Turn, id: str, face: int, sides: int) -> Entry:
    """The row for a die's face. A table for some other die is spread over this one's sides."""
    rows = turn.table(id).rows
    index = (face - 1) * len(rows) // sides
    if (min(row.low for row in rows), max(row.high for row in rows)) == (1, sides):
        index = next((n for n, row in enumerate(rows) if row.low <= face <= row.high), index)
    return Entry(turn.read_row(id, index).cells)
