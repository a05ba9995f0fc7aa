"""Turns a finished sitting into writes: the game, a log entry, and a move for undo."""

from msgspec import Raw, json

from oddie import limits
from oddie._engine.sitting import Deed, Sitting
from oddie._language.words import split_rolled
from oddie._messages.blocks import Aside, File
from oddie._messages.wording import clipped
from oddie._saves.game import Move
from oddie._saves.log import Entry, Told


def record(sitting: Sitting, deed: Deed) -> None:
    game, archive = sitting.game, sitting.archive
    sitting.states.seal()
    if sitting.states.migrated:
        archive.back_up(game)
    game.entries += 1
    game.begun |= bool(game.play.cast)
    changed = json.encode(game.play) != sitting.play_before
    game.revision += changed
    stepping = deed.undoes is not None or deed.redoes
    if (changed or deed.undoable) and not (stepping or deed.opening):
        _keep_move(sitting, deed)
    member = sitting.enrol(sitting.speaker)
    member.name = sitting.speaker.name
    here_as = sitting.request.player.id
    member.address = None if here_as == sitting.speaker.id else here_as
    if any(told.audience.table for told in sitting.told):  # Or a recap would betray a secret move.
        member.last_entry = game.entries
    game.asking.pop(sitting.speaker.id, None)
    archive.append(game, _entry(sitting, deed))
    save(sitting)


def save(sitting: Sitting) -> None:
    """Saves the game without logging anything. A game's first save binds its place to it."""
    game, archive = sitting.game, sitting.archive
    game.played = sitting.now
    if not archive.is_saved(game):
        archive.bind(sitting.request.place.id, game)
    archive.save(game)


def _keep_move(sitting: Sitting, deed: Deed) -> None:
    game, history = sitting.game, sitting.game.history
    move = Move(Raw(sitting.play_before), _label(sitting, deed), game.entries)
    sitting.archive.keep_move(game, history.now, move)
    history.now = history.newest = history.now + 1
    history.oldest = max(history.oldest, history.now - limits.UNDO_STEPS)


def _label(sitting: Sitting, deed: Deed) -> str:
    """Names a move without telling the table more than it heard at the time."""
    if deed.veiled or not any(told.audience.table for told in sitting.told):
        return "something unseen"
    open_to_all = all(told.audience.table or not told.audience.players for told in sitting.told)
    if sitting.game.referee is None and open_to_all and not sitting.request.place.private:
        return clipped(split_rolled(sitting.line)[0])
    return deed.command


def _entry(sitting: Sitting, deed: Deed) -> Entry:
    return Entry(
        number=sitting.game.entries,
        at=sitting.now,
        player=sitting.speaker.id,
        speaker=sitting.speaker.name,
        character=deed.character,
        command=deed.command,
        line=sitting.line[: limits.TEXT_CHARACTERS],
        told=[_without_files(told) for told in sitting.told],
        thrown=len(sitting.cup.tape) + sitting.cup.typed_in_all,
        veiled=deed.veiled,
        undoes=deed.undoes,
        redoes=deed.redoes,
    )


def _without_files(told: Told) -> Told:
    blocks = [Aside(block.name) if isinstance(block, File) else block for block in told.blocks]
    return Told(told.audience, blocks)
