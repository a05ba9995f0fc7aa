"""A whole game as one JSON file. Every field here is part of the file format.

A save is written and read a piece at a time, since its JSON takes many times its size once decoded.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import UNSET, Raw, Struct, UnsetType, json

from oddie._errors import Refusal
from oddie._patterns import lazy_pattern
from oddie._saves.game import FORMAT, Play
from oddie._tables.table import Table

VALUES_IN_A_PIECE = 2_000_000
"""In the state, a table or an entry of the log."""
VALUES_IN_TABLES = 4_000_000

_LISTS_OF_PIECES = ("log", "tables")
_STRING_OR_MARK = lazy_pattern(rb'"(?:[^"\\]++|\\.)*+"|([,:\[{])')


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
    omitted: list[str] = []
    """The subjects that the table leaves out."""
    log: list[Raw]
    """Each is an `Entry`."""
    files: dict[str, bytes] | UnsetType = UNSET
    """The files that plugins keep with the game, by key, in Base64."""
    checksum: str | None = None


class Pieces(Struct, omit_defaults=True):
    """The fields of a `SaveFile`, not yet decoded. One that is missing is empty."""

    oddie: Raw = Raw()
    format: Raw = Raw()
    name: Raw = Raw()
    system: Raw = Raw()
    saved_by: Raw = Raw()
    referee: Raw = Raw()
    players: Raw = Raw()
    accounts: Raw = Raw()
    play: Raw = Raw()
    tables: Raw = Raw()
    private_tables: Raw = Raw()
    omitted: Raw = Raw()
    log: Raw = Raw()
    files: Raw = Raw()
    checksum: Raw = Raw()

    def by_name(self) -> dict[str, Raw]:
        fields = ((name, getattr(self, name)) for name in self.__struct_fields__)
        return {name: piece for name, piece in fields if len(piece)}


def damaged(reason: str) -> Refusal:
    return Refusal(f"That save is damaged: {reason}. Nothing was loaded; try another copy of it.")


def has_more_values(piece: Raw | bytes, most: int) -> bool:
    """Counts keys and values by the marks before them, which takes no memory."""
    if len(piece) <= most:
        return False
    data = bytes(piece)
    if sum(map(data.count, b",:[{")) <= most:
        return False
    marks = (found for found in _STRING_OR_MARK.finditer(data) if found[1])
    return next(islice(marks, most, None), None) is not None


def checksum_of(pieces: Pieces) -> str:
    """Of the values alone, so that a file's layout and encoding may change on its travels."""
    from hashlib import sha256

    digest = sha256()
    for chunk in _canonical(pieces):
        digest.update(chunk)
    return digest.hexdigest()


def _canonical(pieces: Pieces) -> Iterator[bytes]:
    """The file's JSON without its checksum, with no spaces, and with every object's keys sorted."""
    fields = pieces.by_name()
    for position, name in enumerate(sorted(fields.keys() - {"checksum"})):
        yield b'%b"%b":' % (b"," if position else b"{", name.encode())
        if name in _LISTS_OF_PIECES:
            yield b"["
            for index, piece in enumerate(json.decode(fields[name], type=list[Raw])):
                yield (b"," if index else b"") + _sorted(piece)
            yield b"]"
        else:
            yield _sorted(fields[name])
    yield b"}"


def _sorted(piece: Raw) -> bytes:
    return json.encode(json.decode(piece), order="sorted")
