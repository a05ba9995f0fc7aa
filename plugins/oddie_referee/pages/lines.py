"""What follows `page` and its verb: `TITLE [room=N] [picture=PATH][: TEXT]`."""

import re
from collections.abc import Iterator

from msgspec import Struct

from oddie import Refusal, Word, fold, limits, quote, unquoted, words

VERBS = {
    "add": "add a paragraph to one",
    "edit": "rewrite one",
    "rename": "give one another title",
    "remove": "throw one away",
    "reveal": "hand one to the table",
    "import": "make pages of a Markdown adventure",
}
NONE = "none"
"""As an option's value, it takes away the room or the picture."""

_OPTIONS = ("room", "picture")
_PLAINLY_A_COMMAND = rf"(?i)\A\S++\s++(?:(?:{'|'.join(VERBS)})\s|[^:\n]++[:\n])"


class PageLine(Struct):
    title: str = ""
    quoted: bool = False
    options: dict[str, str] = {}
    text: str | None = None
    """None if there is no colon and no second line."""


def may_be_a_question(line: str) -> bool:
    """`page Riddle: What has keys?` is a page, which must not reach the table as a question."""
    return re.match(_PLAINLY_A_COMMAND, line) is None


def read_line(typed: str) -> PageLine:
    line, title = PageLine(), list[Word]()
    for word, rest in _head(typed):
        line.text = rest
        if word.key in _OPTIONS:
            if word.key in line.options:
                raise Refusal(f"You gave {word.key}= twice. Give it once.")
            line.options[word.key] = word.text
        elif word.typed:
            title.append(word)
    line.title = unquoted(" ".join(word.typed for word in title))
    line.quoted = len(title) == 1 and title[0].quoted
    return line


def _head(typed: str) -> Iterator[tuple[Word, str | None]]:
    """Each word up to the first colon or line break outside quotes; with the last, the rest."""
    first_line, broken, others = typed.partition("\n")
    for word in words(first_line):
        # A path may have a colon in it, as on Windows.
        is_path = word.key == "picture" and not word.typed.endswith(":")
        if word.quoted or is_path or ":" not in word.typed:
            yield word, others if broken else None
            continue
        end = len(word.typed) - 1 if word.key == "picture" else word.typed.index(":")
        before = words(word.typed[:end]) or [Word("", "", word.start, False, None)]
        yield before[0], typed[word.start + end + 1 :]
        return


def new_title(typed: str) -> str:
    title = unquoted(typed)
    if not fold(title):
        raise Refusal("Give the page a title, as in: `page Letter: Meet me at the quarry.`")
    if len(title) > limits.TITLE_CHARACTERS:
        raise Refusal(
            f"A title can be {limits.TITLE_CHARACTERS} characters at most. "
            "Put a colon between it and the text."
        )
    return title


def in_a_line(title: str) -> str:
    """A title as a command line must have it, to be read as that title and nothing else."""
    is_plain = title.isalpha() and title.lower() not in VERBS
    return quote(title) if is_plain else f'"{title}"'
