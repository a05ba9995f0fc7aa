"""Tries a table's references without a game."""

from collections.abc import Mapping

from oddie._dice.command_dice import CommandDice
from oddie._tables.rolling import TableRoller
from oddie._tables.table import Table
from oddie.ports import SeededDice


def read_every_row(table: Table, tables: Mapping[str, Table]) -> list[str]:
    """Each row's text, with its references to `tables` rolled. Refuses if one never ends."""
    rollers = (TableRoller(tables.get, CommandDice(SeededDice(1)), "program") for _ in table.rows)
    return [
        roller.read(table, [row], row.low).text
        for roller, row in zip(rollers, table.rows, strict=True)
    ]
