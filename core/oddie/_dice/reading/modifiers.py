"""Reads the modifiers after a die or a group: keep, drop, reroll, explode, min, max and count."""

import re
from typing import Any

from oddie._dice.pools import endless, kept_count, one_die_could_be_meant
from oddie._dice.reading.codes import CODE, IMPLIED, OTHERS, OURS, disputed
from oddie._dice.reading.scanner import Hint, Scanner, Unreadable
from oddie._dice.reading.spellings import COMPARISONS
from oddie._dice.tree import Explosion, Group, Keep, Pool, Tally, Test
from oddie._patterns import lazy_pattern

KEEPS = ("kh", "kl", "km", "dh", "dl")
_MORE_ARITHMETIC = lazy_pattern(r"\s*+[-+*/]")
_ONLY_ONE = "These dice already have that kind of modifier. Use only one."


def read_modifiers(scanner: Scanner, dice: Pool | Group, start: int) -> None:
    """Reads the codes that follow with no space. `start` is where the dice were typed."""
    while scanner.at < len(scanner.text) and (found := scanner.peek(CODE)):
        if not found["code"] and _is_about_the_total(scanner, dice, found, start):
            return
        read_code(scanner, dice, found)


def read_code(
    scanner: Scanner, dice: Pool | Group, found: re.Match[str], *, spaced: bool = False
) -> None:
    """Adds the modifier that `CODE` found, and moves past it."""
    code, shown = found["code"], found[0].replace(" ", "")
    scanner.at = found.end()
    if (code not in OURS or code == "cs") and (refusal := disputed(scanner, found, spaced=spaced)):
        raise refusal
    if "-" in code:
        code = "-" + code.partition("-")[2].lstrip()[0]
    name = OURS[code] if code in OURS else OTHERS[code]
    test = condition(scanner, found, code) if found["number"] else None
    if name == "f" and test and not found["comparison"] and spaced:
        code, test = "df", Test("<=", test.number)  # As Dice Maiden has it.
    if test and name.startswith("!") and _is_past_the_faces(dice, test, found):
        scanner.at, shown, test = found.end("code"), code, None
    if found["comparison"] and name in ("min", "max", *KEEPS):
        raise _compared(scanner, found, name)
    if name == "sort" and test is None:
        scanner.draft.notes.append("Oddie does not sort dice: it shows them as they fell.")
    elif problem := modify(dice, name, test, shown if code in OURS else None):
        hints = [scanner.as_comment(found.start())] if spaced else []
        if name == "f" and (bang := scanner.text.rfind("!", 0, found.start()) + 1):
            line = scanner.rewritten(bang, bang, "cs")
            hints.insert(0, Hint("To explode on the highest face, and count, write “{}”.", line))
        raise scanner.refusal(problem, found.start(), *hints)


def condition(scanner: Scanner, found: re.Match[str], code: str = "") -> Test | None:
    number = found["number"]
    if number is None:
        return None
    comparison = found["comparison"] or IMPLIED.get(code, "=")
    comparison = COMPARISONS.get(comparison, comparison)
    if number[0] == "@":
        return Test(comparison, dict(scanner.known).get(number[1:], 0), number[1:])
    return Test(comparison, int(number))


def modify(dice: Pool | Group, name: str, test: Test | None, shown: str | None) -> str | None:
    """Adds a modifier by our name for it, or says what is wrong with it."""
    if name in KEEPS:
        which: Any = name
        problem = _keep(dice, Keep(which, test.number if test else 1))
    elif test and test.name and (name not in ("", "cs") or isinstance(dice, Group)):
        problem = "A number must go here, and not a name."
    elif name in ("", "cs", "f"):
        problem = _count(dice, name, test)
    elif name == "sort":
        problem = "Sorting takes no number. Oddie shows dice as they fell, so leave it out."
    elif isinstance(dice, Group) or dice.digits > 1:
        problem = "Only keeping, dropping and counting work here."
    else:
        problem = _change_faces(dice, name, test) or endless(dice)
    dice.modifiers += shown or _spelled(name, test)
    return problem


