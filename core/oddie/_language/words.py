"""Splits a command line into words. Double quotes group; an apostrophe is just a letter."""

import re

from msgspec import Struct

from oddie._patterns import lazy_pattern

QUOTES = '"“”„'
_WORD = lazy_pattern(
    rf"(?:(?P<key>[A-Za-z][\w-]*)=)?(?:[{QUOTES}](?P<quoted>[^{QUOTES}]*)[{QUOTES}]|(?P<bare>\S+))"
)
_NO_QUOTES = str.maketrans("", "", QUOTES)
_WHOLE_NUMBER = lazy_pattern(r"[-+−]?[0-9]{1,12}")
_HEAD = lazy_pattern(r"\s*[/!]?\s*(\S*)\s*(.*)", re.DOTALL)
_FACE = lazy_pattern(r"[-+−\d.,]*[-+−\d]\w{0,2},?")


class Word(Struct, frozen=True):
    """One word of a command line, or one quoted phrase."""

    text: str
    """The word without its quotes, and without the `key=` of an option."""
    typed: str
    """The word exactly as it was typed."""
    start: int
    """The index in the line at which it starts."""
    quoted: bool
    """Whether it was in double quotes."""
    key: str | None
    """For `key=value`, the key in lower case."""

    @property
    def end(self) -> int:
        """The index in the line just after it."""
        return self.start + len(self.typed)

    @property
    def whole(self) -> str:
        """The word for an argument that is no option, to which an `=` is just a letter."""
        return self.typed if self.key else self.text


def words(line: str) -> list[Word]:
    """A line split as commands are: double quotes group, and an apostrophe is just a letter."""
    return [
        Word(
            found["bare"] or found["quoted"],
            found[0],
            found.start(),
            found["quoted"] is not None,
            found["key"] and found["key"].lower(),
        )
        for found in _WORD.finditer(line)
    ]


def head(line: str) -> tuple[str, str]:
    """A line's first word, without any leading `/` or `!`, and the rest of it."""
    found = _HEAD.match(line)
    assert found, "the pattern matches any text"
    return found[1], found[2].rstrip()


def split_rolled(line: str) -> tuple[str, list[str]]:
    """A line without its last clause, `rolled 14 3`, and the faces of that clause."""
    if "rolled" not in line.lower():
        return line, []
    for word in reversed(words(line)):
        if word.typed.lower() == "rolled":
            faces = read_faces(line[word.end :])
            return (line[: word.start].rstrip(), faces) if faces else (line, [])
    return line, []


def read_faces(text: str) -> list[str]:
    """The faces in `14, 3`; none if anything in the text is plainly not a face."""
    if not all(_FACE.fullmatch(part) or part == "," for part in text.split()):
        return []
    return text.replace(",", " ").replace("−", "-").split()


def quote(name: str) -> str:
    """A name as one word of a command line."""
    return name if re.fullmatch(r"[^\s=]+", name) else f'"{name}"'


def unquoted(text: str) -> str:
    """Text on one line and without double quotes, so that it can be a name in a command line."""
    return " ".join(text.translate(_NO_QUOTES).split())


def whole_number(text: str) -> int | None:
    """The number that a word such as `12`, `+2` or `−3` stands for; None for any other word."""
    return int(text.replace("−", "-")) if _WHOLE_NUMBER.fullmatch(text) else None
