"""Finds the line of each key in a TOML text, which the TOML reader does not keep."""

import re
from collections.abc import Iterator

Path = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""

_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?|\'\'\'(?:[^']++|'(?!''))*+(?:'{3,5})?'''
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+|[^\s"'#=.,\[\]{}]++|[=.,\[\]{}\n]""",
    re.DOTALL,
)


def lines_of_keys(text: str) -> dict[Path, int]:
    """The first line of every table, key and list entry. The text must be valid TOML."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = self._numbered(text)
        self._found: dict[Path, int] = {}
        self._line = 1
        self._token = "\n"

    def _numbered(self, text: str) -> Iterator[str]:
        for token in _TOKEN.findall(text):
            if token[0] != "#":
                yield token
            self._line += token.count("\n")

    def _advance(self) -> None:
        self._token = next(self._tokens, "")

    def _skip(self, *marks: str) -> None:
        while self._token in marks:
            self._advance()

    def scan(self) -> dict[Path, int]:
        table: Path = ()
        while self._token:
            if self._token == "[":
                self._skip("[")
                table = self._key(())
            elif self._token in ("\n", "]"):
                self._advance()
            else:
                self._pair(table)
        return self._found

    def _key(self, path: Path) -> Path:
        while self._token not in ("=", "]", ""):
            if self._token != ".":
                quoted = self._token[0] in "\"'"
                path = (*path, self._token[1:-1] if quoted else self._token)
                self._found.setdefault(path, self._line)
            self._advance()
        return path

    def _pair(self, table: Path) -> None:
        path = self._key(table)
        self._advance()
        self._value(path)

    def _value(self, path: Path) -> None:
        closing = {"[": "]", "{": "}"}.get(self._token)
        if closing is None:
            while self._token not in (",", "]", "}", "\n", ""):
                self._advance()
            return
        self._advance()
        index = 0
        self._skip(",", "\n")
        while self._token not in ("]", "}", ""):
            if closing == "}":
                self._pair(path)
            else:
                self._found[*path, index] = self._line
                self._value((*path, index))
            index += 1
            self._skip(",", "\n")
        self._advance()
