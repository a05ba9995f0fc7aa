"""Whether a pressed button still means what it did when it was offered.

The game as it then stood is read from the undo history, so buttons cost a command nothing.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from oddie._declarations.command import Command, CoreCommand, is_lobby
from oddie._declarations.info import Who
from oddie._declarations.saved import Saved
from oddie._engine.execution import Execution
from oddie._engine.unit_of_work import UnitOfWork
from oddie._errors import Refusal
from oddie._language.matching import fold
from oddie._saves.archive import decoded
from oddie._saves.game import Move, Play
from oddie._system import is_own

_OUT_OF_DATE = "That is out of date: the game has moved on. Use the latest message."
_DONE_BY_YOU = "That is out of date: you have just done it."
_DONE_BY_ANOTHER = "That is out of date: {name} has just done it."


def check_game(execution: Execution) -> None:
    """A button of another game may only look at the lobby, as `help` does."""
    offered, work = execution.context.request.offered, execution.work
    if offered and offered.game != work.moment.game:
        command = work.command_of(execution.context.line)
        if not (command and is_lobby(command) and command.reads):
            raise Refusal(_OUT_OF_DATE)


def check_before(execution: Execution, command: Command) -> None:
    """A game's own command depends on its situation even if it changes nothing, as a search may."""
    if not _is_old(execution) or command.joins:
        return
    work = execution.work
    if is_lobby(command):
        raise Refusal(_OUT_OF_DATE)
    if is_own(work.system, command):
        _check_situation(execution, command, [work.states.of_system])


def check_refused(execution: Execution, line: str) -> None:
    """That a button is old explains more than that its door or its foe is not there."""
    command = execution.work.command_of(line)
    if execution.work.game.paused:  # A pause explains more still.
        return
    if command and not command.reads and is_own(execution.work.system, command):
        check_before(execution, command)


def check_after(execution: Execution, command: Command) -> None:
    """Any other depends on what it has turned out to change. One that only rolls is never old."""
    work = execution.work
    if not (_is_old(execution) and work.entry and work.has_changed()) or command.joins:
        return
    if work.entry.undoes is not None or work.entry.redoes:
        raise Refusal(_OUT_OF_DATE)
    _check_situation(execution, command, work.states.changed)


def _is_old(execution: Execution) -> bool:
    offered, game = execution.context.request.offered, execution.work.game
    is_current = offered is None or game.history.stand_in(offered.revision) == game.revision
    return not (is_current or execution.context.confirmed)


def _check_situation(execution: Execution, command: Command, states: Sequence[Saved[Any]]) -> None:
    work, offered = execution.work, execution.context.request.offered
    moves = _moves_since(work, work.game.history.stand_in(offered.revision)) if offered else []
    if not moves:
        raise Refusal(_OUT_OF_DATE)
    _check_not_done(execution, command, moves)
    then = decoded(bytes(moves[-1].play), Play, "This game's undo history")
    now = json.decode(work.play_before, type=Play)
    if _situation(work, then, command, states) != _situation(work, now, command, states):
        raise Refusal(_OUT_OF_DATE)


def _moves_since(work: UnitOfWork, revision: int) -> list[Move]:
    """Newest first, back to the one that changed that revision. Empty if undo cannot reach it."""
    history, moves = work.game.history, []
    for number in reversed(range(history.oldest, history.now)):
        moves.append(work.archive.move(work.game, number))
        if moves[-1].revision <= revision:
            return moves if moves[-1].revision == revision else []
    return []


def _check_not_done(execution: Execution, command: Command, moves: Sequence[Move]) -> None:
    """When two people press one button, it acts once, unless each acts for their own character."""
    work, line = execution.work, fold(execution.context.line)
    for move in moves:
        entry = work.archive.entry(work.game, move.entry)
        if entry is None or entry.secret or fold(entry.line) != line:
            continue
        if entry.player == work.roster.speaker.id:
            raise Refusal(_DONE_BY_YOU)
        if command.who is not Who.CHARACTER:
            raise Refusal(_DONE_BY_ANOTHER.format(name=entry.speaker))


def _situation(
    work: UnitOfWork, play: Play, command: Command, states: Sequence[Saved[Any]]
) -> list[object]:
    """It is read from the speaker's view, so that a refusal tells of no secret change."""
    with work.looking_at(play):
        viewer = work.roster.speakers_viewer
        seen = [(each, work.states.seen(each, viewer)[0]) for each in states]
    found: list[object] = [each.situation(s) if each.situation else s for each, s in seen]
    if isinstance(command, CoreCommand):
        found += [play.proposals, play.unrevealed is None]
    return found
