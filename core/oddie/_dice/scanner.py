"""Steps through the text of a roll, and makes refusals that point at the current position."""

import re

from oddie._errors import Refusal

_CONTEXT = 30
# Every replacement is one letter for one, so an index means the same in both texts.
_SIGNS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ×−–÷", "abcdefghijklmnopqrstuvwxyz*--/")


class Scanner:
    """`text` is `typed` in lower case and with plain signs. `at` is the index to read next."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(_SIGNS)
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

    def refusal(self, reason: str, at: int | None = None) -> Refusal:
        at = self.at if at is None else at
        at += len(self.text[at:]) - len(self.text[at:].lstrip())
        before, after = self.typed[:at], self.typed[at:]
        if len(before) > _CONTEXT:
            before = "…" + before[-_CONTEXT:]
        if len(after) > _CONTEXT:
            after = after[:_CONTEXT] + "…"
        return Refusal(f"I can't read “{before}▸{after}”. {reason}")
