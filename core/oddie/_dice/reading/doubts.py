"""The refusal of words that could be notation or a comment, with a line to type for each."""

import re
from copy import copy

from oddie._dice.reading.scanner import Hint, Scanner, Unreadable
from oddie._dice.reading.signs import SIGN, comparison_of, number
from oddie._dice.reading.spellings import NAME
from oddie._dice.reading.trailing import FACTORS, Words, countable_pool, is_a_sum
from oddie._messages.wording import clipped
from oddie._patterns import lazy_pattern

ADD = "To add it, write “{}”."
COUNT = "To count the dice that reach it, write “{}”."
TOTAL = "To compare the total with it, write “{}”."
FROM_SHEET = "To use a value from your sheet, write “{}”."
_APART = "To roll it separately, write “{}”."
_AS_NOTATION = "If it is part of the roll, write “{}”."

_NAME = lazy_pattern(NAME)
_DIE_AND_CODES = lazy_pattern(r"d[0-9%f][a-z0-9!<>=]*+(?: (?!vs|[ad]c|tn)[a-z]{1,3}[0-9]++)*+")
_JOINER = lazy_pattern(r"(?<![^\s,])(?:(?:and|then|with|also|plus|add|roll|an?|the)\s){1,3}\Z")


def both_readings(scanner: Scanner, words: Words) -> Unreadable:
    """For a sign of notation that the rule in `trailing` finds doubtful."""
    sign = words.sign
    if sign.lastgroup == "faces":
        reason = "Give any faces last, as numbers only, as in “2d6 rolled 3 4”."
        return scanner.refusal(reason, sign.start(), scanner.as_comment())
    read = _as_dice if sign.lastgroup == "die" else _as_notation
    hints = [Hint(h.advice, " ".join(h.line.split())) for h in read(*_unbracketed(scanner, words))]
    reason = f"“{clipped(scanner.typed[slice(*sign.span())])}” could be read in more than one way."
    return scanner.refusal(reason, sign.start(), *hints, scanner.as_comment())


def _unbracketed(scanner: Scanner, words: Words) -> tuple[Scanner, Words]:
    """With spaces for the brackets around the sign, which a hint would leave empty or unmatched."""
    sign, typed = words.sign, scanner.typed
    opening = max(typed.rfind(mark, scanner.at, sign.start()) for mark in "()")
    if opening < 0 or typed[opening] == ")":
        return scanner, words
    blanked, rest = copy(scanner), typed[sign.end() :].replace(")", " ", 1)
    blanked.typed = f"{typed[:opening]} {typed[opening + 1 : sign.end()]}{rest}"
    return blanked, Words(blanked.typed[scanner.at : sign.start()], sign, words.is_doubtful)


def _as_dice(scanner: Scanner, words: Words) -> list[Hint]:
    """`d20 d6`, or `d20 to hit and 2d6 damage`."""
    at, start, typed = scanner.at, words.sign.start(), scanner.typed
    joiner = _JOINER.search(scanner.text, at, start)
    before, rest = typed[: joiner.start() if joiner else start].rstrip(" ,:["), typed[start:]
    hints = [Hint(ADD, f"{before} + {rest}"), Hint(_APART, f"{before}; {rest}")]
    if ";" in words.text:
        roll, _, title = before.rpartition(";")
        return [Hint(_APART, f"{roll}; {rest} {title.strip()}")]
    if {"minus", "subtract"} & set(scanner.text[at:start].split()):
        return [Hint("To subtract it, write “{}”.", f"{typed[:at]} - {rest}")]
    if words.text.strip() or not words.sign[0].startswith("d"):
        return hints
    if ends_with_dice(scanner):
        return [
            *hints,
            Hint("To drop that many of the lowest, write “{}”.", f"{before}dl{rest[1:]}"),
        ]
    name = _NAME.match(scanner.text, scanner.text.rfind("@", 0, at) + 1)
    if "@" in typed[:at] and name and name.end() == at:
        before = f"{typed[: name.start() - 1]}({typed[name.start() - 1 : at]})"
    elif not before[-1].isdecimal() or scanner.draft.target:
        return hints
    return [Hint("For that many dice, write “{}”.", before + rest), *hints]


