"""The one rule for the words after a term: comment, label, notation, or too doubtful to roll.

1. Words run up to the first sign of notation (see `signs`), or else to the end of the roll.
   Words with no sign in them are a comment.
2. A sign that the sentence is plainly only talking about is one more word: "I rolled a d20",
   "create an advantage", "jump over 2 barrels".
3. Every other sign is read or refused, and never dropped. It is read if nothing but notation
   follows it, or if it could be nothing else: "stealth + 5", "with advantage from the cloak".
   The words before it are then a label if it is arithmetic, and a comment if not.
4. Otherwise it is doubtful, and is refused with both readings: "attack - 2 goblins left".

Nothing after `#` or a backslash gets here.
"""

import re

from msgspec import Struct

from oddie._dice.pools import one_die_could_be_meant
from oddie._dice.reading.scanner import Scanner
from oddie._dice.reading.signs import SIGN, comparison_of
from oddie._dice.tree import Pool, Test
from oddie._patterns import lazy_pattern

_WORD = lazy_pattern(r"[^\W_]++")
_ARTICLES = {"a", "an", "the", "my", "your", "his", "her", "our", "their", "this", "that", "no"}
_JOINERS = {"and", "or", "then", "with", "plus", "minus", "add", "subtract", "also", "roll"}
_BEFORE_A_NOUN = {*_ARTICLES, "without", "not", "create", "creating", "take", "taking", "press"}
_THINGS = lazy_pattern(r"\s++(?:[a-z]{3,}+(?<=[^siu]s)|feet|foot|ft|men|people)\b")
_ADDED_TERM = lazy_pattern(r"[^-+\s] ?[-+][^-+()]*+\Z")
_ITS_OBJECT = lazy_pattern(
    r" (?:the|an?|my|his|her|their) (?!dic?e\b|d[0-9]|six|ten|high|max)[a-z]"
)
_PART_OF_A_NAME = lazy_pattern(r"(?<=\b[a-z])-[0-9]++[a-ce-z]{2}")
"""As in `C-3PO`."""
_SAVE = lazy_pattern(r"\bsav(?:es?|ing)\b")
_ONLY_OF_DICE = ("highest", "lowest")
FACTORS = ("*", "/", "times", "divided by")
_NEVER_READ = ("die", "stat", "scale", "bonus", "faces", "code", "count")


class Words(Struct, frozen=True):
    """The words from the scanner's position up to a sign. There may be none."""

    text: str
    sign: re.Match[str]
    is_doubtful: bool


def words_at(scanner: Scanner) -> Words:
    sign = _next_sign(scanner, scanner.at)
    before = scanner.text[scanner.at : sign.start()]
    is_doubtful = sign.lastgroup != "end" and _is_doubtful(scanner, sign, before)
    return Words(scanner.typed[scanner.at : sign.start()], sign, is_doubtful)


def has_a_pool(scanner: Scanner) -> bool:
    """Whether there are several like dice, of which some might be kept or counted."""
    return any(pool.count > 1 for pool in scanner.draft.pools)


def is_a_sum(scanner: Scanner) -> bool:
    """Whether a factor at the current position would scale only the last of several terms."""
    draft = scanner.draft
    return not draft.depth and bool(_ADDED_TERM.search(scanner.text, draft.start, scanner.at))


def countable_pool(scanner: Scanner, number: str, comparison: str = ">=") -> Pool | None:
    """The roll's only pool, if a target of this number might be meant for each of its dice."""
    pools = scanner.draft.pools
    if len(pools) != 1 or pools[0].count == 1 or pools[0].keeps or pools[0].tally:
        return None
    fits = number.isdecimal() and one_die_could_be_meant(pools[0], Test(comparison, int(number)))
    return pools[0] if fits and not pools[0].fate else None


def _next_sign(scanner: Scanner, start: int) -> re.Match[str]:
    at = start
    while True:
        sign = SIGN.search(scanner.text, at)
        assert sign, "the end of the text is a sign"
        if not _is_only_mentioned(scanner, sign, _WORD.findall(scanner.text, start, sign.start())):
            return sign
        at = sign.end()


def _is_only_mentioned(scanner: Scanner, sign: re.Match[str], before: list[str]) -> bool:
    """Rule 2."""
    match sign.lastgroup:
        case "die":
            return len(before) > 1 and before[-1] in _ARTICLES and before[-2] not in _JOINERS
        case "advantage":
            return bool(before) and before[-1] in _BEFORE_A_NOUN and not sign["with"]
        case "target":
            return bool(before) and _is_no_target(scanner, sign)
        case "keep":
            return _keeps_no_dice(scanner, sign, before)
        case "code" | "count":
            return bool(before) and not has_a_pool(scanner) and sign[0][0] != "x"
        case "explode" | "repeat":
            is_a_verb = sign["explode"] and _ITS_OBJECT.match(scanner.text, sign.end())
            is_within = before and _words_after(scanner, sign)
            return not sign["exploding"] and bool(is_a_verb or is_within)
        case "arithmetic":
            return bool(before and _PART_OF_A_NAME.match(scanner.text, sign.start()))
        case "scale" if sign[0].startswith("round"):
            return "/" not in scanner.text[scanner.draft.start : scanner.at]
        case "scale":
            return bool(before and sign["factor"])
    return False


