"""Reads the modifiers after a die or a group: keep, drop, reroll, explode, min, max and count."""

import re
from typing import Any

from oddie._dice.scanner import Scanner
from oddie._dice.tree import Group, Keep, Pool, Test

_TEST = r"(?P<comparison>[<>]=?|=)?(?P<number>[0-9]+|(?<=[<>=])-1)"
_MODIFIER = re.compile(
    rf"(?P<name>k[hlm]?|d[hl]|d(?=[0-9])|r[or]?|!|min|max|(?=[<>=]))(?:{_TEST})?"
)
_KEEPS: dict[str, Any] = {"k": "kh", "d": "dl"} | {k: k for k in ("kh", "kl", "km", "dh", "dl")}
_FIELDS = {
    "ro": "reroll",
    "rr": "reroll",
    "!": "explode",
    "min": "least",
    "max": "most",
    "": "tally",
}


def read_modifiers(scanner: Scanner, target: Pool | Group) -> None:
    while found := scanner.take(_MODIFIER):
        problem = _apply(found, target)
        if problem:
            raise scanner.refusal(problem, found.start())


def _apply(found: re.Match[str], target: Pool | Group) -> str | None:
    """Adds one modifier, or says what is wrong with it."""
    name = found["name"]
    test = Test(found["comparison"] or "=", int(found["number"])) if found["number"] else None
    if name == "r":
        typed = found[0][1:] or "1"
        return f"Write ro{typed} to reroll once, or rr{typed} to reroll until it no longer matches."
    if found["comparison"] and name in ("min", "max", *_KEEPS):
        if name in _KEEPS:
            return f"Say how many first, as in {name}1{found[0][len(name) :]}."
        return f"Write {name}{found['number']}."
    if name in _KEEPS:
        return _keep(target, Keep(_KEEPS[name], test.number if test else 1))
    if getattr(target, _FIELDS[name], None) is not None:
        return "These dice already have that kind of modifier. Use only one."
    if test is None and name != "!":
        return f"A number must follow, as in {name or '>='}2."
    if not name:
        target.tally = test
        return None
    if isinstance(target, Group) or target.digits > 1:
        return "Only keeping, dropping and counting work here."
    return _change_faces(target, name, test or Test("=", target.faces[-1]))


def _keep(target: Pool | Group, keep: Keep) -> str | None:
    size = target.count if isinstance(target, Pool) else len(target.members)
    for earlier in target.keeps:
        size = len(range(size)[earlier.of(size)])
    drops = keep.which in ("dh", "dl")
    most = size - 1 if drops else size
    if not 1 <= keep.count <= most:
        if not most:
            return "That would drop the only die. Roll more, as in 4d6dl1."
        if drops:
            return f"You can drop from 1 to {most} of these {size}."
        return f"You can keep from 1 to {most} of these {size}."
    target.keeps += (keep,)
    return None


def _change_faces(pool: Pool, name: str, test: Test) -> str | None:
    if name in ("min", "max"):
        setattr(pool, _FIELDS[name], test.number)
        crossed = pool.least is not None and pool.most is not None and pool.least > pool.most
        return "The min is above the max. Swap them." if crossed else None
    if name != "ro" and test.passes(pool.faces[0]) and test.passes(pool.faces[-1]):
        if name == "!":
            return "Every face would explode, so it would go on for ever. Explode on fewer faces."
        return "Every face would be rerolled, so it would go on for ever. Reroll fewer faces."
    setattr(pool, _FIELDS[name], test)
    pool.reroll_once |= name == "ro"
    return None
