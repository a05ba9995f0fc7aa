"""Steps through the text of a roll, and makes refusals that point at the current position."""

import re

from msgspec import Struct

from oddie._dice.reading.spellings import plain
from oddie._dice.tree import Pool, Target
from oddie._errors import Refusal

_CONTEXT = 30


class Hint(Struct, frozen=True):
    """A whole line that a refused one may have meant."""

    advice: str
    """A sentence with a blank for the line."""
    line: str


class Unreadable(Refusal):
    """A fault in a roll. Its hints are put into words once they are known to be readable."""

    def __init__(self, reason: str, hints: tuple[Hint, ...]) -> None:
        super().__init__(reason)
        self.hints = hints


class Draft(Struct):
    """What has been read so far of one roll."""

    start: int
    """Where its sum starts."""
    repeats: int = 1
    pools: list[Pool] = []
    die_letter: str = ""
    """The letter of its first die. After a `d`, the `k` of `+2k3` is no die."""
    spaces_its_dice: bool = False
    """Its first die is like `2 d6`. Otherwise `+5 d8` may be a bonus and another roll."""
    depth: int = 0
    advantage: str = ""
    """`kh` or `kl`."""
    advantage_span: tuple[int, int] = (0, 0)
    target: Target | None = None
    target_span: tuple[int, int] = (0, 0)
    has_labels: bool = False
    """It has a label that is not in brackets."""
    comments: list[str] = []
    notes: list[str] = []

    def set_advantage(self, word: str, span: tuple[int, int]) -> None:
        """`word` is any spelling of advantage or disadvantage."""
        self.advantage, self.advantage_span = "kh" if word.startswith("adv") else "kl", span


class Scanner:
    """`text` is `typed` in lower case and with plain signs. `at` is the index to read next."""

    draft: Draft

    def __init__(self, typed: str, known: tuple[tuple[str, int], ...] = ()) -> None:
        self.known = known
        """The number behind each `@name` that follows a comparison, once those are known."""
        self.typed = typed
        self.text = plain(typed)
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Matches at the current position, and moves past the match."""
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Matches at the current position, without moving."""
        return pattern.match(self.text, self.at)

    def rewritten(self, start: int, end: int, new: str) -> str:
        """The typed line with one part replaced."""
        return (self.typed[:start] + new + self.typed[end:]).strip()

    def as_comment(self, at: int | None = None) -> Hint:
        """The hint to put a `#` before all that follows."""
        at = self.at if at is None else at
        roll, words = self.typed[:at].rstrip(), self.typed[at:].lstrip(" ,:").removeprefix("- ")
        return Hint("If it is a comment, write “{}”.", f"{roll} # {words}")

    def refusal(self, reason: str, at: int | None = None, *hints: Hint) -> Unreadable:
        at = self.at if at is None else at
        at += len(self.text[at:]) - len(self.text[at:].lstrip())
        before, after = self.typed[:at], self.typed[at:]
        if len(before) > _CONTEXT:
            before = "…" + before[-_CONTEXT:]
        if len(after) > _CONTEXT:
            after = after[:_CONTEXT] + "…"
        return Unreadable(f"I can't read “{before}▸{after}”. {reason}", hints)
