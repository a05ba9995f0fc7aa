"""Reads what follows a term: labels, comments, and notation that is spelled out in words."""

import re
from collections.abc import Callable

from oddie._dice.pools import kept_count, one_die_could_be_meant
from oddie._dice.reading import hints
from oddie._dice.reading.codes import CODE, OTHERS, OURS
from oddie._dice.reading.doubts import both_readings
from oddie._dice.reading.modifiers import KEEPS, condition, modify, read_code, read_modifiers
from oddie._dice.reading.scanner import Scanner
from oddie._dice.reading.signs import comparison_of, number
from oddie._dice.reading.spellings import ADVANTAGE, COMPARISONS, DIE, OPERAND
from oddie._dice.reading.trailing import Words, has_a_pool, words_at
from oddie._dice.tree import Group, Labelled, Negated, Node, Pool, Target, Test, Variable, within
from oddie._patterns import lazy_pattern

_LABEL = lazy_pattern(r"\s*+\[(?P<label>[^\[\]]*+)\]")
_ONLY_ADVANTAGE = lazy_pattern(rf"\s*+(?:with\s++)?(?P<edge>{ADVANTAGE})\s*+")
_IN_BRACKETS = lazy_pattern(r"[^,)}\]]*+")
_ROLL_ENDS = lazy_pattern(r"\s*+;")
_SPACE = lazy_pattern(r"\s*+")
_CODE_ENDS = lazy_pattern(rf"\s*+(?:\Z|[;#)}}]|[-+*/]{OPERAND})|\s++[a-z]{{1,3}}[0-9]")
_BARE_CODES = ("e", "ie", "xo", "r", "ro", "rr", "s", "sa", "sd", "h", "l")
"""Codes that need no number, and are words too unless the roll ends or goes on after them."""
_UNIT = r"(?:[cegps]p|gc|gold|[hx]p|ft|lbs?|kg|hrs?|dmg)\b"
"""What is written straight after a number, as in `10gp`, and is no tool's code."""
_MAY_START_WORDS = lazy_pattern(rf"[,:.]?\s|[.,?]++\Z|(?<=[0-9]){_UNIT}")
_NOT_WORDS = lazy_pattern(
    rf"\s*+(?:[)}}\]\[<>=≥≤]|[\^%]\s*+(?:\Z|[0-9])|![!po]?(?![a-z])|@|[({{]{OPERAND}"
    rf"|[0-9]++(?!(?:st|nd|rd|th)\b|{_UNIT})|(?:vs\.?|x)\s*+(?:\Z|;)|[a-z]{{1,2}}[<>=]++[0-9]|[tf][0-9])"
)
_UNKNOWN_CODE = lazy_pattern(r"\s++(?:[a-z]{1,2}[0-9]|(?:u|even|odd)\s*+\Z)")
_BRACKET_AFTER = lazy_pattern(r"\s*+\)")
_STARTS_WITH_A_DIE = lazy_pattern(DIE)
_LOW = ("low", "worst", "bottom", "small")


def read_words(scanner: Scanner, node: Node, atom: Callable[[], Node]) -> Node:
    """Reads one label, code or phrase, with any words before it. At a roll's end, reads nothing."""
    if found := scanner.take(_LABEL):
        return _bracketed_label(scanner, node, found)
    if scanner.peek(_ROLL_ENDS) or _read_spaced_code(scanner, node):
        return node
    words = words_at(scanner)
    kind, start = words.sign.lastgroup, scanner.at
    if scanner.draft.depth and (label := _label_before_a_bracket(scanner, words)) is not None:
        return _labelled(node, label) if label else node
    if words.text.strip() and _starts_wrongly(scanner, words):
        raise hints.not_words(scanner)
    if words.is_doubtful:
        raise both_readings(scanner, words)
    scanner.at = start + len(words.text.rstrip())
    text = _tidied(words)
    if text and (kind == "arithmetic" or (scanner.draft.has_labels and not scanner.draft.target)):
        scanner.draft.has_labels = True
        node = _labelled(node, text)
    elif text:
        scanner.draft.comments.append(text)
    if kind not in ("end", "arithmetic"):
        _read_phrase(scanner, node, words.sign, atom)
        if words.text.count("(") > words.text.count(")"):
            scanner.take(_BRACKET_AFTER)
    return node


