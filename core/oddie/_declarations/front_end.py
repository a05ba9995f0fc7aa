"""A way to play, such as a terminal or a chat network."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from oddie.ports import Store

if TYPE_CHECKING:
    from asyncio import Event
    from pathlib import Path

    from oddie._engine.engine import Engine


class Host(Protocol):
    """What the program lends to a front end."""

    @property
    def engine(self) -> "Engine":
        """Opened on first use."""

    @property
    def store(self) -> Store:
        """For Oddie's own front ends, and no promise. Keep another's records under `home`."""

    @property
    def home(self) -> "Path":
        """The data folder."""


Service = Callable[["Event"], Awaitable[None]]
"""Serves until the event is set, then finishes the work in hand. A `Refusal` says why it cannot."""


@dataclass(frozen=True, eq=False)
class FrontEnd:
    """`oddie NAME ARGS…` calls `run(host, args)`, which gives the exit status.

    Import the network's library inside `run`, so that no other command pays for it.
    """

    name: str
    summary: str
    run: Callable[[Host, Sequence[str]], int]
    service: Callable[[Host], Service | None] | None = None
    """For `oddie serve`: reads its settings, and gives what to run, or None if it is not set up."""
