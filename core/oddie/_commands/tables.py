"""`table` and `tables`."""

from typing import Any

from oddie._declarations.command import command
from oddie._engine.turn import CoreTurn, sitting_of
from oddie._engine.view import View
from oddie._language.arguments import Choice, Text
from oddie._language.matching import fold
from oddie._language.words import quote
from oddie._messages.blocks import Aside, Fields, Grid, Roll, Story
from oddie._messages.wording import clipped, counted

GROUP = "Tables"


def _ids(view: View[Any]) -> dict[str, str]:
    return {id: table.title for id, table in sitting_of(view).tables.from_plugins().items()}


@command(
    "Roll on a table.",
    Choice("table", _ids),
    examples=["table sparks", "table sparks rolled 3 7"],
    alone="tables",
    group=GROUP,
)
def table(turn: CoreTurn, table: str) -> None:
    result = turn.roll_on(table)
    turn.tell(Roll(turn.table(table).title, result.dice), *result.trail)
    turn.tell(Fields(result.cells) if len(result.cells) > 1 else Story(result.text))
    turn.data |= {"table": table, "result": result.text}


@command(
    "List the tables, or search them.",
    Text("search", optional=True, verbatim=True),
    examples=["tables", "tables all"],
    reads=True,
    group=GROUP,
)
def tables(turn: CoreTurn, search: str | None) -> None:
    every = [(id, turn.table(id)) for id in turn.sitting.tables.from_plugins()]
    if search is None:
        found = [(id, each) for id, each in every if each.listed]
    else:
        wanted = "" if fold(search) == "all" else fold(search)
        found = [(id, each) for id, each in every if wanted in fold(f"{id} {each.title}")]
    if found:
        rows = [(id, each.title, each.die) for id, each in found]
        turn.tell(Grid(rows, ("Table", "Title", "Die")))
        turn.offer(*(f"table {quote(id)}" for id, _ in found[:3]))
    elif search:
        turn.tell(Aside(f"No table matches “{clipped(search)}”."))
    if len(found) < len(every):
        turn.tell(Aside(f"Type “tables all” for {counted(len(every) - len(found), 'other')}."))
    turn.data["tables"] = [
        {"id": id, "title": each.title, "die": each.die, "rows": len(each.rows)}
        for id, each in found
    ]


COMMANDS = [table, tables]
