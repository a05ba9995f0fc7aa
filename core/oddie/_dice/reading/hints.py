"""Refusals that say what may have been meant, each as a whole line to type instead.

A hint here need only be likely: `parser` leaves out any that cannot be read in its turn.
"""

import re

from oddie._dice.reading.codes import REROLL_AGAIN, REROLL_ONCE
from oddie._dice.reading.doubts import ADD, COUNT, FROM_SHEET, TOTAL, ends_with_dice
from oddie._dice.reading.scanner import Hint, Scanner, Unreadable
from oddie._dice.reading.signs import NUMBERS
from oddie._dice.reading.spellings import DIE, NAME
from oddie._dice.reading.trailing import countable_pool
from oddie._dice.tree import Node, Pool, Test, fraction
from oddie._patterns import lazy_pattern

_WRITE = "Write “{}”."

_NAME = lazy_pattern(rf"\s*+[-+]*+\s*+({NAME})")
_FIRST_DIE = lazy_pattern(rf"(?<![^\s:])(?={DIE})")
_AVRAE_FLAG = lazy_pattern(r"-(b|[ad]c) ++(?=[-0-9d])")
_ROLL20_VALUE = lazy_pattern(r"\s*+[@?]\{(?:(?:selected|target)\|)?(\w++)[^{}]*+\}")
_BEST_OR_WORST = lazy_pattern(r"\s++[bw][0-9]")
_HIDDEN_ROLL = lazy_pattern(r"\s*+/(?:gm|g|b|s|p|blind|self|private)r(?:oll)?\b")
_CHANGES_DICE = lazy_pattern(
    r"\b(?:half|double|twice|best|worst|highest|lowest|minus|explod|reroll)"
)
_TERMS = lazy_pattern(rf"(?:\s*+[-+*/]\s*+(?:{DIE}|[0-9]++|@{NAME}))++")
_NEXT = lazy_pattern(
    rf"\s*+(?:(?P<no_sides>(?<=[0-9])d(?![a-z0-9]))|(?P<decimal>[.,][0-9]++)|(?P<bang>!)"
    rf"|(?P<value>[0-9]++|@{NAME})|(?P<bracket>[({{])|(?P<closing>[)}}\]])|(?P<label>\[)"
    r"|(?P<comparison>[<>=≥≤]|vs\b)|(?P<power>[\^%]|x\s*+\Z)|(?P<word>[^\W\d_]{3,}+(?![0-9<>=])))"
)
_REASONS = {
    "no_sides": "A die needs its number of sides.",
    "decimal": "Write whole numbers, without a point or a comma.",
    "bang": "A ! that explodes dice goes right after them.",
    "value": "A sign is missing before that.",
    "bracket": "A sign is missing before that bracket.",
    "closing": "That bracket was never opened.",
    "label": "Close the label with ].",
    "comparison": "Give a number to beat, as in d20 vs 15.",
    "word": "That is not dice notation.",
    "power": "Use + - * or /, with a die or a number on each side.",
}
_NO_SUCH_CODE = (
    "Oddie has no such modifier here. After a die, it can keep (kh3), drop (dl1), reroll (ro1), "
    "explode (!), clamp (min2) and count (>=7)."
)
_OTHER_TOOLS_WORDS = ("even", "odd")


def not_words(scanner: Scanner) -> Unreadable:
    """For what follows a term, and is neither notation that Oddie has nor a comment."""
    found, at = scanner.peek(_NEXT), scanner.at
    if found is None or found["word"] in _OTHER_TOOLS_WORDS:
        return scanner.refusal(_NO_SUCH_CODE, at, *_for_an_unknown_code(scanner))
    return scanner.refusal(_REASONS[found.lastgroup or ""], at, *_mended(scanner, found))


def _for_an_unknown_code(scanner: Scanner) -> list[Hint]:
    roll, rest = scanner.typed[: scanner.at], scanner.typed[scanner.at :]
    if not rest[0].isspace():
        return []
    counts = any(pool.tally for pool in scanner.draft.pools)  # There, b1 counts botches.
    if scanner.peek(_BEST_OR_WORST) and not counts:
        keeps = Hint("To keep the best or worst dice, write “{}”.", roll + rest.lstrip())
        return [keeps, scanner.as_comment()]
    return [scanner.as_comment()]


