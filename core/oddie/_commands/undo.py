"""`undo` and `redo`. They add to the log, and never rewind the dice, the seat or a binding."""

from msgspec import Raw
from msgspec.structs import replace

from oddie import limits
from oddie._commands.status import GROUP
from oddie._declarations.command import Who, command
from oddie._engine.sitting import Deed, Sitting
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._messages.blocks import Aside, Styled
from oddie._saves.archive import decoded
from oddie._saves.game import Move, Play


@command("Take back the last change or note.", who=Who.REFEREE, group=GROUP)
def undo(turn: CoreTurn) -> None:
    history = turn.sitting.game.history
    if history.now == history.oldest:
        reach = f": undo reaches back {limits.UNDO_STEPS} changes" * bool(history.oldest)
        raise Refusal(f"There is nothing more to undo{reach}.")
    history.now -= 1
    move = _cross(turn.sitting, history.now)
    turn.sitting.deed = Deed("undo", undoes=move.entry)
    turn.tell(Aside(["Undone: ", Styled(move.label, "soft")]))


@command("Put back what undo took.", who=Who.REFEREE, group=GROUP)
def redo(turn: CoreTurn) -> None:
    history = turn.sitting.game.history
    if history.now == history.newest:
        raise Refusal("There is nothing to redo. It works after undo, until something changes.")
    move = _cross(turn.sitting, history.now)
    history.now += 1
    turn.sitting.deed = Deed("redo", redoes=True)
    turn.tell(Aside(["Redone: ", Styled(move.label, "soft")]))


def _cross(sitting: Sitting, number: int) -> Move:
    """Swaps the present with the far side of a move, which serves for either direction."""
    move = sitting.archive.move(sitting.game, number)
    sitting.archive.keep_move(sitting.game, number, replace(move, play=Raw(sitting.play_before)))
    sitting.restore(decoded(bytes(move.play), Play, "This game's undo history"))
    return move


COMMANDS = [undo, redo]
