"""Finds in a save file what Oddie's own saves cannot hold. Each flaw is a reason to refuse it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from oddie import limits
from oddie._language.matching import fold
from oddie._language.words import QUOTES
from oddie._messages.audience import Audience
from oddie._messages.blocks import Die, File, dice_in
from oddie._messages.fitting import size_of
from oddie._messages.maps import Map
from oddie._messages.told import Told
from oddie._messages.wording import clipped, printable
from oddie._parts.sizes import size_flaws
from oddie._patterns import lazy_pattern
from oddie._saves.game import Play, Role
from oddie._saves.kept_files import key_of
from oddie._saves.log import Entry, Tally
from oddie._saves.save_file import SaveFile

_LONGEST_NAME = 300
_LONGEST_MARK = 2 * limits.ROLL_CHARACTERS
_MOST_TALLIED = 10_000_000
_PLAYER_ID = lazy_pattern(r"[^\W\d][\w-]*:.+")
_YEAR_9999 = 253_370_764_800


def of_game(save: SaveFile) -> Iterator[str]:
    if save.format < 1:
        yield f"there is no format {save.format}"
    for name in (save.name, *save.play.cast, *_known_cast(save.play)):
        if not _is_name(name) or not fold(name) or any(mark in name for mark in QUOTES):
            start = printable(name[:_LONGEST_NAME])
            yield f"“{clipped(start)}” cannot name a game or a character"
    if max(len(save.players), len(save.accounts)) > limits.SAVE_PLAYERS:
        yield f"it has over {limits.SAVE_PLAYERS:,} players"
    ids = (save.saved_by, *save.players, *save.accounts, *save.accounts.values())
    tables = (*save.play.tables, *save.play.tables.values(), *save.private_tables)
    tables += tuple(save.play.inspiration)
    names = (*ids, save.referee or "", *save.players.values(), *tables, *save.play.drawn)
    if not all(map(_is_name, names)):
        yield _bad_name("a player or a table")
    if not all(map(_PLAYER_ID.fullmatch, ids)):
        yield "a player's id is not of the form network:id"
    if not _is_name(save.system):
        yield _bad_name("its system")
    if len(save.omitted) > limits.OMITTED_SUBJECTS or not all(map(_is_name, save.omitted)):
        yield "its list of subjects to leave out is too long, or holds control codes"
    yield from _of_play(save.play)
    # Its key alone would name a copy that some other game has had opened.
    if save.play.rules and save.play.rules.file.key not in (save.files or {}):
        yield "its copy of the game's rules is missing"
    yield from _of_files(save.files or {})


def _of_files(files: dict[str, bytes]) -> Iterator[str]:
    sizes = list(map(len, files.values()))
    if len(files) > limits.GAME_FILES or sum(sizes) > limits.GAME_FILE_BYTES:
        yield "it holds more files than a game can keep"
    if max(sizes, default=0) > limits.KEPT_FILE_BYTES:
        yield f"one of its files is over {limits.KEPT_FILE_BYTES // limits.MEGABYTE} MB"
    if any(key != key_of(data) for key, data in files.items()):
        yield "one of its files has changed since it was written"


def _of_play(play: Play) -> Iterator[str]:
    if size_of(play) > limits.LOADED_STATE_BYTES:
        yield f"its state is over {limits.LOADED_STATE_BYTES // limits.MEGABYTE} MB"
    for cast in (play.cast, _known_cast(play)):
        if len(cast) > limits.CAST or len(set(map(fold, cast))) < len(cast):
            yield f"its cast names someone twice, or is over {limits.CAST} characters"
    states = [*play.states.items(), *(play.unrevealed.states.items() if play.unrevealed else ())]
    if any(stored.version < 1 for _, stored in states):
        yield "a plugin's state has a version below 1"
    names = (name for key, stored in states for name in (key, stored.owner, stored.class_name))
    if not all(map(_is_name, (*names, *play.settings))):
        yield _bad_name("a state or a setting")
    if any(not 0 <= row < limits.TABLE_ROWS for rows in play.drawn.values() for row in rows):
        yield f"a drawn card is not one of a table's {limits.TABLE_ROWS:,} rows"
    yield from size_flaws(replace(play, states={}, unrevealed=None))
    yield from _of_told(play.unrevealed.told if play.unrevealed else ())


def _known_cast(play: Play) -> dict[str, Role]:
    return (play.unrevealed and play.unrevealed.cast) or {}


def of_entry(entry: Entry, number: int) -> Iterator[str]:
    if entry.number != number or not (entry.undoes is None or 0 < entry.undoes <= number):
        yield f"its log is out of order at entry {number:,}"
    if not (entry.amends is None or 0 <= entry.amends < number):
        yield f"entry {number:,} of its log edits or cuts one that is not before it"
    if entry.words and (len(entry.words) > limits.NOTE_CHARACTERS or not _is_text(entry.words)):
        yield f"the words of entry {number:,} of its log are too long, or hold control codes"
    if not 0 <= entry.at < _YEAR_9999:
        yield f"entry {number:,} of its log has an impossible date"
    if not all(map(_is_name, (entry.player, entry.speaker, entry.character or "", entry.command))):
        yield f"a name in entry {number:,} of its log is too long, or holds control codes"
    if max(len(entry.title), len(entry.line)) > limits.LINE_CHARACTERS:
        yield f"a line in entry {number:,} of its log is over {limits.LINE_CHARACTERS:,} characters"
    if not (0 <= entry.thrown < 2**32 and _could_be_tallied(entry.omitted)):
        yield f"entry {number:,} of its log counts impossible dice"
    yield from _of_told(entry.told)


def _is_text(text: str) -> bool:
    return printable(text) == text


def _is_name(text: str) -> bool:
    return len(text) <= _LONGEST_NAME and _is_text(text)


def _bad_name(what: str) -> str:
    return f"the name of {what} is over {_LONGEST_NAME} characters, or holds control codes"


def _of_told(told: Iterable[Told]) -> Iterator[str]:
    for each in told:
        if not _could_listen(each.audience):
            yield "its log holds a message for impossible readers"
        for block in each.blocks:
            if isinstance(block, File):
                yield "its log holds a file"  # A terminal would write it, wherever it said.
            elif isinstance(block, Map):
                yield from size_flaws(block)
            elif not all(map(_could_fall, set(dice_in(block)))):
                yield "its log holds a die with an impossible face"


def _could_listen(audience: Audience) -> bool:
    return len(audience.players) <= limits.SAVE_PLAYERS and all(map(_is_name, audience.players))


def _could_be_tallied(tallies: tuple[Tally, ...]) -> bool:
    counts = [each for tally in tallies for each in tally.dice().items()]
    return (
        all(_could_listen(tally.audience) for tally in tallies)
        and all(_could_fall(die) and times > 0 for die, times in counts)
        and sum(times for _, times in counts) <= _MOST_TALLIED
    )


def _could_fall(die: Die) -> bool:
    if len(die.mark) > _LONGEST_MARK:
        return False
    if die.fate:
        return die.sides == 3 and -1 <= die.face <= 1
    return 1 <= die.face <= die.sides <= limits.DIE_SIDES
