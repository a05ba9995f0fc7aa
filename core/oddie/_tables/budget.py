"""What one command may spend on tables, over all its results. Each charge comes before its work."""

from typing import TYPE_CHECKING

from oddie import limits
from oddie._errors import Refusal
from oddie._tables.table import Table

if TYPE_CHECKING:
    from oddie._tables.row_index import RowIndex

_LEAST_BYTES = 2_000
"""Asking the store for a table, even one that is not there, costs as much as decoding this."""


class OverBudget(Refusal):
    """A command asked more of tables than one command may."""


class TableBudget:
    def __init__(self) -> None:
        self.limits_reading = True
        """A command that must go through a whole library, such as `import`, turns this off."""
        self._rolls = self._dice = self._characters = self._bytes = self._largest = 0
        self._row_indexes: dict[int, tuple[Table, RowIndex]] = {}

    def row_index(self, table: Table) -> "RowIndex":
        """Making one costs about as much as reading the table, so it too is done only once."""
        from oddie._tables.row_index import RowIndex

        key = id(table.rows)  # To hash the rows would be to scan them.
        if key not in self._row_indexes:
            self._row_indexes[key] = table, RowIndex(table.rows)
        return self._row_indexes[key][1]

    def charge_rolls(self, count: int) -> None:
        self._rolls += count
        if self._rolls > limits.COMMAND_TABLE_ROLLS:
            raise OverBudget(
                f"One command may roll on tables {limits.COMMAND_TABLE_ROLLS:,} times at most, "
                "counting the tables inside them. Ask for fewer results."
            )

    def check_dice(self) -> None:
        """Dice that explode are only known afterwards, so it is the next roll that is refused."""
        if self._dice >= limits.COMMAND_TABLE_DICE:
            raise OverBudget(
                f"The tables of one command may roll {limits.COMMAND_TABLE_DICE:,} dice at most. "
                "Ask for fewer results, or put fewer dice in the cells."
            )

    def count_dice(self, count: int) -> None:
        self._dice += count

    def charge_characters(self, count: int) -> None:
        self._characters += count
        if self._characters > limits.COMMAND_TABLE_CHARACTERS:
            raise OverBudget(
                f"The results of one command may take {limits.COMMAND_TABLE_CHARACTERS:,} "
                "characters at most. Ask for fewer results."
            )

    def charge_reading(self, size: int) -> None:
        """The largest table is free, so that any table that was imported can be rolled."""
        self._bytes += max(size, _LEAST_BYTES)
        self._largest = max(self._largest, size)
        if self.limits_reading and self._bytes - self._largest > limits.COMMAND_TABLE_BYTES:
            raise OverBudget(
                f"One command may read {limits.COMMAND_TABLE_BYTES // limits.MEGABYTE} MB of "
                "tables at most, beside the largest. Ask for fewer results, or split the tables up."
            )
