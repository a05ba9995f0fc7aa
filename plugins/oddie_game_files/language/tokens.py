"""Cuts an expression into numbers, dice, names, texts and signs."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from oddie import clipped
from oddie_game_files import limits
from oddie_game_files.language.errors import Misread

DICE = re.compile(
    r"(?<![0-9])([0-9]*+)d([0-9]++|%|f|(?=\())(?:k([hl]?+)([0-9]*+))?+(?!\w)", re.IGNORECASE
)
_TOKEN = re.compile(
    r"""(?P<number>[0-9]++)(?!\w)|@?+(?P<name>[^\W\d]\w*+)|(?P<text>'[^']*+'|"[^"]*+")"""
    r"|(?P<sign><=|>=|!=|==|[-+*/%(),.=<>−×≤≥≠–])"
)
_SPELLINGS = {"==": "=", "−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="}
_HINTS = {
    "!": "Dice cannot explode here, and the opposite of a condition is written with not.",
    "&": "Write and.",
    "|": "Write or.",
    "'": "Put a ' at each end of a text.",
    '"': "Put a ' at each end of a text.",
    "{": "Braces are only for texts. Leave them out.",
    "[": "A roll on a table is for a text. Put it in quotes: '[[omens]]'.",
    "?": "Write a choice of values as: 2 if hurt else 1.",
    **dict.fromkeys("‘’“”", "Type straight quotes, as in 'rope'."),
    **dict.fromkeys("0123456789", "Write dice like 2d6 or 4d6kh3, and a product like 2 * grit."),
}

Kind = Literal["dice", "number", "name", "text", "sign", "end"]


class Token(Struct, frozen=True):
    kind: Kind
    text: str
    start: int


def tokens(line: str) -> Iterator[Token]:
    if len(line) > limits.EXPRESSION_CHARACTERS:
        most = limits.EXPRESSION_CHARACTERS
        raise Misread(f"it is over {most:,} characters. Name a part of it with let.")
    at = 0
    while at < len(line):
        if line[at].isspace():
            at += 1
            continue
        token, at = _token_at(line, at)
        yield token
    yield Token("end", "", at)


def _token_at(line: str, at: int) -> tuple[Token, int]:
    if dice := DICE.match(line, at):
        return Token("dice", dice[0].lower(), at), dice.end()
    found = _TOKEN.match(line, at)
    if found is None:
        hint = _HINTS.get(line[at], "Remove it, or put it in quotes.")
        raise Misread(f"I can't read “{clipped(line[at:], 20)}”. {hint}")
    if found["text"]:
        return Token("text", found["text"][1:-1], at), found.end()
    if found["name"]:
        return Token("name", found["name"].lower(), at), found.end()
    kind: Kind = "number" if found["number"] else "sign"
    return Token(kind, _SPELLINGS.get(found[0], found[0]), at), found.end()