def _mended(scanner: Scanner, found: re.Match[str]) -> list[Hint]:
    at = scanner.at
    roll, rest = scanner.typed[:at], scanner.typed[at:].lstrip()
    added, comment = Hint(ADD, f"{roll} + {rest}"), scanner.as_comment()
    match found.lastgroup:
        case "no_sides":
            return [Hint("For six sides, write “{}”.", scanner.rewritten(at + 1, at + 1, "6"))]
        case "decimal" if len(found["decimal"]) == len(",000"):
            return [Hint("For thousands, write “{}”.", scanner.rewritten(at, at + 1, ""))]
        case "decimal" if found["decimal"][0] == ",":
            return [Hint("For a fraction, write “{}”.", scanner.rewritten(at, at + 1, "."))]
        case "bang":
            explodes = [Hint("To explode, write “{}”.", roll + rest)]
            remark = [Hint(comment.advice, f"{roll} #{rest[1:]}")] if rest[1:2] == " " else []
            return explodes + remark if ends_with_dice(scanner) else remark
        case "value":
            hints = [added, Hint(TOTAL, f"{roll} vs {rest}")]
            if countable_pool(scanner, found["value"]):
                hints.append(Hint(COUNT, f"{roll}cs>={rest}"))
            return [*hints, comment]
        case "bracket" if (
            roll[scanner.draft.start :].strip().isdecimal()
            and roll != scanner.typed[: found.start("bracket")]
        ):
            dice = roll[: scanner.draft.start] + rest
            return [Hint("For the dice of a stat block, write “{}”.", dice), added]
        case "bracket":
            return [added, Hint("To multiply, write “{}”.", f"{roll}*{rest}"), comment]
        case "closing":
            return [Hint("Without it, the roll is “{}”.", roll + rest.lstrip(")}]"))]
    return [comment] if found.lastgroup in ("word", "comparison") and rest[2:] else []


def no_term(scanner: Scanner) -> Unreadable:
    """For a place where a die or a number must stand."""
    at, typed, text = scanner.at, scanner.typed, scanner.text
    reason, hints = "A die or a number goes here, as in 2d6+1.", []
    before = len(text[:at].rstrip("+-*/ "))
    if at > scanner.draft.start:
        if not text[at:].strip():
            hints = [Hint("If the roll ends there, write “{}”.", typed[:before])]
        elif flag := _AVRAE_FLAG.match(text, at - 1):
            meant = "+ " if flag[1] == "b" else "vs "
            hints = [Hint(_WRITE, scanner.rewritten(*flag.span(), meant))]
        elif macro := scanner.peek(_ROLL20_VALUE):
            line = scanner.rewritten(text.index("{", at) - 1, macro.end(), f"@{macro[1]}")
            hints = [Hint(FROM_SHEET, line)]
        elif name := scanner.peek(_NAME):
            start, end = name.span(1)
            sheet = Hint(FROM_SHEET, scanner.rewritten(start, start, "@"))
            spelled = Hint(_WRITE, scanner.rewritten(start, end, str(NUMBERS.get(name[1]))))
            hints = [spelled] if name[1] in NUMBERS else [sheet, scanner.as_comment(before)]
    elif scanner.peek(_HIDDEN_ROLL):
        reason = "To hide a roll, start the line with secret or blind, as in “secret roll d20”."
    elif (die := _FIRST_DIE.search(text, at)) and not _CHANGES_DICE.search(text, at, die.start()):
        words, roll = typed[at : die.start()].strip(" :"), typed[die.start() :]
        if words.lower() in NUMBERS:
            hints = [Hint(_WRITE, f"{typed[:at]}{NUMBERS[words.lower()]} {roll}")]
        else:
            hints = [Hint("Words go after the dice, as in “{}”.", f"{typed[:at]}{roll} {words}")]
    elif text[at:].lstrip().startswith(("adv", "dis", "with ")):
        hints = [Hint("For a d20, write “{}”.", scanner.rewritten(at, at, "d20 "))]
    return scanner.refusal(reason, at, *hints)


def not_whole(scanner: Scanner, start: int, end: int) -> Unreadable:
    """`2d6*1.5`."""
    before, value = scanner.text[:start].rstrip(), fraction(scanner.text[start:end])
    hints = []
    if before.endswith(("*", "x", "/")) and value:
        value = 1 / value if before[-1] == "/" else value
        factor = f"*{value.numerator}/{value.denominator}".removeprefix("*1/").removesuffix("/1")
        line = scanner.rewritten(len(before) - 1, end, factor if "*" in factor else f"/{factor}")
        hints = [Hint("To round down, write “{}”.", line)]
    reason = "Totals are whole numbers, so a decimal works only in floor(…), ceil(…) or round(…)."
    return scanner.refusal(reason, start, *hints)