def _spelled(name: str, test: Test | None) -> str:
    if test is None:
        return f"{name}1" if name in KEEPS else name
    number = f"@{test.name}" if test.name else test.number
    return f"{name}{'' if test.comparison == '=' and name else test.comparison}{number}"


def _is_about_the_total(
    scanner: Scanner, dice: Pool | Group, found: re.Match[str], start: int
) -> bool:
    """Whether a bare comparison is a target, as in `2d6>=7` and `5+d20>=15`."""
    test, draft = condition(scanner, found), scanner.draft
    if isinstance(dice, Group) or test is None:
        return test is None
    if not one_die_could_be_meant(dice, test):
        return True
    if kept_count(dice.count, dice.keeps) > 1 or draft.depth or any(p.tally for p in draft.pools):
        return False
    is_last = not _MORE_ARITHMETIC.match(scanner.text, found.end())
    return is_last and bool(test.name or scanner.text[draft.start : start].strip())


def _is_past_the_faces(dice: Pool | Group, test: Test, found: re.Match[str]) -> bool:
    """In `d6!>=8`, the 8 cannot be a face to explode on."""
    return bool(found["comparison"]) and isinstance(dice, Pool) and test.number > dice.faces[-1]


def _compared(scanner: Scanner, found: re.Match[str], name: str) -> Unreadable:
    code, end = found["code"], found.end("code")
    if name not in KEEPS:
        hint = Hint("Write “{}”.", scanner.rewritten(end, found.start("number"), ""))
        return scanner.refusal(f"Only a number goes after {code}.", end, hint)
    reason = "Oddie keeps and drops the highest or lowest dice, and not those of certain faces."
    hint = Hint("To take one die and then test it, write “{}”.", scanner.rewritten(end, end, "1"))
    return scanner.refusal(reason, found.start(), *([hint] if code in ("kh", "kl") else []))


def _keep(dice: Pool | Group, keep: Keep) -> str | None:
    if isinstance(dice, Pool):
        size = dice.count
    else:
        size = sum(pool.count for pool in dice.pools) or len(dice.members)
    size = kept_count(size, dice.keeps) if dice.keeps else size
    drops = keep.which in ("dh", "dl")
    most = size - 1 if drops else size
    if not 1 <= keep.count <= most:
        if not most:
            return "That would drop the only die. Roll more, as in 4d6dl1."
        if drops:
            return f"You can drop from 1 to {most} of these {size}."
        return f"You can keep from 1 to {most} of these {size}."
    dice.keeps += (keep,)
    return None


def _count(dice: Pool | Group, name: str, test: Test | None) -> str | None:
    if test is None:
        return f"A number must follow, as in {'6d10>=7f1' if name == 'f' else '6d10>=7'}."
    if name != "f":
        if dice.tally:
            return _ONLY_ONE
        dice.tally = Tally(test)
    elif dice.tally is None:
        return "Failures are taken from successes, so say first what succeeds, as in 6d10>=7f1."
    elif dice.tally.failure:
        return _ONLY_ONE
    else:
        dice.tally = Tally(dice.tally.success, test)
    return None


def _change_faces(pool: Pool, name: str, test: Test | None) -> str | None:
    if name.startswith("!"):
        if pool.explosion:
            return _ONLY_ONE
        pool.explosion = Explosion(test, "o" in name, "!!" in name, "p" in name)
        return None
    field = {"min": "least", "max": "most"}.get(name, "reroll")
    if getattr(pool, field) is not None:
        return _ONLY_ONE
    if test is None:
        return f"A number must follow, as in {name}2."
    setattr(pool, field, test if field == "reroll" else test.number)
    pool.reroll_once |= name == "ro"
    crossed = pool.least is not None and pool.most is not None and pool.least > pool.most
    return "The min is above the max. Swap them." if crossed else None
