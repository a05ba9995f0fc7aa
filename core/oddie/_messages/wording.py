"""Helpers for the text of replies."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

from oddie._patterns import lazy_pattern

_UNPRINTABLE = lazy_pattern(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_CONTROL_PICTURES = 0x2400
_PIECE = 200
_MOST_MARKS = 30
"""Unicode's own bound on the marks that one letter of real text can have."""


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 room`, `2 rooms`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clipped(text: str, length: int = 60) -> str:
    """Someone's text, short enough to quote back at them on one line."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def printable(text: str) -> str:
    """Text with control codes made visible, so that none can reach a terminal or a page."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(_picture, text.replace("\r\n", "\n"))


def normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Normalizes a piece at a time, since Python takes quadratic time over a run of accents."""
    if len(text) <= _PIECE or text.isascii():
        return unicodedata.normalize(form, text)
    pieces, start = [], 0
    while start < len(text):
        end = start + _PIECE
        end += len(list(takewhile(_joins_the_letter_before, text[end : end + _MOST_MARKS])))
        pieces.append(unicodedata.normalize(form, text[start:end]))
        start = end
    return "".join(pieces)


def _joins_the_letter_before(letter: str) -> bool:
    is_hangul_ending = "\u1160" <= letter <= "\u11ff"
    return is_hangul_ending or unicodedata.category(letter).startswith("M")


def _picture(found: re.Match[str]) -> str:
    code = ord(found[0])
    return chr(_CONTROL_PICTURES + code) if code < ord(" ") else "\ufffd"