def _is_no_target(scanner: Scanner, sign: re.Match[str]) -> bool:
    """As in "jump over 2 barrels" and "fireball, DC 15 save"."""
    if sign["measure"] == "dc":
        return _rolls_no_check(scanner) and bool(_SAVE.search(scanner.text, scanner.at))
    counts_things = sign["value"].isdecimal() and _THINGS.match(scanner.text, sign.end())
    return bool(counts_things and not (sign["measure"] or sign["comparison"]))


def _rolls_no_check(scanner: Scanner) -> bool:
    """In "8d6 fire DC 15", the number to beat may be someone else's."""
    return all(pool.sides not in (20, 100) for pool in scanner.draft.pools)


def _keeps_no_dice(scanner: Scanner, sign: re.Match[str], before: list[str]) -> bool:
    """As in "take the high ground" and "best effort"."""
    verb, which = sign["verb"], sign["which"] or ""
    if verb and which in _ONLY_OF_DICE:
        return False
    if not has_a_pool(scanner):
        return True
    if sign["first"] or sign["last"] or verb in ("keep", "drop"):
        return False
    if which in _ONLY_OF_DICE:
        return bool(before)
    is_bare = not verb and bool(before or which not in ("best", "worst"))
    return is_bare or _words_after(scanner, sign) > 0


def _is_doubtful(scanner: Scanner, sign: re.Match[str], typed_before: str) -> bool:
    """Rules 3 and 4."""
    before, after = len(_WORD.findall(typed_before)), _words_after(scanner, sign)
    match sign.lastgroup:
        case "arithmetic" if before and sign["sign"] in FACTORS and is_a_sum(scanner):
            return True  # In "2d6+3 fire / 2", arithmetic would halve only the 3.
        case "arithmetic":
            return _is_doubtful_arithmetic(sign, typed_before, before, after)
        case "advantage":
            return bool(before and after and not sign["with"])
        case "target":
            return _is_doubtful_target(scanner, sign, before, after)
        case "keep":
            return bool(after and not (sign["verb"] and sign["which"] in _ONLY_OF_DICE))
        case "explode" | "repeat":
            return bool(before or (after and not sign["exploding"]))
    return sign.lastgroup in _NEVER_READ


def _is_doubtful_arithmetic(sign: re.Match[str], typed: str, before: int, after: int) -> bool:
    if typed.count("(") > typed.count(")") or typed.count("[") > typed.count("]"):
        return True  # "(dex +3)" may explain a bonus that is already there.
    operator, is_joined = sign["sign"], typed[-1:].isalnum()
    is_spaced = sign[0][len(operator) :][:1].isspace()
    if operator not in ("+", "-", "plus", "minus"):
        return is_joined or after > 0
    if sign["term_die"]:
        return operator == "-" and after > 1
    if is_joined and (operator == "-" or typed[-1].isdecimal()):
        return True  # "goblin-2"
    if operator == "-" and is_spaced:
        return after > 0  # It may be a dash.
    return after > 1 or (after == 1 and before > 1 and not is_spaced)  # "my +1 sword"


def _is_doubtful_target(scanner: Scanner, sign: re.Match[str], before: int, after: int) -> bool:
    is_vs = (sign["against"] or "").startswith("v")
    may_count = countable_pool(scanner, sign["value"], comparison_of(sign))
    if may_count and not (is_vs or sign["side"] == "under"):
        return True  # "6d10 difficulty 7"
    if is_vs and (sign["measure"] or not before):
        return False
    if sign["measure"] in ("ac", "dc"):
        return bool(before or after) and _rolls_no_check(scanner)
    if sign["measure"] == "target":
        return bool(before or after)
    is_plain = sign["comparison"] or sign["measure"] or sign["value"][0] in "@("
    return after > 0 and not is_plain


def _words_after(scanner: Scanner, sign: re.Match[str]) -> int:
    following = SIGN.search(scanner.text, sign.end())
    assert following, "the end of the text is a sign"
    if scanner.text[sign.end() : sign.end() + 1] in ("(", "{") or sign["term_die"] is None:
        start = sign.end()
    else:  # A die's own modifiers are not words.
        start = sign.end() + len(scanner.text[sign.end() : following.start()].split(" ")[0])
    return len(_WORD.findall(scanner.text[start : following.start()].partition("[")[0]))
