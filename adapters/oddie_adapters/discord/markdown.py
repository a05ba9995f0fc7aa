"""Styled lines as Discord's Markdown, in which a player's text is only ever text."""

import re

from oddie import Styled
from oddie_chat import Line, text_of, utf16_length

_MARKS = {"strong": "**", "good": "**", "bad": "**", "soft": "*", "struck": "~~"}
_INLINE = re.compile(r"[\\*_~|`<\[]|@(?=everyone|here)|:(?=//)")
"""The library's own escaping leaves mentions, times and links alone."""
_LINE_START = re.compile(r"^[^\S\n]*+(?:(?=[#>]|-[#\s]|-$)|\d++(?=\.(?:\s|$)))", re.MULTILINE)
"""Up to the character that would begin a heading, a quote or a list."""
_NO_WIDTH = "\u200b"


def markup(page: list[Line]) -> str:
    return "\n".join(map(_line, page))


def size(span: str | Styled) -> int:
    """The most characters that a span takes."""
    return utf16_length(_span(span)) + isinstance(span, Styled)


def escaped(text: str) -> str:
    return _LINE_START.sub(r"\g<0>\\", _INLINE.sub(r"\\\g<0>", text))


def _line(line: Line) -> str:
    text, follows_a_mark = "", False
    for span in filter(text_of, line):
        marked = _span(span)
        is_styled = isinstance(span, Styled)
        if follows_a_mark and is_styled and not marked[0].isspace():
            text += _NO_WIDTH  # Two marks side by side would read as a third.
        text, follows_a_mark = text + marked, is_styled and not marked[-1].isspace()
    return text


def _span(span: str | Styled) -> str:
    if isinstance(span, str):
        return escaped(span)
    if span.style == "code":
        return _code(span.text)
    return "\n".join(_between(_MARKS[span.style], line) for line in span.text.split("\n"))


def _between(mark: str, text: str) -> str:
    """A mark beside a space would be shown as it is."""
    words = text.strip()
    before, _, after = text.partition(words) if words else (text, "", "")
    return f"{before}{mark}{escaped(words)}{mark}{after}" if words else text


def _code(text: str) -> str:
    """Nothing can be escaped in code, so its own backticks are kept apart."""
    safe = text.replace("`", f"{_NO_WIDTH}`{_NO_WIDTH}")
    if "\n" in text:
        return f"```\n{safe}\n```"
    return f"``{safe}``" if "`" in text else f"`{safe}`" if text.strip() else text
