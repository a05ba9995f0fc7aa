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
]


class Dice(Protocol):
    """The source of all chance."""

    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


class SeededDice:
    """The same faces for the same seed, on every machine and every Python."""

    def __init__(self, seed: int) -> None:
        # Only `random()` is promised to stay the same between Python versions.
        self._fraction = Random(seed).random

    def roll(self, sides: int) -> int:
        """The next face, from 1 to `sides`."""
        return int(self._fraction() * sides) + 1


class Clock(Protocol):
    """The source of the time."""

    def now(self) -> float:
        """Seconds since 1970."""


class Files(Protocol):
    """The speaker's own files. Only a terminal offers this, so no chat can name a path."""

    def read(self, path: str, limit: int) -> Sequence[File]:
        """The file at `path`, or those in that folder. Refuses more than `limit` bytes in all."""


class TableFile(Protocol):
    """A plugin's TOML file of tables. A `pathlib.Path` is one."""

    @property
    def name(self) -> str: ...

    def read_bytes(self) -> bytes: ...


class Record(Struct, frozen=True):
    """Bytes kept under a name. `version` is 1 when first put, and rises by 1 with each put."""

    name: str
    value: bytes
    version: int


class Put(Struct, frozen=True):
    """Writes a record, provided that its version is still `expect` (0: absent; None: any)."""

    shelf: str
    name: str
    value: bytes
    expect: int | None = None
    expires: float | None = None


class Drop(Struct, frozen=True):
    """Removes a record, or with no name a whole shelf."""

    shelf: str
    name: str | None = None


Write = Put | Drop


class Store(Protocol):
    """Named records on named shelves. What they hold is the core's business alone.

    Any thread may call any method. A failure raises `StoreError` and changes nothing, unless
    its message says that a server died in the middle of the commit.
    """

    def get(self, shelf: str, name: str) -> Record | None: ...

    def scan(
        self, shelf: str, *, after: str | None = None, limit: int | None = None, back: bool = False
    ) -> list[Record]:
        """Records in order of name, or in reverse with `back`, starting just past `after`."""

    def commit(self, writes: Sequence[Write]) -> None:
        """Makes all of the writes durable, in order, or none. A wrong `expect` is a `Conflict`."""

    def sweep(self, now: float) -> None:
        """Removes the records that have expired."""
