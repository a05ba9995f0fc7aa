"""A way to play, such as a terminal or a chat network."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from oddie._engine.engine import Engine
from oddie.ports import Store

if TYPE_CHECKING:
    from asyncio import Event
    from pathlib import Path


class Host(Protocol):
    """What the program lends to a front end."""

    @property
    def engine(self) -> Engine:
        """The engine, opened on first use."""

    @property
    def store(self) -> Store:
        """The store. Keep your records on shelves named `NETWORK/…`, or on a `place_shelf`."""

    @property
    def home(self) -> "Path":
        """The data folder."""


Service = Callable[["Event"], Awaitable[None]]
"""Serves until the event is set, then finishes the work in hand. A `Refusal` says why it cannot."""


@dataclass(frozen=True, eq=False, repr=False)
class FrontEnd:
    """A way to play, started by `oddie NAME ARGS…`."""

    name: str
    """The word after `oddie`."""
    summary: str
    """Its line in `oddie --help`."""
    run: Callable[[Host, Sequence[str]], int]
    """`run(host, args)` gives the exit status. Import the network's library inside it."""
    service: Callable[[Host], Service | None] | None = None
    """For `oddie serve`: reads its settings, and gives what to run, or None if it is not set up."""
