"""Each tool's spelling of a modifier, and the spellings on which tools disagree."""

import re

from oddie._dice.reading.scanner import Hint, Scanner, Unreadable
from oddie._dice.reading.spellings import COMPARISON, NAME
from oddie._patterns import lazy_pattern

OURS = {
    **{code: code for code in ("kh", "kl", "km", "dh", "dl", "ro", "rr", "min", "max", "cs", "f")},
    **{code: code for code in ("!", "!!", "!p", "!!p", "!o", "")},
    "k": "kh",
    "d": "dl",
}
"""The codes that a reply shows as they were typed, and what each means."""
OTHERS = {
    **{"b": "kh", "w": "kl", "pl": "dl", "ph": "dh", "-l": "dl", "-h": "dh"},
    **{"e": "!", "x": "!", "ie": "!", "xo": "!o", "ir": "rr", "irg": "rr", "rg": "ro"},
    **{"mi": "min", "ma": "max", "t": "cs", "tl": "cs", "df": "f"},
    **{"s": "sort", "sa": "sort", "sd": "sort"},
}
"""The codes that a reply shows in our spelling."""
IMPLIED = {"ie": ">=", "ir": "<=", "irg": ">=", "rg": ">=", "t": ">=", "tl": "<="}
"""Dice Maiden's codes, whose bare number is a bound and not one face."""
DISPUTED = ("r", "h", "l", "cf", "ra")

REROLL_ONCE = "To reroll once, write “{}”."
REROLL_AGAIN = "To reroll until it no longer matches, write “{}”."

_LETTERS = "|".join(sorted(filter(str.isalpha, {*OURS, *OTHERS, *DISPUTED}), key=len, reverse=True))
_WORD_ENDS = r"(?=[^a-z]|\Z|r[or]|m[ia]|x|vs|k|d[hl0-9]|cs|s[ad]?\b)"
_MULTIPLIES = r"x\s*+(?:[0-9({@]|d[0-9%f])"
CODE = lazy_pattern(
    rf"(?P<code>!!?(?:[po]{_WORD_ENDS})?|(?!{_MULTIPLIES}|d(?![0-9hlf]))(?:{_LETTERS}){_WORD_ENDS}"
    rf"|\s*+-\s*+[lh](?:owest|ighest)?(?![\w'’.])|(?={COMPARISON}\s*+[-0-9@]))"
    rf"(?:(?P<comparison>{COMPARISON})\s*+(?=-?[0-9]|@))?"
    rf"(?P<number>[0-9]++|(?<=[<>=\s])-[0-9]++|(?<=[<>=≥≤\s])@{NAME})?"
)


def disputed(scanner: Scanner, found: re.Match[str], *, spaced: bool) -> Unreadable | None:
    """The refusal of a code that means one thing in one tool, and another in the next."""
    code, test = found["code"], found[0][len(found["code"]) :]
    readings: dict[str, str]
    if code == "r":
        test = test or "1"
        readings = {
            REROLL_ONCE: f"ro{test}",
            REROLL_AGAIN: f"rr{test}",
        }
        if test.isdecimal() and int(test) > 1:
            readings["To reroll lower faces too, once, write “{}”."] = f"ro<={test}"
    elif code in ("h", "l"):
        readings = {
            "To keep those dice, write “{}”.": f"k{code}{test or 1}",
            "To drop them, write “{}”.": f"d{code}{test or 1}",
        }
    elif code == "cf" or (code == "cs" and scanner.draft.pools and _is_one_d20(scanner)):
        counting = test if found["comparison"] else f"={test}"
        readings = {
            "For a plain roll, in which a d20's 20 or 1 is marked, write “{}”.": "",
            "To count the dice that match, write “{}”.": counting,
        }
    elif code == "ra":
        readings = {"To add one more die for each that matches, write “{}”.": f"!o{test}"}
    elif code == "e" and spaced:
        bound = f">={test}" if test.isdecimal() else test
        readings = {
            "To explode again and again, write “{}”.": f"!{bound}",
            "To explode only once, write “{}”.": f"!o{bound}",
        }
    elif code == "x" and not test and scanner.text.startswith("-", found.end()):
        readings = {"To explode, write “{}”.": "!", "To multiply, write “{}”.": "*"}
    else:
        return None
    start = len(scanner.text[: found.start()].rstrip())
    hints = (Hint(say, scanner.rewritten(start, found.end(), to)) for say, to in readings.items())
    return scanner.refusal(f"Dice tools disagree on what {code} means.", found.start(), *hints)


def _is_one_d20(scanner: Scanner) -> bool:
    """On an attack roll, Roll20's `cs>19` marks a critical hit, where Foundry's counts."""
    pool = scanner.draft.pools[-1]
    return pool.sides == 20 and (pool.count == 1 or (pool.count == 2 and bool(pool.keeps)))
