"""A random table. A deck is a table whose rows are drawn without replacement."""

from collections.abc import Sequence

from msgspec import Struct

from oddie._messages.blocks import Roll, Span
from oddie._tables.ranges import die_with


class Row(Struct, frozen=True, array_like=True, gc=False):
    """One row of a table: the cells that go with the totals from `low` to `high`."""

    low: int
    """The lowest total that gives this row. For `6 or less`, it is minus a billion."""
    high: int
    """The highest total that gives this row. For `10+`, it is a billion."""
    cells: tuple[str, ...]
    """The row's text, with one cell for each column."""


class Table(Struct, frozen=True, omit_defaults=True):
    """A random table or a deck. A cell may hold `[[2d6]]`, `[[table]]` or `[[table.column]]`."""

    id: str
    """The name by which commands, plugins and other tables refer to it, such as `bad-omens`."""
    title: str
    """The name that players are shown."""
    die: str
    """What is rolled on it, such as `d20`, `2d6`, `d66`, `d8+1` or `d8+d12`."""
    rows: tuple[Row, ...]
    """One row for each total of the die. Rows past the die's ends are for rolls with a bonus."""
    columns: tuple[str, ...] = ()
    """The name of each column. A table of one column needs none."""
    credit: str = ""
    """Its author or licence, shown with its rows."""
    apart: bool = False
    """Whether each column gets a roll of its own."""
    deck: bool = False
    """Whether its rows are cards, which are drawn without replacement."""
    listed: bool = True
    """Whether `tables` lists it. If not, only `tables all` does."""
    inspires: bool = False
    """Whether the oracle's twists, and any game that wants a prompt, may roll on it."""
    alias: str = ""
    """A shorter id for a plugin's table. A table that has one loses every clash of names."""
    answers: str = ""
    """What the oracle rolls on it for: `who`, `where` or another kind of question, or `twist`."""
    composed: bool = False
    """Whether the rolls that build its rows stay unshown. Of two columns, the first is a name."""
    official: str = ""
    """An importer's key for a table that takes the place of this one, once it is imported."""

    @classmethod
    def of(cls, id: str, *entries: str) -> "Table":
        """A table of equally likely entries."""
        rows = tuple(Row(number, number, (entry,)) for number, entry in enumerate(entries, 1))
        return cls(id, id.replace("-", " ").capitalize(), die_with(len(rows)), rows)

    def column(self, name: str) -> int | None:
        """The index of the column with this name, in any letter case; None if there is none."""
        folded = [column.casefold() for column in self.columns]
        return folded.index(name.casefold()) if name.casefold() in folded else None


class Result(Struct, frozen=True):
    """What a roll on a table, or a draw from a deck, gave. `result["name"]` is one column."""

    number: int
    """The total rolled, or the card's number in its deck."""
    cells: dict[str, str]
    """The text under each column's name, or under the table's title if it names no columns."""
    dice: Sequence[Span] = ()
    """The dice that chose the row, ready to show in a `Roll`."""
    trail: Sequence[Roll] = ()
    """The other rolls that it took: on nested tables, of dice in cells, and into gaps."""

    @property
    def text(self) -> str:
        """The cells that are not empty, joined by ` · `."""
        return " · ".join(filter(None, self.cells.values()))

    def __getitem__(self, column: str) -> str:
        """The text of one column, named in any letter case."""
        return {name.casefold(): cell for name, cell in self.cells.items()}[column.casefold()]
