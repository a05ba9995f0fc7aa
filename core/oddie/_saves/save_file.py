"""A whole game as one JSON file. Every field here is part of the file format.

A file may come from anyone, so reading one checks all that Oddie's own saves get by construction.
"""

import re
from collections.abc import Iterable, Iterator
from json import detect_encoding
from typing import Any, Literal

import msgspec
from msgspec import Struct, json

from oddie import limits
from oddie._errors import Refusal
from oddie._language.matching import fold
from oddie._language.words import QUOTES
from oddie._messages.blocks import Aside, Block, Die, File, Roll, Story
from oddie._messages.told import Told
from oddie._messages.wording import clipped, printable
from oddie._saves.game import FORMAT, Play
from oddie._saves.log import Entry
from oddie._tables.table import Table

_LONGEST_NAME = 300
_DEEPEST = 64
_PLAYER_ID = re.compile(r"[^\W\d][\w-]*:.+")
_YEAR_9999 = 253_370_764_800


class SaveFile(Struct, kw_only=True):
    """A game without what ties it to one store: its id, its places and its undo history."""

    oddie: Literal["save"] = "save"
    format: int = FORMAT
    name: str
    system: str
    saved_by: str
    referee: str | None
    players: dict[str, str]
    """Each player's name, by id."""
    accounts: dict[str, str] = {}
    """The account of each player whose id is not that."""
    play: Play
    tables: list[Table]
    private_tables: list[str] = []
    """The ids of those tables that whoever saved the game had not shared with it."""
    log: list[Entry]


def damaged(reason: str) -> Refusal:
    return Refusal(f"That save is damaged: {reason}. Nothing was loaded; try another copy of it.")


def write_save(save: SaveFile) -> bytes:
    fields = json.decode(json.encode(save))
    data = json.encode(fields | {"checksum": _checksum(fields)}) + b"\n"
    if len(data) > limits.SAVE_BYTES:
        raise Refusal(
            f"This game is over the {limits.SAVE_BYTES // limits.MEGABYTE} MB that a save can "
            "hold. Keep a copy of Oddie's data folder instead."
        )
    return data


def read_save(data: bytes) -> SaveFile:
    fields = _fields(data)
    if isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        raise Refusal("That game was saved by a newer Oddie. Upgrade Oddie to load it.")
    if _is_too_deep(fields):
        raise damaged(f"it nests more than {_DEEPEST} deep")
    checksum = fields.pop("checksum", None)
    if checksum is not None and checksum != _checksum(fields):
        raise damaged(
            "it has changed since it was written (if you edited it, remove its “checksum”)"
        )
    try:
        save = json.decode(json.encode(fields), type=SaveFile)
    except msgspec.MsgspecError as error:
        raise damaged(clipped(printable(str(error)), 200)) from None
    for flaw in _flaws(save):
        raise damaged(flaw)
    return save


def _fields(data: bytes) -> dict[str, Any]:
    text = data.decode(detect_encoding(data), errors="replace")
    try:
        fields = json.decode(text)
    except (msgspec.MsgspecError, RecursionError) as error:
        if '"oddie"' in text[:100]:
            raise damaged(clipped(str(error), 200)) from None
        fields = None
    if not isinstance(fields, dict) or fields.get("oddie") != "save":
        raise Refusal("That is not a saved game. load reads the file that “export save” writes.")
    return fields


def _is_too_deep(fields: dict[str, Any]) -> bool:
    """An absent plugin's state is never typed, and could overflow the stack at each later read."""
    level: list[Any] = [fields]
    for _ in range(_DEEPEST):
        inside = (part.values() if isinstance(part, dict) else part for part in level)
        level = [each for part in inside for each in part if isinstance(each, dict | list)]
    return bool(level)


def _checksum(fields: dict[str, Any]) -> str:
    """Of the values alone, so that a file's layout and encoding may change on its travels."""
    from hashlib import sha256

    return sha256(json.encode(fields, order="sorted")).hexdigest()


def _flaws(save: SaveFile) -> Iterator[str]:
    play = save.play
    if save.format < 1:
        yield f"there is no format {save.format}"
    known_cast = (play.unrevealed and play.unrevealed.cast) or {}
    for name in (save.name, *play.cast, *known_cast):
        if not _is_name(name) or not fold(name) or any(mark in name for mark in QUOTES):
            yield f"“{clipped(printable(name))}” cannot name a game or a character"
    names = (*save.players, *save.players.values(), *play.tables.values(), *play.drawn)
    if not all(map(_is_name, names)):
        yield "the name of a player or a table is too long, or holds control codes"
    if not all(map(_PLAYER_ID.fullmatch, (save.saved_by, *save.players, *save.accounts.values()))):
        yield "a player's id is not of the form network:id"
    for cast in (play.cast, known_cast):
        if len(set(map(fold, cast))) < len(cast) or len(cast) > limits.CAST:
            yield f"its cast names someone twice, or is over {limits.CAST} characters"
    states = [*play.states.values(), *(play.unrevealed.states.values() if play.unrevealed else ())]
    if any(stored.version < 1 for stored in states):
        yield "a plugin's state has a version below 1"
    yield from _told_flaws(play.unrevealed.told if play.unrevealed else ())
    yield from _log_flaws(save.log)


def _log_flaws(log: Iterable[Entry]) -> Iterator[str]:
    for number, entry in enumerate(log, 1):
        if entry.number != number or not 0 < (entry.undoes or 1) <= number:
            yield f"its log is out of order at entry {number:,}"
        if not 0 <= entry.at < _YEAR_9999:
            yield f"entry {number:,} of its log has an impossible date"
        if not all(map(_is_name, (entry.speaker, entry.character or "", entry.command))):
            yield f"a name in entry {number:,} of its log is too long, or holds control codes"
        yield from _told_flaws(entry.told)


def _is_name(text: str) -> bool:
    return len(text) <= _LONGEST_NAME and printable(text) == text


def _told_flaws(told: Iterable[Told]) -> Iterator[str]:
    for block in (block for each in told for block in each.blocks):
        if isinstance(block, File):
            yield "its log holds a file"  # A terminal would write it, wherever it said.
        if not all(map(_could_fall, _dice(block))):
            yield "its log holds a die with an impossible face"


def _dice(block: Block) -> list[Die]:
    if not isinstance(block, Roll | Story | Aside):
        return []
    spans = block.dice if isinstance(block, Roll) else block.text
    return [] if isinstance(spans, str) else [span for span in spans if isinstance(span, Die)]


def _could_fall(die: Die) -> bool:
    if die.fate:
        return die.sides == 3 and -1 <= die.face <= 1
    return 1 <= die.face <= die.sides <= limits.DIE_SIDES
