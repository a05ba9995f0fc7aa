"""The signs of notation that may stand among words. `trailing` decides what becomes of each."""

import re

from oddie._dice.reading.spellings import (
    ADVANTAGE,
    COMPARISON,
    COMPARISONS,
    DIE,
    FUNCTION,
    NAME,
    NEXT_ROLL,
    OPERAND,
)
from oddie._patterns import lazy_pattern

NUMBERS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}
_COUNT = rf"(?:[0-9]++|{'|'.join(NUMBERS)})"
_FACES = rf"{_COUNT}(?:['’]?e?s)?\b"
_STAT = (
    "(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|will?|fort(?:itude)?|ref(?:lex)?|prof(?:iciency)?|mod(?:ifier)?|defen[cs]e|armou?r|skill)\b"
)
_END = "(?:high|low)(?:est|er)?|best|worst|top|bottom|middle|(?:larg|bigg|small)est"
_TERM = rf"(?:(?P<term_die>{DIE})|[0-9]++(?:\.[0-9]++)?|@{NAME}|(?=[({{]{OPERAND}|{FUNCTION}))"

_IN_WORDS = {
    "advantage": rf"(?P<with>(?:with|at|w/)\s*+(?:an?\s++)?)?(?P<edge>{ADVANTAGE})!*+",
    "keep": (
        rf"(?:(?P<verb>keep|take|pick|drop|discard|remove)(?:p?ing)?\s*+(?:the\s++)?)?"
        rf"(?:(?:(?P<first>{_COUNT})\s++)?(?P<which>{_END})(?:\s*+(?P<last>{_COUNT}))?"
        rf"(?:\s++(?:of\s++{_COUNT}|die|dice|rolls?|results?))?|(?(verb)(?P<only>{_COUNT})|(?!)))\b"
    ),
    "reroll": (
        rf"re-?roll(?:ing)?\s*+(?:(?:on|all|any)\s++)?(?P<rerolled>{COMPARISON}?\s*+{_FACES})"
        rf"(?:\s*+(?:and|or|&|,)\s*+(?P<also>{_FACES}))?(?P<once>\s++once\b)?"
    ),
    "explode": (
        rf"explod(?:es?|ing)\b(?:\s++dice\b)?"
        rf"(?:\s++(?:on\s++)?(?P<exploding>{_FACES})(?P<upwards>\+(?!\s*+[0-9@d]))?)?"
    ),
    "repeat": rf"(?:(?P<times>{_COUNT})\s++times|twice)\b(?!{OPERAND})",
    "scale": (
        r"(?:(?P<factor>hal(?:f|ved)|doubled?)(?=\s*+(?:\Z|[;#)]))|round(?:ed|ing)?\s++up\b"
        r"|(?P<bound>min|max)(?:imum)?\s*+(?:of\s++)?(?P<limit>[0-9]++))"
    ),
    "bonus": rf"(?:plus|minus|add|subtract|bonus|mod(?:ifier)?)\s++(?P<amount>{_COUNT})\b",
    "faces": r"rolled\s++[0-9]",
    "die": rf"{DIE}(?![a-z]{{4}})",
    "code": r"(?:k[hlm]?|d[hl]|i?e|i?r|r[or]|t|x|cs|mi|ma)[<>=]{0,2}[0-9]++|k[hl]\b|x\s[0-9]++",
    "count": r"[0-9]++(?:\+(?!\s*+[0-9@(d])|\s++or\s++(?:more|higher|better)\b)",
}
_TARGET = (
    rf"(?:(?<![a-z])(?P<against>vs\.?|v\.|versus|against|(?:to\s++)?beat)\s*+(?:an?\s++)?)?"
    rf"(?:(?<![a-z])(?P<side>under|below|over|above|at\s(?:least|most))\s*+)?"
    rf"(?:(?<![a-z])(?P<measure>[ad]c|tn|target(?:\snumber)?|diff(?:iculty)?"
    rf"|(?(against){_STAT}|(?(side){_STAT}|(?!))))\s*+(?:of\s++|[:=]\s*+)?)?"
    rf"(?:(?<![-<>=])(?P<comparison>{COMPARISON})\s*+)?"
    r"(?(against)|(?(side)|(?(measure)|(?(comparison)|(?!)))))"
    rf"(?P<value>{DIE}|-?[0-9]++(?![^\W_]*+(?<=st|nd|rd|th)\b)|@{NAME}|\((?={OPERAND}))"
)
_ARITHMETIC = (
    r"(?P<sign>\+|(?<![0-9])[-*/]|-(?=\s|[0-9]*+d[0-9])|\b(?:plus|minus|times|divided by)\b)"
    rf"\s*+[-+]?{_TERM}"
)
SIGN = lazy_pattern(
    # No sign starts inside a word or at a space. Saying so first spares trying each kind there.
    r"(?![^\S\n]|(?<=[a-z])[a-z])"
    rf"(?:(?P<end>\Z|{NEXT_ROLL}|[#\\]|(?<=\s)//(?!{OPERAND}))"
    rf"|(?P<arithmetic>{_ARITHMETIC})"
    rf"|(?P<stat>(?:\+|\bplus\s|(?<=\s)-(?=\w))\s*+{_STAT})"
    rf"|(?P<target>{_TARGET})"
    rf"|(?:(?<![^\W\d])(?<![0-9'’@.])|(?<=[0-9])(?={ADVANTAGE}))"
    rf"(?:{'|'.join(f'(?P<{kind}>{pattern})' for kind, pattern in _IN_WORDS.items())}))"
)
"""The `lastgroup` of a match is its kind. There is always one, since the end of a roll is one."""


def number(word: str) -> int:
    """The number in `3`, `three`, `1s` or `sixes`."""
    spelled = next((value for name, value in NUMBERS.items() if word.startswith(name)), None)
    return spelled or int("".join(filter(str.isdecimal, word)))


def comparison_of(target: re.Match[str]) -> str:
    """As typed, or as the words mean it: `vs` is at least, and `under` at most."""
    sides = {"under": "<=", "at most": "<=", "below": "<", "over": ">", "above": ">"}
    typed = target["comparison"] or sides.get(target["side"], ">=")
    return COMPARISONS.get(typed, typed)
