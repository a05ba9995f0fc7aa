"""Reads a save file. It may come from anyone, so each piece is measured before it is decoded."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from json import detect_encoding
from typing import Any, TypeVar

from msgspec import MsgspecError, Raw, Struct, json

from oddie import limits
from oddie._errors import Refusal
from oddie._messages.wording import clipped, printable
from oddie._saves import save_flaws
from oddie._saves.game import FORMAT
from oddie._saves.log import Entry
from oddie._saves.save_file import (
    VALUES_IN_A_PIECE,
    VALUES_IN_TABLES,
    Pieces,
    SaveFile,
    checksum_of,
    damaged,
    has_more_values,
)

T = TypeVar("T")

_DEEPEST = 64
_UNREADABLE = (MsgspecError, RecursionError, UnicodeDecodeError)


class _EntryOutline(Struct, gc=False):
    """Enough of an entry that a list of these is no larger than the text that it came from."""

    number: int
    speaker: str
    command: str


class _Lists(Struct):
    tables: list[Raw]
    log: list[_EntryOutline]


def read_save(data: bytes) -> SaveFile:
    """The log is left for `entries_of` to decode and check."""
    data = _as_utf8(data)
    pieces = _pieces(data)
    if bytes(pieces.format).isdigit() and _decoded(pieces.format, int) > FORMAT:
        raise Refusal("That game was saved by a newer Oddie. Upgrade Oddie to load it.")
    _check_sizes(data, pieces)
    checksum = _decoded(pieces.checksum, object) if len(pieces.checksum) else None
    try:
        is_changed = checksum is not None and checksum != checksum_of(pieces)
    except _UNREADABLE as error:
        raise _unreadable(error) from None
    if is_changed:
        raise damaged(
            "it has changed since it was written (if you edited it, remove its “checksum”)"
        )
    save = _decoded(data, SaveFile)
    for flaw in save_flaws.of_game(save):
        raise damaged(flaw)
    return save


def entries_of(save: SaveFile) -> Iterator[Entry]:
    for number, piece in enumerate(save.log, 1):
        entry = _decoded(piece, Entry)
        for flaw in save_flaws.of_entry(entry, number):
            raise damaged(flaw)
        yield entry


def _decoded(piece: Raw | bytes, kind: type[T]) -> T:
    try:
        return json.decode(piece, type=kind)
    except _UNREADABLE as error:
        raise _unreadable(error) from None


def _unreadable(error: Exception) -> Refusal:
    return damaged(clipped(printable(str(error)), 200))


def _as_utf8(data: bytes) -> bytes:
    encoding = detect_encoding(data)
    if encoding.startswith("utf-8"):
        return data.removeprefix(BOM_UTF8)
    return data.decode(encoding, errors="replace").encode()


def _pieces(data: bytes) -> Pieces:
    try:
        pieces = json.decode(data, type=Pieces)
    except _UNREADABLE as error:
        if b'"oddie"' in data[:100]:
            raise _unreadable(error) from None
        pieces = Pieces()
    if bytes(pieces.oddie) != b'"save"':
        raise Refusal("That is not a saved game. load reads the file that “export save” writes.")
    return pieces


def _check_sizes(data: bytes, pieces: Pieces) -> None:
    _check_values(pieces.tables, VALUES_IN_TABLES)
    lists = _decoded(data, _Lists)
    if len(lists.log) > limits.SAVE_ENTRIES:
        raise damaged(f"its log has over {limits.SAVE_ENTRIES:,} entries")
    others = [piece for name, piece in pieces.by_name().items() if name not in ("tables", "log")]
    for piece in (*others, *lists.tables, *_decoded(pieces.log, list[Raw])):
        _check_values(piece, VALUES_IN_A_PIECE)
    if len(pieces.play) and _is_too_deep(_decoded(pieces.play, object)):
        raise damaged(f"it nests more than {_DEEPEST} deep")


def _check_values(piece: Raw, most: int) -> None:
    if has_more_values(piece, most):
        raise damaged(f"one part of it holds over {most:,} values")


def _is_too_deep(play: object) -> bool:
    """An absent plugin's state is never typed, and could overflow the stack at each later read."""
    level: list[Any] = [[play]]
    for _ in range(_DEEPEST):
        inside = (part.values() if isinstance(part, dict) else part for part in level)
        level = [each for part in inside for each in part if isinstance(each, dict | list)]
    return bool(level)