def sum_after_target(scanner: Scanner, sign: re.Match[str]) -> Unreadable:
    """`d20 vs 15+2`."""
    typed, (start, value), at = scanner.typed, scanner.draft.target_span, sign.start()
    hints = [scanner.as_comment(at)]
    if terms := _TERMS.match(scanner.text, at):
        more, rest = typed[slice(*terms.span())], typed[terms.end() :]
        to_roll = f"{typed[:start].rstrip()}{more} {typed[start:at]}{rest}"
        to_target = f"{typed[:value]}({typed[value:at]}{more}){rest}"
        hints = [Hint("To change the roll, write “{}”.", to_roll)]
        if not re.search("d[0-9%]", terms[0]):
            hints.append(Hint("To change the number to beat, write “{}”.", to_target))
    return scanner.refusal("The number to beat is one number, and comes last.", at, *hints)


def opposed(scanner: Scanner, sign: re.Match[str]) -> Unreadable:
    """`d20+5 vs d20+3`."""
    line = f"{scanner.typed[: sign.start()].rstrip()}; {scanner.typed[sign.start('value') :]}"
    reason = "The number to beat has no dice in it, as in d20 vs 15."
    return scanner.refusal(reason, sign.start("value"), Hint("To roll both, write “{}”.", line))


def reroll_how_often(scanner: Scanner, sign: re.Match[str], test: Test) -> Unreadable:
    """`4d6 reroll ones`."""
    faces = f"{'' if test.comparison == '=' else test.comparison}{test.number}"
    once, until = (scanner.rewritten(*sign.span(), code + faces) for code in ("ro", "rr"))
    return scanner.refusal(
        "Games differ on how often a die is rerolled.",
        sign.start(),
        Hint(REROLL_ONCE, once),
        Hint(REROLL_AGAIN, until),
    )


def advantage_without_a_d20(scanner: Scanner) -> Unreadable:
    """`2d6 with advantage`."""
    draft, (start, end) = scanner.draft, scanner.draft.advantage_span
    hints = [scanner.as_comment(start)] if start > draft.start else []
    line = f"{scanner.typed[:start].rstrip()} {scanner.typed[end:].lstrip()}".strip()
    pool = draft.pools[0] if len(draft.pools) == 1 else None
    at = line.lower().find(pool.text.lower(), min(start, draft.start)) if pool else -1
    if pool and at >= 0 and not (pool.keeps or pool.count_from):
        keep, die = draft.advantage, pool.text.lstrip("0123456789")
        readings = {
            "To roll one more die and leave one out, write “{}”.": (
                f"{pool.count + 1}{die}{keep}{pool.count}"
            ),
            "To roll them all twice, write “{}”.": f"{{{pool.text},{pool.text}}}{keep}1",
        }
        if pool.sides == 20:
            readings = {"To keep one of them, write “{}”.": f"{pool.text}{keep}1"}
        before, after = line[:at], line[at + len(pool.text) :]
        hints[:0] = [Hint(say, before + to + after) for say, to in readings.items()][: pool.count]
    return scanner.refusal("Advantage and disadvantage need one d20.", start, *hints)


def spell_out_x(scanner: Scanner, x: re.Match[str], left: Node, right: Node) -> None:
    """An `x` multiplies. Other tools explode or repeat by it, so say so where that may be meant."""
    draft, (start, end), typed = scanner.draft, x.span(1), scanner.typed
    is_joined, is_first = start == x.start(), typed[draft.start : start].strip().isdecimal()
    if isinstance(left, int) and is_first and left > 1 and not isinstance(right, int):
        repeated = scanner.rewritten(x.start(), end, "#").replace("# ", "#", 1)
        if is_joined and typed[end].isspace():
            raise scanner.refusal(
                "That x could repeat the roll, or multiply it.",
                start,
                Hint("To repeat it, write “{}”.", repeated),
                Hint("To multiply it, write “{}”.", scanner.rewritten(start, end, " *")),
            )
        if left < 10:
            draft.notes.append(f"Here x multiplies. To repeat a roll, start it with {left}#.")
    elif isinstance(left, Pool) and is_joined and right == left.sides:
        draft.notes.append(f"Here x multiplies. To explode on {right}, write {left.text}!.")
    elif isinstance(right, int) and 1 < right < 10 and not (is_joined or typed[end].isspace()):
        draft.notes.append(f"Here x multiplies. To repeat a roll, start it with {right}#.")