def ends_with_dice(scanner: Scanner) -> bool:
    """Whether a code that is put at the current position would touch a die or its codes."""
    ends = (die.end() for die in _DIE_AND_CODES.finditer(scanner.text, 0, scanner.at))
    return scanner.at in ends


def _as_notation(scanner: Scanner, words: Words) -> list[Hint]:
    sign, typed, at = words.sign, scanner.typed, scanner.at
    roll, found, rest = typed[:at], typed[slice(*sign.span())], typed[sign.end() :]
    said = words.text.strip(" ,:")
    label = f" [{said}]" if said else ""
    comment = f"{f' {said}' if said else ''}{rest}"
    if (sign["sign"] in FACTORS or sign[0].startswith("x")) and is_a_sum(scanner):
        head, total = roll[: scanner.draft.start], roll[scanner.draft.start :].strip()
        return [
            Hint("For the whole roll, write “{}”.", f"{head}({total}){label} {found}{rest}"),
            Hint("For its last part, write “{}”.", f"{roll}{label} {found}{rest}"),
        ]
    match sign.lastgroup:
        case "arithmetic":
            return [Hint(_AS_NOTATION, f"{roll}{label} {found}{rest}")]
        case "stat":
            plus, name = "-" if found[0] == "-" else "+", found.lstrip("+-").split()[-1]
            return [Hint(FROM_SHEET, f"{roll}{label} {plus} @{name}{rest}")]
        case "bonus":
            plus = "-" if sign[0].startswith(("minus", "subtract")) else "+"
            return [Hint(_AS_NOTATION, f"{roll} {plus} {number(sign['amount'])}{comment}")]
        case "scale":
            return _scaled(scanner, sign, comment)
        case "target" | "count":
            return _compared(scanner, sign, comment)
        case "code" if found[0] not in "xX" and not ends_with_dice(scanner):
            ends = [die.end() for die in _DIE_AND_CODES.finditer(scanner.text, 0, at)]
            lines = (f"{roll[:end]}{found}{roll[end:]}{comment}" for end in ends[:1])
            return [Hint(_AS_NOTATION, line) for line in lines]
        case "advantage" | "code":
            return [Hint(_AS_NOTATION, f"{roll} {found}{comment}")]
    # A phrase is read if no word touches it, and words in square brackets are a label.
    after = f" [{rest.strip(' ,')}]" if rest.strip() and _has_no_sign(rest) else rest
    return [Hint(_AS_NOTATION, f"{roll} {found}{label}{after}")]


def _has_no_sign(text: str) -> bool:
    sign = SIGN.search(text.lower())
    return sign is not None and not sign[0]


def _scaled(scanner: Scanner, sign: re.Match[str], comment: str) -> list[Hint]:
    """`8d6 halved`, `d6/2 round up`, or `d4-1 minimum 1`."""
    start = scanner.draft.start
    head, total = scanner.typed[:start], scanner.typed[start : scanner.at].strip()
    if sign["factor"]:
        factor = "/2" if sign["factor"].startswith("h") else "*2"
        return [Hint(_AS_NOTATION, f"{head}({total}){factor}{comment}")]
    if not sign["bound"]:
        return [Hint(_AS_NOTATION, f"{head}ceil({total}){comment}")]
    bound, limit = sign["bound"], sign["limit"]
    call = f"{'max' if bound == 'min' else 'min'}({total}, {limit})"
    each = Hint("For each die, write “{}”.", f"{head}{total}{bound}{limit}{comment}")
    whole = Hint("For the total, write “{}”.", f"{head}{call}{comment}")
    return [whole, each] if ends_with_dice(scanner) else [whole]


def _compared(scanner: Scanner, sign: re.Match[str], comment: str) -> list[Hint]:
    roll, is_target = scanner.typed[: scanner.at], sign.lastgroup == "target"
    value = sign["value"] if is_target else str(number(sign[0]))
    comparison = comparison_of(sign) if is_target else ">="
    total = Hint(TOTAL, f"{roll} vs {'' if comparison == '>=' else comparison}{value}{comment}")
    if countable_pool(scanner, value) and ends_with_dice(scanner):
        code = "" if roll[-1].isdecimal() else "cs"
        return [Hint(COUNT, f"{roll}{code}{comparison}{value}{comment}"), total]
    return [total]
