"""`undo` and `redo`. They add to the log, and never rewind dice, seats, absence or bindings."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Raw
from msgspec.structs import replace

from oddie import limits
from oddie._commands.status import GROUP
from oddie._declarations.command import command, privileged
from oddie._declarations.info import Who
from oddie._engine.core_turn import CoreTurn
from oddie._engine.permissions import require_powers
from oddie._engine.unit_of_work import PendingLogEntry, UnitOfWork
from oddie._errors import Refusal
from oddie._messages.advice import advice
from oddie._messages.audience import ONLOOKER, REFEREE, Viewer
from oddie._messages.blocks import Aside, Block, Heading, Roll, Story, Styled
from oddie._messages.plain import plain
from oddie._messages.told import heard
from oddie._messages.wording import clipped, listed
from oddie._saves.archive import decoded
from oddie._saves.game import Move, Play

_GIST_CHARACTERS = 80
_TELLING = (Heading, Story, Aside, Roll)
"""The kinds of block that recall a move, best first."""


def _is_own_slip(player: str, work: UnitOfWork) -> bool:
    """Whether the last change is this player's, and the table has heard nothing since."""
    game = work.game
    if game.history.now == game.history.oldest or game.unrevealed:
        return False
    number = work.archive.move(game, game.history.now - 1).entry
    for entry in work.entries_back_to(number):
        if entry.number == number or heard(entry.told, ONLOOKER):
            return entry.number == number and entry.player == player
    return False


def _stays_behind_screen(turn: CoreTurn, move: Move) -> bool:
    """Whether the table has heard nothing of a move or since, and so need not hear of this."""
    since = turn.work.entries_back_to(move.entry)
    return turn.behind_screen and not any(heard(each.told, ONLOOKER) for each in since)


@privileged(in_a_pause=True)
@command(
    "Take back the last change or note. With a referee, a player can take back only their own.",
    group=GROUP,
    prominence=2,
)
def undo(turn: CoreTurn) -> None:
    # This is no guard, or completions and menus would show whether a secret move had followed.
    if not (turn.powers or (turn.audience.table and _is_own_slip(turn.player.id, turn.work))):
        require_powers(
            turn, turn.work, "Only the referee can use undo, unless the last move is yours."
        )
    history = turn.work.game.history
    if history.now == 0:
        raise Refusal("There is nothing more to undo.")
    if history.now == history.oldest:
        raise Refusal(
            f"There is nothing more to undo: undo reaches back {limits.UNDO_STEPS} changes."
        )
    history.now -= 1
    move = _swap_with(turn.work, history.now)
    turn.work.log(PendingLogEntry("undo", kind="setup", undoable=False, undoes=move.entry))
    is_unseen = _stays_behind_screen(turn, move)
    if is_unseen:
        history.note_unseen_undo(move.revision, turn.work.game.revision + 1)
    _tell_of(turn, "Undone: ", move, is_unseen)
    if not is_unseen:
        _tell_who_is_still_away(turn, move)


@privileged(in_a_pause=True)
@command("Put back the last change that was undone.", who=Who.REFEREE, group=GROUP)
def redo(turn: CoreTurn) -> None:
    history = turn.work.game.history
    if history.now == history.newest:
        raise Refusal("There is nothing to redo. It works after `undo`, until something changes.")
    move = _swap_with(turn.work, history.now)
    history.now += 1
    turn.work.log(PendingLogEntry("redo", kind="setup", undoable=False, redoes=True))
    _tell_of(turn, "Redone: ", move, _stays_behind_screen(turn, move))


def _swap_with(work: UnitOfWork, number: int) -> Move:
    """Swaps the current state with the one that a move holds, so undo and redo both use it."""
    move = work.archive.move(work.game, number)
    swapped = replace(move, play=Raw(work.play_before), revision=work.game.revision)
    work.archive.keep_move(work.game, number, swapped)
    work.restore(decoded(bytes(move.play), Play, "This game's undo history"))
    return move


def _tell_of(turn: CoreTurn, label: str, move: Move, is_unseen: bool) -> None:
    """A move that is known only by its command is recalled by the words that were told of it."""
    entry = turn.work.archive.entry(turn.work.game, move.entry)
    told = entry.told if entry else ()
    public = gist(heard(told, ONLOOKER))
    is_vague = entry and entry.line and move.label == entry.command and public
    if is_unseen:
        turn.keep_private()
    else:
        name = f"{move.label} ({public})" if is_vague else move.label
        turn.tell(Aside([label, Styled(name, "soft")]))
    if entry and turn.refereed and (entry.secret or not public):
        secrets = heard((each for each in told if not each.audience.table), Viewer(secrets=True))
        if (hidden := gist(secrets)) or is_unseen:
            name = f"{entry.command} ({hidden})" if hidden else entry.command
            turn.tell(Aside([label, Styled(name, "soft")]), to=REFEREE)


def _tell_who_is_still_away(turn: CoreTurn, move: Move) -> None:
    """Undo takes back what followed from an absence, such as a count, but brings nobody back."""
    entry = turn.work.archive.entry(turn.work.game, move.entry)
    names = listed(each.name for each in turn.players if each.away)
    if names and entry and entry.kind == "setup":
        turn.tell(advice(f"Still away: {names}. To be waited for again, send `back`."))


def gist(blocks: Sequence[Block]) -> str:
    best = (each for kind in _TELLING for each in blocks if isinstance(each, kind))
    return clipped(plain(islice(best, 1)).rstrip("."), _GIST_CHARACTERS)


COMMANDS = [undo, redo]
