"""Rolls on a table, and on whatever its cells refer to."""

import re
from collections.abc import Sequence

from oddie import _limits as limits
from oddie._dice.cup import Cup, Hand
from oddie._dice.roller import Rolled, roll
from oddie._errors import Refusal
from oddie._messages.blocks import Roll, Span
from oddie._messages.wording import clipped
from oddie._tables.checks import Finder
from oddie._tables.references import FILTERS, REFERENCE, read_reference
from oddie._tables.table import Result, Row, Table


class TableRoller:
    """Gives one result, counting its nested rolls so that no cycle runs for ever."""

    def __init__(self, find: Finder, cup: Cup, hand: Hand) -> None:
        self._find = find
        self._cup = cup
        self._hand: Hand = hand
        self._trail: list[Roll] = []
        self._path: list[str] = []
        self._rolls = 0

    def roll(self, table: Table, column: str | None = None) -> Result:
        if column is None and table.apart:
            parts = [self.roll(table, name) for name in table.columns]
            dice = [span for part in parts for span in (", ", *part.dice)][1:]
            cells = {name: cell for part in parts for name, cell in part.cells.items()}
            return Result(parts[0].number, cells, dice, self._trail)
        while True:
            rolled = self._throw(table.die, (column or table.title).lower())
            rows = [row for row in table.rows if row.low <= rolled.total <= row.high]
            if rows:
                return self.read(table, rows, rolled.total, column, rolled.shown.dice)
            self._trail.append(Roll(table.title, rolled.shown.dice, "no such row; rolled again"))

    def read(
        self,
        table: Table,
        rows: Sequence[Row],
        number: int,
        column: str | None = None,
        dice: Sequence[Span] = (),
    ) -> Result:
        """The result for rows already chosen. Overlapping rows are all given."""
        self._path.append(table.id)
        if len(self._path) > limits.TABLE_NESTING:
            circle = " → ".join(dict.fromkeys(self._path))
            raise Refusal(
                f"These tables nest more than {limits.TABLE_NESTING} deep, probably in a circle: "
                f"{clipped(circle, 200)}. Give one a row that ends it."
            )
        names = table.columns or (table.title,)
        places = range(len(names)) if column is None else [_place(table, column)]
        cells = {
            names[place]: "; ".join(REFERENCE.sub(self._expand, row.cells[place]) for row in rows)
            for place in places
        }
        self._path.pop()
        if sum(map(len, cells.values())) > limits.TABLE_RESULT_CHARACTERS:
            raise Refusal(
                f"That result is over {limits.TABLE_RESULT_CHARACTERS:,} characters. "
                f"Shorten the rows of {table.id}."
            )
        return Result(number, cells, dice, self._trail)

    def _expand(self, found: re.Match[str]) -> str:
        reference = read_reference(found[1], lambda id: self._find(id) is not None)
        if reference.dice:
            rolled = self._throw(reference.dice, "")
            self._trail.append(rolled.shown)
            return str(rolled.total)
        table = self._find(reference.table)
        if table is None:
            return f"[{reference.table}: no such table]"
        place = len(self._trail)
        result = self.roll(table, reference.column)
        self._trail.insert(place, Roll(table.title, result.dice, clipped(result.text)))
        text = result.text
        for name in reference.filters:
            text = FILTERS.get(name, str)(text)
        return text

    def _throw(self, dice: str, why: str) -> Rolled:
        self._rolls += 1
        if self._rolls > limits.TABLE_ROLLS or len(self._cup.tape) > 10 * limits.ROLL_DICE:
            raise Refusal(
                f"One result may take {limits.TABLE_ROLLS:,} rolls at most. "
                "Look for a table that is mostly gaps, or that keeps referring to itself."
            )
        return roll(dice, self._cup, why, self._hand)[0]


def _place(table: Table, column: str) -> int:
    place = table.column(column)
    if place is None:
        raise Refusal(
            f"{table.title} has no column “{clipped(column)}”. "
            f"It has: {', '.join(table.columns) or 'just the one'}."
        )
    return place
