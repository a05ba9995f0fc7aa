"""A file, laid over the games that it extends."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from oddie import Refusal, clipped, printable
from oddie.formats import BadGameFile, Mistake, read_toml_values
from oddie_game_files import limits
from oddie_game_files.file.positions import Path, lines_of_keys

_LINE = re.compile(r"Line ([0-9]{1,9}) is not TOML: ")
_NOT_INHERITED = ("name", "title", "summary", "group", "extends", "replaces")
_KEPT_AS_FALSE = ("command", "when", "start", "default", "reroll", "out", "rises_if", "value")
"""Keys for which `false` is a value of their own."""


class Layers:
    """The texts of one game: its own file first, and then each that it extends."""

    def __init__(self, texts: Sequence[str]) -> None:
        if len(texts) > limits.EXTENDS + 1:
            raise _refusal(f"games can extend each other {limits.EXTENDS} deep at most.")
        if sum(map(len, texts)) > limits.FILE_CHARACTERS:
            most = limits.FILE_CHARACTERS
            raise _refusal(
                f"a game file, with all that it extends, holds {most:,} characters at most. "
                "Move its long tables to a file of their own."
            )
        self.texts = texts
        self.values: dict[str, Any] = {}
        for text in reversed(texts):
            if isinstance(about := self.values.get("game"), dict):
                self.values["game"] = {k: v for k, v in about.items() if k not in _NOT_INHERITED}
            own = parsed(text)
            if len(texts) > 1:  # A file is first read alone, to learn what it extends.
                _drop_replaced(self.values, own, text)
            self.values = _merged(self.values, own, 1)

    @cached_property
    def _lines(self) -> list[dict[Path, int]]:
        return [lines_of_keys(text) for text in self.texts]

    def mistake(self, path: Path, text: str, *, is_note: bool = False) -> Mistake:
        """At the line that has most of the path."""
        for length in range(len(path), 0, -1):
            for layer, lines in enumerate(self._lines):
                if line := lines.get(path[:length]):
                    where = f"in line {line} of the game that this extends, " if layer else ""
                    return Mistake(0 if layer else line, f"{where}{text}", is_note)
        return Mistake(1, text, is_note)


def parsed(text: str) -> dict[str, Any]:
    try:
        values = read_toml_values(text)
    except Refusal as refusal:
        found = _LINE.match(refusal.reason)
        line, reason = (int(found[1]), refusal.reason[found.end() :]) if found else (1, "")
        raise _refusal(reason or refusal.reason, line) from None
    _check_depth(values, 0, "")
    return values


def _check_depth(value: object, depth: int, top: str) -> None:
    if depth > limits.NESTING:
        raise _refusal(
            f"[{clipped(top)}] nests over {limits.NESTING} deep. Make a hidden move of a part."
        )
    if isinstance(value, dict):
        for key, each in value.items():
            _check_depth(each, depth + 1, top or key)
    elif isinstance(value, list):
        for each in value:
            _check_depth(each, depth + 1, top)


def _refusal(text: str, line: int = 1) -> BadGameFile:
    return BadGameFile([Mistake(line, text)])


def _drop_replaced(base: dict[str, Any], over: dict[str, Any], text: str) -> None:
    about = over.get("game")
    headings = about.get("replaces") if isinstance(about, dict) else None
    for heading in headings if isinstance(headings, list) else ():
        *above, last = str(heading).split(".")
        parent: Any = base
        for key in above:
            parent = parent.get(key) if isinstance(parent, dict) else None
        if not (isinstance(parent, dict) and last in parent):
            raise _refusal(
                f"there is no [{printable(clipped(str(heading)))}] to replace. Check its name.",
                lines_of_keys(text).get(("game", "replaces"), 1),
            )
        del parent[last]


def _merged(base: dict[str, Any], over: dict[str, Any], depth: int) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        old = base.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            merged[key] = _merged(old, value, depth + 1)
        elif value is False and key in base and _is_removable(key, old, depth):
            del merged[key]
        else:
            merged[key] = value
    return merged


def _is_removable(key: str, old: object, depth: int) -> bool:
    return isinstance(old, dict) or (key not in _KEPT_AS_FALSE and (depth == 2 or old is not True))
