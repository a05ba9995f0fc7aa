"""What the core needs from the world. Adapters supply these; the core imports none of them."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from msgspec import Struct

from oddie._errors import Conflict
from oddie._messages.blocks import File

__all__ = [
    "Clock",
    "Conflict",
    "Dice",
    "Drop",
    "Files",
    "Put",
    "Record",
    "SeededDice",
    "Store",
    "TableFile",
    "Write",
    "place_shelf",
]


class Dice(Protocol):
    """The source of all chance."""

    def roll(self, sides: int) -> int:
        """Rolls one die, and returns a face from 1 to `sides`."""


class SeededDice:
    """Dice that give the same faces for the same seed, on every machine and Python version."""

    def __init__(self, seed: int) -> None:
        # Only `random()` is promised to stay the same between Python versions.
        self._fraction = Random(seed).random

    def roll(self, sides: int) -> int:
        """The next face, from 1 to `sides`."""
        return int(self._fraction() * sides) + 1


class Clock(Protocol):
    """The source of the time."""

    def now(self) -> float:
        """The current time, in seconds since the start of 1970 in UTC."""


class Files(Protocol):
    """The speaker's own files. Only a terminal offers this, so no chat can name a path."""

    def read(self, path: str, limit: int) -> Sequence[File]:
        """The file at `path`, or every file in it if it is a folder.

        Raises `Refusal` if they cannot be read, or come to more than `limit` bytes.
        """


class TableFile(Protocol):
    """A plugin's TOML file of tables. A `pathlib.Path` is one."""

    @property
    def name(self) -> str:
        """The file's name, for messages about it."""

    def read_bytes(self) -> bytes:
        """The file's content. Raises `OSError` if it cannot be read."""


class Record(Struct, frozen=True):
    """Bytes that a `Store` keeps under a name."""

    name: str
    """The record's name, which is unique on its shelf."""
    value: bytes
    """The bytes that were last put."""
    version: int
    """1 when the record is first put. It rises by 1 with each later put."""


class Put(Struct, frozen=True):
    """A write that creates or replaces a record."""

    shelf: str
    """The group of records that it belongs to."""
    name: str
    """The record's name on that shelf."""
    value: bytes
    """The bytes to keep."""
    expect: int | None = None
    """The version that the record must have now: 0 if it must not exist, or None for any."""
    expires: float | None = None
    """The time from which `Store.sweep` removes it, as `Clock.now` gives it. None for never."""


class Drop(Struct, frozen=True):
    """A write that removes one record, or all the records of a shelf."""

    shelf: str
    """The shelf to remove from."""
    name: str | None = None
    """The record to remove, or None for every record on the shelf."""


Write = Put | Drop
"""One change in a commit."""


class Store(Protocol):
    """A key-value store. Records are grouped in shelves, and only the core reads their values.

    Any thread may call any method. A failure raises `StoreError` and changes nothing, unless
    its message says that a server died in the middle of the commit. If the same call would
    always fail, the error is a `StoreRejected`.
    """

    def get(self, shelf: str, name: str) -> Record | None:
        """The record with this name on this shelf, or None if there is none."""

    def scan(
        self, shelf: str, *, after: str | None = None, limit: int | None = None, back: bool = False
    ) -> list[Record]:
        """A shelf's records in order of name, or in reverse order with `back`.

        It starts with the first name past `after`, and returns at most `limit` records.
        """

    def commit(self, writes: Sequence[Write]) -> None:
        """Applies the writes in order, all or none, and returns once they are durable.

        Raises `Conflict` if a record's version is not the one that its `Put` expects.
        """

    def sweep(self, now: float) -> None:
        """Removes the records whose `expires` is `now` or earlier."""


def place_shelf(place: str) -> str:
    """The shelf for a front end's own records about a place, by its id. `erase` clears it."""
    return f"noted/{place}"
