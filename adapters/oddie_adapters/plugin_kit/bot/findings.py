"""What a check has found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Finding:
    """`text` gives the fault and its fix. The place is that of `error`, or else of `code`."""

    text: str
    code: Callable[..., Any] | None = None
    error: BaseException | None = None
    after: str = ""
    """The last few lines that led to it."""
    doubt: bool = False
    """It may be nothing: the bot cannot tell."""


class Crash(Exception):
    """A game cannot be played on."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.text)
        self.finding = finding
