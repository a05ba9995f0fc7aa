"""The lines of a Perchance generator, as a tree."""

import re

from oddie_adapters.importers.structured.scanner import COMMENT
from oddie_adapters.importers.structured.tree import check_depth

PROPERTY = re.compile(r"([$\w]++) *+=(?!>) *+(.*)")
FUNCTION_HEAD = re.compile(r"(?:async )?([$\w]++)\([^()]*+\) *+=>")
_ODDS = re.compile(r"(?<!\\)\^ ?([0-9./]++|\[[^\[\]]*+\]) *+$")


class Entry:
    """A line: a list's name, an item, a property such as `name = value`, or a function."""

    def __init__(
        self,
        written: str,
        line: int,
        *,
        value: str | None = None,
        is_function: bool = False,
        has_odds: bool = True,
    ) -> None:
        odds = _ODDS.search(written) if has_odds else None
        self.text = self.name = self.path = written[: odds.start()].rstrip() if odds else written
        self.odds = odds[1] if odds else "1"
        self.line, self.value, self.is_function = line, value, is_function
        self.is_property = value is not None
        self.children: dict[str, Entry] = {}
        self.items: list[Entry] = []

    def add(self, child: "Entry") -> "Entry":
        child.path = f"{self.path[:200]}.{child.name}" if self.path else child.name
        self.children[child.name] = child
        if not (child.is_property or child.is_function or child.name.startswith("$")):
            self.items.append(child)
        return child


def outline(text: str) -> Entry:
    """Each line under the nearest above it that is indented less."""
    root = Entry("", 0)
    open_entries = [(-1, root)]
    for number, written in enumerate(text.split("\n"), 1):
        line = COMMENT.sub("", written).replace("\xa0", " ").replace("\t", "  ").rstrip()
        if not line:
            continue
        indent = len(line) - len(line := line.lstrip())
        while open_entries[-1][0] >= indent:
            open_entries.pop()
        parent = open_entries[-1][1]
        if parent.is_function:
            continue
        check_depth(len(open_entries))
        entry = parent.add(_entry(line, number))
        open_entries.append((indent, entry))
    return root


def _entry(line: str, number: int) -> Entry:
    if function := FUNCTION_HEAD.match(line):
        return Entry(function[1], number, is_function=True)
    if found := PROPERTY.fullmatch(line):
        return Entry(found[1], number, value=found[2])
    return Entry(line, number)
