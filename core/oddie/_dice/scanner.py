"""A place in the text of a roll, and refusals that mark it."""

import re

from oddie._errors import Refusal

_CONTEXT = 30
# Every replacement is one letter for one, so places in the two texts agree.
_SIGNS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ×−–÷", "abcdefghijklmnopqrstuvwxyz*--/")


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(_SIGNS)
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def refusal(self, reason: str, at: int | None = None) -> Refusal:
        at = self.at if at is None else at
        at += len(self.text[at:]) - len(self.text[at:].lstrip())
        before = "…" * (at > _CONTEXT) + self.typed[max(0, at - _CONTEXT) : at]
        after = self.typed[at : at + _CONTEXT] + "…" * (len(self.typed) > at + _CONTEXT)
        return Refusal(f"I can't read “{before}▸{after}”. {reason}")
