"""Turns a finished command into writes: the game, a log entry, and a move for undo."""

from msgspec import Raw

from oddie import limits
from oddie._engine import hearing, timers
from oddie._engine.execution import Execution
from oddie._engine.request import Player
from oddie._engine.unit_of_work import PendingLogEntry
from oddie._errors import Refusal
from oddie._messages.blocks import Aside, File
from oddie._messages.told import Told
from oddie._saves import own_words
from oddie._saves.game import Move
from oddie._saves.log import Entry, budget_of, within

NOT_MOVES = ("speech", "setup")
"""The kinds of command that someone may send without having caught up with play."""
_NOBODY = Player("", "someone")


def record(execution: Execution, entry: PendingLogEntry) -> None:
    work = execution.work
    game = work.game
    play = work.play_now()
    work.states.close_blank()  # Or the next steps would look through all that any hook opened.
    changed = play != work.play_before
    if changed and entry.undoes is None and not entry.redoes:
        _check_growth(len(work.play_before), len(play))
    work.records.store_changes()
    work.files.store_changes(work.play_before, play)
    if work.states.migrated:
        work.archive.back_up(game)
    game.entries += 1
    game.begun |= bool(game.play.cast)
    if execution.context.request.form == "overheard":
        entry.undoable = None  # Or a little talk would put every move out of undo's reach.
    if changed if entry.undoable is None else entry.undoable:
        _keep_move(execution, entry)
    if changed:
        game.revision += 1
    if not entry.anonymous:
        _note_speaker(execution, entry)
    timers.restart(execution, changed=changed)
    logged = _logged(execution, entry)
    logged = within(logged, budget_of(logged))
    work.archive.append(game, logged)
    work.save_game()
    if entry.kind in own_words.KINDS:
        _give_number(execution, logged)


def _give_number(execution: Execution, entry: Entry) -> None:
    roster = execution.work.roster
    if number := execution.work.game.counts.latest(entry, roster.speakers_viewer):
        execution.reply.data.setdefault("entry", int(number) if number.isdecimal() else number)


def _check_growth(bytes_before: int, bytes_now: int) -> None:
    """A game that was already over the limit plays on, as long as it gets no larger."""
    if bytes_now > max(limits.STATE_BYTES, bytes_before):
        raise Refusal(
            f"A game can keep {limits.STATE_BYTES // limits.MEGABYTE} MB of sheets, lists, decks "
            "and rooms at most. Remove something first, or start a new game."
        )


def _keep_move(execution: Execution, entry: PendingLogEntry) -> None:
    work = execution.work
    game, history = work.game, work.game.history
    label = hearing.undo_label(execution, entry.command)
    move = Move(Raw(work.play_before), label, game.entries, game.revision)
    work.archive.keep_move(game, history.now, move)
    history.now = history.newest = history.now + 1
    history.oldest = max(history.oldest, history.now - limits.UNDO_STEPS)


def _note_speaker(execution: Execution, entry: PendingLogEntry) -> None:
    game, speaker = execution.work.game, execution.work.roster.speaker
    member = execution.work.roster.enrol(speaker)
    member.name = speaker.name
    account = execution.context.request.player.id
    member.address = None if account == game.account_of(speaker.id) else account
    # A recap starts from here: not from a greeting, nor from a secret, which it would reveal.
    if entry.kind not in NOT_MOVES and hearing.table_heard(execution.reply):
        member.last_entry = game.entries
    game.asking.pop(speaker.id, None)


def _logged(execution: Execution, entry: PendingLogEntry) -> Entry:
    speaker = _NOBODY if entry.anonymous else execution.work.roster.speaker
    # A save has the whole log, and could be exported after undoing a sealed choice.
    line = "" if execution.reply.privacy.secret_arguments else execution.context.line
    return Entry(
        number=execution.work.game.entries,
        at=execution.context.now,
        player=speaker.id,
        speaker=speaker.name,
        character=entry.character,
        command=entry.command[: limits.TITLE_CHARACTERS],
        kind=entry.kind,
        title=entry.title[: limits.TEXT_CHARACTERS],
        line=line[: limits.TEXT_CHARACTERS],
        told=[_without_files(told) for told in execution.reply.told],
        thrown=execution.dice.thrown,
        secret=hearing.is_secret_entry(execution.reply),
        undoes=entry.undoes,
        redoes=entry.redoes,
        amends=entry.amends,
        words=entry.words,
    )


def _without_files(told: Told) -> Told:
    return Told(told.audience, [_named(b) if isinstance(b, File) else b for b in told.blocks])


def _named(file: File) -> Aside:
    return Aside(f"Picture: {file.name}" if file.picture else file.name)
