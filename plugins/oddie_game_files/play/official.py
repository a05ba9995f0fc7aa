"""The official text of a move, once a player has imported it."""

from oddie import View, fold, paragraphs
from oddie_game_files.play.state import State
from oddie_game_files.rules.model import Move, Rulebook


def text_of(view: View[State], book: Rulebook, move: Move) -> list[str]:
    key = book.file.game.official_moves
    rows = view.table(key).rows if key and view.has_table(key) else ()
    names = (fold(move.title), fold(move.name))
    return next(([*paragraphs(row.cells[-1])] for row in rows if fold(row.cells[0]) in names), [])


def on_outcome(text: list[str], outcome: str) -> list[str]:
    """For a weak hit, the paragraphs that say “On a weak hit,” “On a hit,” or the like."""
    names = (outcome, outcome.rpartition(" ")[2])
    openings = [f"On a {name}{after}" for name in names for after in (",", " or ")]
    return [
        each.partition("\n")[0]  # Any list after it is offered as the game's own choice.
        for each in text
        if each.startswith("On a ") and any(o in each for o in (*openings, f" or {outcome},"))
    ]