def _starts_wrongly(scanner: Scanner, words: Words) -> bool:
    """Words stand apart from the roll, and do not start as notation might: `d20 5`, `6d10 q7`."""
    if scanner.peek(_NOT_WORDS) or (has_a_pool(scanner) and scanner.peek(_UNKNOWN_CODE)):
        return True
    if not words.text.strip(" ("):
        return words.sign.lastgroup == "end"  # Otherwise it opens a phrase: `d20(adv)`.
    return not scanner.peek(_MAY_START_WORDS)


def _tidied(words: Words) -> str:
    text = words.text.lstrip(",:").strip()
    if words.sign.lastgroup != "end":
        text = text.rstrip(" ,:(")
        text = text.replace("(", "", 1) if text.count("(") > text.count(")") else text
    return text if text.strip(".?") or words.text[:1].isspace() else ""


def _labelled(node: Node, label: str) -> Node:
    if isinstance(node, Labelled):
        return Labelled(node.inner, f"{node.label}, {label}")
    return Labelled(node, label)


def _bracketed_label(scanner: Scanner, node: Node, found: re.Match[str]) -> Node:
    """`d20 [adv]` asks for advantage, where `2d20kh1 [adv]` only says that it has it."""
    edge, draft = _ONLY_ADVANTAGE.fullmatch(found["label"]), scanner.draft
    if edge and not draft.advantage and [p.count for p in draft.pools if p.sides == 20] == [1]:
        _advantage(scanner, edge["edge"], found.span())
        return node
    return _labelled(node, scanner.typed[slice(*found.span("label"))])


def _label_before_a_bracket(scanner: Scanner, words: Words) -> str | None:
    """Inside brackets, a comma or a closing bracket ends the words too."""
    found = scanner.peek(_IN_BRACKETS)
    if found is None or found.end() > words.sign.start():
        return None
    if found[0].strip() and (scanner.peek(_NOT_WORDS) or not found[0][0].isspace()):
        raise hints.not_words(scanner)
    scanner.at = found.end()
    return scanner.typed[slice(*found.span())].strip()


def _dice_of(node: Node) -> Pool | Group | None:
    while isinstance(node, Labelled | Negated):
        node = node.inner
    return node if isinstance(node, Pool | Group) else None


def _dice_meant(scanner: Scanner, node: Node, at: int) -> Pool | Group:
    """The dice that a modifier is for: those just before it, or else the roll's only ones."""
    pools = scanner.draft.pools
    if dice := _dice_of(node) or (pools[0] if len(pools) == 1 else None):
        return dice
    raise scanner.refusal("A modifier goes right after its dice, as in 4d6kh3+2.", at)


def _read_spaced_code(scanner: Scanner, node: Node) -> bool:
    """Reads the likes of `4d6 k3`, `6d10 >= 7` and `2d20+5 kh1`."""
    space, dice = scanner.peek(_SPACE), _dice_of(node)
    found = CODE.match(scanner.text, space.end()) if space else None
    if found is None or not scanner.draft.pools or scanner.draft.target:
        return False
    if not _is_a_code(scanner, found, dice):
        return False
    dice = _dice_meant(scanner, node, found.start())
    read_code(scanner, dice, found, spaced=True)
    read_modifiers(scanner, dice, scanner.draft.start)
    return True


