"""Our own colour for the author's tables."""

from oddie_palace_run.state import Turn


def flavour(turn: Turn, table: str, column: str | None = None) -> str:
    """A line not used lately; none if another theme's entry has no column of its own."""
    if column is not None and column not in turn.table(table).columns:
        return ""
    return turn.draw(table, column).text
