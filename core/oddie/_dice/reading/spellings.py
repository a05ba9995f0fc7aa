"""The ways to type a die, a sign and a comparison, on any keyboard."""

from oddie import limits
from oddie._patterns import lazy_pattern

# Every replacement is one letter for one, so an index means the same in both texts.
_PLAIN = {wide: ord(chr(wide - 0xFEE0).lower()) for wide in range(ord("！"), ord("～") + 1)}
_PLAIN |= {ord(sign): ord(plain) for sign, plain in zip("×✕−–÷КДхХ", "**--/кдxx", strict=True)}
_PLAIN |= {capital: capital + 32 for capital in range(ord("A"), ord("Z") + 1)}

DIE_LETTERS = "dwktкд"
"""English and French; German; Polish and Czech; Swedish; Russian, in two ways."""
SIDES = r"(?:[0-9]++|%|f(?:ate|udge)?(?![a-z])|f(?=k|d[hl]|r[or]|m[ia]|x|vs))"
DIE = rf"(?:[0-9]*+d{SIDES}|[0-9]++[{DIE_LETTERS[1:]}][0-9]++)"
"""A die that could be nothing else. Without a count, `k3` might keep three, and `T2` is a film."""
NAME = r"[^\W\d]\w*+(?:\.\w++)?"
FUNCTION = r"(?:floor|ceil|round|abs|min|max)\s*+\("
OPERAND = rf"\s*+[-+]*+\s*+(?:[0-9({{@]|\[\[|d[(@]|{FUNCTION}|{DIE})"
"""What may start a term."""
ADVANTAGE = r"(?:dis(?:adv(?:antage)?)?|adv(?:antage)?)(?![\w'’]|-[a-z](?![0-9]))"
COMPARISON = r"(?:[<>=]=|=[<>]|[<>=≥≤])"
COMPARISONS = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}
"""The plain spelling of each comparison that has another."""
_COMMA_AND_DIE = rf"(?:,(?![0-9]{{3}})(?=\s*+{DIE})|\n(?= *+{DIE}))"
NEXT_ROLL = rf"(?:;(?={OPERAND}|\s*+\Z|\s*+{ADVANTAGE}\s++{DIE})|{_COMMA_AND_DIE})"
"""What ends a roll even after words. Any other semicolon or comma is part of those words."""

_STARTS_WITH_DICE = lazy_pattern(
    rf"(?:[\s0-9#({{+\-*x/]|{FUNCTION})*+"
    rf"(?:d{SIDES}|(?<=[0-9])(?:d[(@]|[{DIE_LETTERS[1:]}][0-9]{{1,3}}+(?!-?[^\W\d]{{3}})))"
    r"|\s*+\([-+*/@.\w\s]++\)d[0-9(]"
)


def plain(typed: str) -> str:
    """The same text in lower case and with plain signs, letter for letter."""
    return typed.lower() if typed.isascii() else typed.translate(_PLAIN)


def looks_like_dice(text: str) -> bool:
    """Whether a text starts as dice notation does. The rest of it may still be wrong."""
    return _STARTS_WITH_DICE.match(plain(text[: limits.ROLL_CHARACTERS])) is not None
