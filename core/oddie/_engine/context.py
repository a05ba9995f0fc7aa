"""What a command is given, and keeps for the whole of its run."""

from typing import Any

from msgspec import Struct

from oddie._engine.faults import LoggerSource
from oddie._engine.registry import Registry
from oddie._engine.request import Request
from oddie._messages.audience import TABLE, Audience


class CommandContext(Struct, frozen=True):
    request: Request
    registry: Registry
    now: float
    line: str
    """The line to run: the request's, or the earlier one whose real dice the request gives."""
    logger: LoggerSource
    memo: dict[str, Any] = {}
    """Slow work that a command keeps for its next attempt, should this one meet a conflict."""
    confirmed: bool = False
    """The line asked first, and its speaker has answered: with a yes, or with dice."""


class RunOptions(Struct, frozen=True):
    """How the commands wrapped around this one want it run."""

    acting: str | None = None
    """The character named by `as`."""
    audience: Audience = TABLE
    """Who hears what would have been said to the table."""
    peeking: bool = False
    depth: int = 0
