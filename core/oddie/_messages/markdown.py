"""The one reader of players' Markdown, which is emphasis, `[[links]]` and `#tags`, and no more."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from oddie import limits
from oddie._patterns import lazy_pattern

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_MARKS = "*_[#\\"
_BLANK_LINE = lazy_pattern(r"\n[ \t]*+\n")
_LINK = lazy_pattern(r"\[\[([^\[\]|\n]{1,200}+)(?:\|([^\[\]\n]{1,200}+))?\]\]")
_TAG = lazy_pattern(r"(?<![^\s(“‘\"*_])#([^\W\d_][^\W_]*+(?:[-_/][^\W_]++)*+)")
_TIMES = lazy_pattern(r"(?<=\d)\*(?=\d)")


class Phrase(Struct, frozen=True):
    """A stretch of a player's prose that is all set in one way."""

    text: str
    """The words to show."""
    emphasis: bool = False
    """Whether it was between `*` or `_`."""
    strong: bool = False
    """Whether it was between `**` or `__`."""
    link: str = ""
    """The title of the page that it names, as `[[Title]]` or `[[Title|text]]`."""
    tag: bool = False
    """Whether it is a `#tag`. Its `text` then starts with the `#`."""


def phrases(text: str) -> list[Phrase]:
    """A player's Markdown, read. All other markup, such as HTML and images, stays text.

    So does all of a text that has over `limits.MARKDOWN_MARKS` marks.
    """
    if not 0 < sum(map(text.count, _MARKS)) <= limits.MARKDOWN_MARKS:
        return [Phrase(text)]
    found: list[Phrase] = []
    for index, paragraph in enumerate(_BLANK_LINE.split(text)):
        if index:
            found.append(Phrase("\n\n"))
        found += _of_paragraph(paragraph)
    return found


def paragraphs(text: str) -> list[str]:
    """A text, parted at its blank lines."""
    return [each.strip("\n") for each in _BLANK_LINE.split(text) if each.strip()]


def _of_paragraph(text: str) -> Iterator[Phrase]:
    depth = {"em": 0, "strong": 0}
    for token in _parser().parseInline(text)[0].children or ():
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.content:
            link = token.meta.get("title", "")
            yield Phrase(
                token.content, depth["em"] > 0, depth["strong"] > 0, link, token.type == "tag"
            )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # It is slow to import, and most notes need none of it.

    parser = MarkdownIt("zero").enable(["emphasis", "escape"])
    for rule in (_link, _tag, _times):
        parser.inline.ruler.before("emphasis", rule.__name__, rule)
    return parser


def _link(state: "StateInline", silent: bool) -> bool:
    found = _LINK.match(state.src, state.pos)
    if not (found and (title := found[1].strip())):
        return False
    token = state.push("link", "", 0)
    token.content, token.meta = (found[2] or "").strip() or title, {"title": title}
    state.pos = found.end()
    return True


def _tag(state: "StateInline", silent: bool) -> bool:
    if found := _TAG.match(state.src, state.pos):
        state.push("tag", "", 0).content, state.pos = found[0], found.end()
    return found is not None


def _times(state: "StateInline", silent: bool) -> bool:
    """The stars of `2d6*10 or 3d6*10` multiply."""
    if found := _TIMES.match(state.src, state.pos):
        state.pending, state.pos = state.pending + found[0], found.end()
    return found is not None
