"""Finds the brackets in a generator's entries, within a budget, and notes what it cannot read."""

import re
from collections.abc import Iterator, Mapping

from oddie import Refusal, clipped, limits

COMMENT = re.compile(r"(?:^|(?<=\s))//.*")
LEFT_OUT = "…"
"""Stands in a cell for a script that Oddie cannot run."""

_MARK = re.compile(r"\\.|[\[\]{}|,]", re.DOTALL)
_CLOSER = {"[": "]", "{": "}"}
_MARK_COST = 30
"""Reading a bracket is charged as this many characters."""


def unescaped(text: str, special: Mapping[str, str]) -> str:
    """Each character after a backslash stands for itself, unless it is one of the special ones."""
    return re.sub(r"\\(.)", lambda found: special.get(found[1], found[1]), text)


class Scanner:
    def __init__(self, brackets: str) -> None:
        """`brackets` are those that open a call."""
        self._brackets = brackets
        self._warnings: dict[str, tuple[int, str]] = {}
        self._depth = self._work = 0
        self.line = 0
        """The line that is being read."""

    def warn(self, message: str, kind: str = "") -> None:
        """A table gets one warning of each kind."""
        self._warnings.setdefault(kind or message, (self.line, message))

    def script(self, source: str) -> str:
        shown = clipped(source, 40)
        self.warn(f"cannot run scripts such as “{shown}”, so each gives “{LEFT_OUT}”", "script")
        return LEFT_OUT

    def pieces(self, text: str) -> Iterator[tuple[str, str]]:
        """Plain text after "", and what is inside each outermost pair after its opening bracket."""
        self.descend()
        at = start = 0
        closers: list[str] = []
        for mark in self._marks(text):
            if mark[0] in self._brackets:
                start = start if closers else mark.start()
                closers.append(_CLOSER[mark[0]])
            elif closers and mark[0] == closers[-1] and closers.pop() and not closers:
                yield "", text[at:start]
                yield text[start], text[start + 1 : mark.start()]
                at = mark.end()
        if closers:
            self.warn(f"a {text[start]} is not closed, so it stays as text")
        yield "", text[at:]
        self.ascend()

    def options(self, text: str) -> list[str]:
        """The parts between each | that is outside all brackets."""
        parts, at, depth = [], 0, 0
        for mark in self._marks(text):
            if mark[0] == "|" and not depth:
                parts.append(text[at : mark.start()])
                at = mark.end()
            depth += (mark[0] in "[{") - (mark[0] in "]}" and depth > 0)
        return [*parts, text[at:]]

    def descend(self) -> None:
        self._depth += 1
        if self._depth > limits.FILE_NESTING:
            raise Refusal(
                f"Line {self.line} nests more than {limits.FILE_NESTING} levels deep. Flatten it."
            )

    def ascend(self) -> None:
        self._depth -= 1

    def _marks(self, text: str) -> Iterator[re.Match[str]]:
        self.charge(len(text))
        for mark in _MARK.finditer(text):
            self.charge(_MARK_COST)
            yield mark

    def charge(self, characters: int) -> None:
        self._work += characters
        if self._work > limits.IMPORT_CHARACTERS:
            raise Refusal("Its entries have too many brackets to read at once. Split it up.")
