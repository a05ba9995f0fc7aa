"""Drawing our own lines: none twice in a run, and in the next run those that have not been read."""

from oddie import Aside, Result, parts
from oddie_palace_run.record import RECORD
from oddie_palace_run.state import Turn, View

_MOST_REMEMBERED = 40
"""Rows of one table. A player's record is small, and a theme's table may be long."""


def draw(turn: Turn, table: str, column: str | None = None) -> Result | None:
    """None once the run has had every row, or if a theme's entry has no column of its own."""
    found = turn.table(table)
    if column is not None and column not in found.columns:
        return None
    if turn.refereed:  # A referee's game may be far longer than our tables.
        return turn.draw(table, column)
    pile, rows = f"{table}.{column}" if column else table, set(range(len(found.rows)))
    in_this_run = turn.state.told.setdefault(pile, [])
    if rows <= set(in_this_run):
        return None
    lately = turn.player_record(RECORD).told.setdefault(pile, [])
    while len(lately) >= _MOST_REMEMBERED or rows <= {*in_this_run, *lately}:
        del lately[: (len(lately) + 1) // 2]
    deck = parts.Deck(name=table, title=found.title, size=len(rows), spent=in_this_run + lately)
    result = deck.draw(turn, column)
    in_this_run.append(deck.spent[-1])
    lately.append(deck.spent[-1])
    return result


def flavour(turn: Turn, table: str, column: str | None = None) -> str:
    result = draw(turn, table, column)
    return result.text if result else ""


def line_about(view: View, table: str, name: str) -> str:
    """The last cell of the row that begins with this name, if there is one."""
    rows = (row.cells for row in view.table(table).rows)
    return next((cells[-1] for cells in rows if cells[0] == name), "")


def narrate(turn: Turn, moment: str, plain: str) -> None:
    """Tells a line of the `moments` table. A referee, who has their own words, gets `plain`."""
    if turn.refereed:
        turn.tell(plain)
    else:
        turn.tell(flavour(turn, "moments", moment) or Aside(plain))
