"""Tries a table's references without a game."""

from collections.abc import Mapping

from oddie._dice.command_dice import CommandDice
from oddie._tables.budget import TableBudget
from oddie._tables.rolling import TableRoller
from oddie._tables.table import Row, Table
from oddie.ports import SeededDice


def read_every_row(table: Table, tables: Mapping[str, Table]) -> list[str]:
    """Each row's text, with its references to `tables` rolled. Refuses if one never ends."""

    def read(row: Row) -> str:
        dice = CommandDice(SeededDice(1))
        roller = TableRoller(lambda id, _: tables.get(id), dice, "program", TableBudget())
        return roller.read(table, [row], row.low).text

    return [read(row) for row in table.rows]
