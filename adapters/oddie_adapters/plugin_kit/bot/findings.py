"""What a check has found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Finding:
    """`text` gives the fault and its fix. Its location is that of `error`, or else of `code`."""

    text: str
    code: Callable[..., Any] | None = None
    error: BaseException | None = None
    after: str = ""
    """The last few lines that led to it."""
    is_note: bool = False
    """The bot cannot tell whether it is a fault."""
    key: str = ""
    """Findings at one location with the same key are one fault. Without one, `text` serves."""
    for_a_file: str = ""
    """What to say in place of `text` if the game is a file, whose author writes no code."""
    line: int = 0
    """In that file, if it is known."""


class Crash(Exception):
    """A game cannot be played on."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.text)
        self.finding = finding
