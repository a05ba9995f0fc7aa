"""A random table. A deck is a table whose rows are drawn without replacement."""

from collections.abc import Sequence

from msgspec import Struct

from oddie._messages.blocks import Roll, Span
from oddie._tables.ranges import die_with


class Row(Struct, frozen=True, array_like=True):
    """The cells that go with the totals from `low` to `high`."""

    low: int
    high: int
    cells: tuple[str, ...]


class Table(Struct, frozen=True, omit_defaults=True):
    """Rows under a die. A cell may hold `[[2d6]]`, `[[other-table]]` or `[[table.column]]`."""

    id: str
    title: str
    die: str
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ()
    credit: str = ""
    apart: bool = False
    """Each column gets a roll of its own."""
    deck: bool = False
    listed: bool = True
    """False keeps a game's inner workings out of the short list of tables."""
    inspires: bool = False
    """The oracle's twists, and any game that wants a prompt, may roll on it."""

    @classmethod
    def of(cls, id: str, *entries: str) -> "Table":
        """A table of equally likely entries."""
        rows = tuple(Row(number, number, (entry,)) for number, entry in enumerate(entries, 1))
        return cls(id, id.replace("-", " ").capitalize(), die_with(len(rows)), rows)

    def column(self, name: str) -> int | None:
        folded = [column.casefold() for column in self.columns]
        return folded.index(name.casefold()) if name.casefold() in folded else None


class Result(Struct, frozen=True):
    """What a roll on a table, or a draw from a deck, gave. `result["name"]` is one column."""

    number: int
    """The total rolled, or the card's place in its deck."""
    cells: dict[str, str]
    dice: Sequence[Span] = ()
    trail: Sequence[Roll] = ()
    """The rolls made on the way: nested tables, dice in cells, and gaps."""

    @property
    def text(self) -> str:
        return " · ".join(filter(None, self.cells.values()))

    def __getitem__(self, column: str) -> str:
        return {name.casefold(): cell for name, cell in self.cells.items()}[column.casefold()]