def _is_a_code(scanner: Scanner, found: re.Match[str], dice: Pool | Group | None) -> bool:
    """`dice` are those just before it. Without them, it stands after a bonus."""
    code = found["code"]
    name = OURS.get(code) or OTHERS.get(code)
    if not code:
        test = condition(scanner, found)
        if not isinstance(dice, Pool) or test is None or dice.tally:
            return False
        return kept_count(dice.count, dice.keeps) > 1 and one_die_could_be_meant(dice, test)
    if code[0] == "!" or (code in ("b", "w", "d") and found[0] != "d1"):
        return False  # Each has another meaning after a space, so it is refused later.
    if dice is None and name not in KEEPS:
        is_spaced = found.start() > scanner.at
        return is_spaced and bool(found["number"]) and name not in ("min", "max", "cs", "f")
    if found["number"] or code in KEEPS:
        return True
    return code in _BARE_CODES and _CODE_ENDS.match(scanner.text, found.end()) is not None


def _read_phrase(
    scanner: Scanner, node: Node, sign: re.Match[str], atom: Callable[[], Node]
) -> None:
    scanner.at = sign.end()
    if sign.lastgroup == "advantage":
        _advantage(scanner, sign["edge"], sign.span())
    elif sign.lastgroup == "target":
        _target(scanner, sign, atom)
    elif sign.lastgroup == "repeat":
        if scanner.draft.repeats != 1:
            raise scanner.refusal("This roll is already repeated. Say so once.", sign.start())
        scanner.draft.repeats = number(sign["times"] or "2")
    else:
        name, test = _modifier(scanner, sign)
        if problem := modify(_dice_meant(scanner, node, sign.start()), name, test, None):
            raise scanner.refusal(problem, sign.start())


def _advantage(scanner: Scanner, word: str, span: tuple[int, int]) -> None:
    if scanner.draft.advantage:
        raise scanner.refusal("Use one adv or dis; together they cancel out.", span[0])
    scanner.draft.set_advantage(word, span)


def _target(scanner: Scanner, sign: re.Match[str], atom: Callable[[], Node]) -> None:
    draft, typed = scanner.draft, sign["value"]
    if draft.target or draft.depth:
        reason = "A roll has one number to beat, which comes after the whole sum."
        raise scanner.refusal(reason, sign.start())
    value: Node
    if typed == "(":
        scanner.at = sign.start("value")
        value = atom()
    elif not _STARTS_WITH_A_DIE.match(typed):
        value = Variable(typed[1:]) if typed[0] == "@" else int(typed)
    if _STARTS_WITH_A_DIE.match(typed) or any(isinstance(n, Pool) for n in within(value)):
        raise hints.opposed(scanner, sign)
    draft.target = Target(comparison_of(sign), value)
    draft.target_span = sign.start(), sign.start("value")


def _modifier(scanner: Scanner, sign: re.Match[str]) -> tuple[str, Test | None]:
    """Our name and number for `drop lowest`, `exploding 6s` or `reroll ones once`."""
    if sign.lastgroup == "keep":
        drops = sign["verb"] in ("drop", "discard", "remove")
        end = sign["which"] or ("low" if drops else "high")
        letter = "m" if end == "middle" else "l" if end.startswith(_LOW) else "h"
        if drops and letter == "m":
            raise scanner.refusal("Only the highest or lowest dice can be dropped.", sign.start())
        count = number(sign["first"] or sign["last"] or sign["only"] or "1")
        return ("d" if drops else "k") + letter, Test("=", count)
    if sign.lastgroup == "explode":
        face = sign["exploding"]
        return "!", Test(">=" if sign["upwards"] else "=", number(face)) if face else None
    test = _rerolled(scanner, sign)
    if not sign["once"]:
        raise hints.reroll_how_often(scanner, sign, test)
    return "ro", test


def _rerolled(scanner: Scanner, sign: re.Match[str]) -> Test:
    typed = sign["rerolled"]
    faces = typed.lstrip("<>=≥≤ ")
    comparison = typed[: -len(faces)].strip() or "="
    if not sign["also"]:
        return Test(COMPARISONS.get(comparison, comparison), number(faces))
    if (comparison, number(faces), number(sign["also"])) != ("=", 1, 2):
        reason = "Oddie rerolls one face, as in 2d6ro1, or a run of them, as in 2d6ro<=3."
        raise scanner.refusal(reason, sign.start())
    return Test("<=", 2)
