"""Reads dice notation. What looks like notation and cannot be read is refused, never guessed.

rolls      = expression (";" expression)*
expression = [repeats "#"] sum ["vs" number] [comment]      "adv" or "dis" may follow any term
sum        = product (("+" | "-") product)*
product    = term (("*" | "x" | "/") term)*
term       = sign* (pool | number | "@" name | "(" sum ")" | group) ["[" label "]"]
"""

import re
from functools import lru_cache

from oddie import limits
from oddie._dice.modifiers import read_modifiers
from oddie._dice.scanner import Scanner
from oddie._dice.tree import (
    Bracketed,
    Chain,
    Expression,
    Group,
    Keep,
    Labelled,
    Negated,
    Node,
    Pool,
    Variable,
)
from oddie._errors import Refusal

_DIE = r"[0-9]*d(?:[0-9]|%|f(?![a-z]))"
_OPERAND = rf"\s*+[-+]*+\s*+(?:[0-9({{@]|{_DIE})"
_STARTS_WITH_DICE = re.compile(rf"[\s0-9#({{+\-*x/]*+{_DIE}")

_REPEATS = re.compile(rf"\s*([0-9]+)\s*#(?={_OPERAND})")
_ATOM = re.compile(
    r"(?P<signs>[-+\s]*)(?:(?P<pool>(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f))"
    r"|(?P<number>[0-9]+)|@(?P<name>[^\W\d]\w*(?:\.\w+)?)|(?P<open>[({]))"
)
_SUFFIX = re.compile(
    r"\s*\[(?P<label>[^\[\]]*)\]|\s+(?P<advantage>adv|dis|(?:dis)?advantage)(?![^\s;+-])"
)
_ADD = re.compile(r"\s*([-+])")
_MULTIPLY = re.compile(rf"\s*([*/]|x(?={_OPERAND}))")
_CLOSE = {"(": re.compile(r"\s*\)"), "{": re.compile(r"\s*\}")}
_COMMA = re.compile(r"\s*,")
_TARGET = re.compile(r"\s*(?<![a-z])vs\.?\s*(?:[ad]c\s*)?(-?[0-9]+)")
_END = re.compile(r"\s*(?:;\s*|\Z)")
_COMMENT = re.compile(rf"(?:\s*#|[,:]?\s)\s*+((?:\s*+(?!;(?:{_OPERAND}|\Z))\S)*+)\s*+;?")

_DETACHED_MODIFIER = r"k[hlm]?[0-9]+|k[hlm]|d[hl][0-9]*|r[or]?[<>=]*[0-9]+|m(?:in|ax)[0-9]+|!"
# Trailing text that is probably a mistake in the roll, each with the advice to give. These are
# compiled only when there is a comment, which keeps start-up quick.
_NOT_A_COMMENT = (
    (rf",?\s*{_DIE}", "Put + between dice to add them, or ; to roll them separately."),
    (
        rf"\s+(?:{_DETACHED_MODIFIER})(?![a-z]{{4}})(?:(?<=[0-9!])|\b)",
        "A modifier goes right after its die, as in 4d6kh3. Take out the space.",
    ),
    (
        r"\s*[<>=≥≤]",
        "To compare the total, write d20+5 vs 15. To count dice, write 6d10>=7 with no space.",
    ),
    (r"[.,][0-9]", "Use whole numbers; to halve, write /2."),
    (r"\s+[0-9@]", "Put + before it to add it, or # to make it a comment."),
    (rf"\s*[({{]{_OPERAND}", "Put + or * before the bracket, or # for a comment."),
    (r"\s*[)}\]]", "That bracket was never opened. Take it out."),
    (r"\s*\[", "Close the label with ]."),
    (r"\s+vs\.?\s*(?:\Z|;|[0-9]*d[0-9])", "Give a number to beat, as in d20 vs 15."),
    (r"\s+[x^%]\s*(?:\Z|[0-9])", "Use + - * or /, with a die or a number on each side."),
    (
        r"\s[^#;]*(?:\s(?:[-+]|vs\s*)[0-9]+\s*(?:;|\Z)|(?<![a-z])rolled\s+[0-9])",
        "Part of that comment looks like part of the roll. Put the roll first and any faces last, "
        "as in “d20+5 vs 15 to hit rolled 9”; or start the comment with #.",
    ),
)
_DIGIT_DICE = {"66": 2, "666": 3}


def looks_like_dice(text: str) -> bool:
    """Whether a text starts as dice notation does. The rest of it may still be wrong."""
    return _STARTS_WITH_DICE.match(text[: limits.ROLL_CHARACTERS].lower()) is not None


@lru_cache(maxsize=512)
def parse(text: str) -> tuple[Expression, ...]:
    """The rolls between a line's semicolons. The result is cached, so do not change it."""
    if len(text) > limits.ROLL_CHARACTERS:
        raise Refusal(f"A roll can be {limits.ROLL_CHARACTERS:,} characters at most. Split it up.")
    return _Parser(text).rolls()


def too_many_dice() -> Refusal:
    return Refusal(
        f"A roll can use {limits.ROLL_DICE:,} dice at most, with its repeats and explosions. "
        "Roll fewer."
    )


class _Parser(Scanner):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self._depth = 0
        self._pools: list[Pool] = []
        self._advantage: re.Match[str] | None = None

    def rolls(self) -> tuple[Expression, ...]:
        expressions: list[Expression] = []
        dice = 0
        while not expressions or self.at < len(self.text):
            self._pools, self._advantage = [], None
            expressions.append(self._expression())
            for pool in self._pools:
                dice += expressions[-1].repeats * pool.count * pool.digits
        if dice > limits.ROLL_DICE:
            raise too_many_dice()
        return tuple(expressions)

    def _expression(self) -> Expression:
        repeats = 1
        if found := self.take(_REPEATS):
            repeats = int(found[1])
            if not 1 <= repeats <= limits.ROLL_REPEATS:
                raise Refusal(f"A roll can be repeated from 1 to {limits.ROLL_REPEATS} times.")
        node = self._sum()
        target = None
        if found := self.take(_TARGET):
            target = int(found[1])
            self._advantage = self._suffixes(node, labels=False)[1]
        if self._advantage:
            self._roll_the_d20_twice(self._advantage)
        return Expression(node, repeats, target, "" if self.take(_END) else self._comment())

    def _sum(self) -> Node:
        first = self._product()
        rest = []
        while found := self.take(_ADD):
            rest.append((found[1], self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def _product(self) -> Node:
        first = self._term()
        rest = []
        while found := self.take(_MULTIPLY):
            rest.append(("/" if found[1] == "/" else "*", self._term()))
            if rest[-1] == ("/", 0):
                raise self.refusal("Nothing can be divided by 0.", found.end())
        return Chain(first, tuple(rest)) if rest else first

    def _term(self) -> Node:
        found = self.take(_ATOM)
        if not found:
            raise self.refusal("A die or a number goes here, as in 2d6+1. A comment can follow #.")
        node: Node
        if found["pool"]:
            node = self._pool(found)
        elif found["number"]:
            node = int(found["number"])
        elif found["name"]:
            node = Variable(found["name"])
        else:
            node = self._bracket(found["open"])
        node, self._advantage = self._suffixes(node, labels=True)
        return Negated(node) if found["signs"].count("-") % 2 else node

    def _suffixes(self, node: Node, *, labels: bool) -> tuple[Node, re.Match[str] | None]:
        advantage = self._advantage
        while (found := self.peek(_SUFFIX)) and (found["advantage"] or labels):
            if found["advantage"] and advantage:
                raise self.refusal("Use one adv or dis; together they cancel out.")
            self.at = found.end()
            if found["advantage"]:
                advantage = found
            else:
                label = self.typed[slice(*found.span("label"))]
                if isinstance(node, Labelled):
                    label, node = f"{node.label}, {label}", node.inner
                node = Labelled(node, label)
        return node, advantage

    def _pool(self, found: re.Match[str]) -> Pool:
        count, sides, start = int(found["count"] or 1), found["sides"], found.start("pool")
        if sides == "f":
            pool = Pool("", count, 3, fate=True)
        elif sides in _DIGIT_DICE:
            pool = Pool("", count, 6, _DIGIT_DICE[sides])
        else:
            pool = Pool("", count, 100 if sides == "%" else int(sides))
        if not count:
            raise self.refusal("Roll at least one die.", start)
        if not 1 <= pool.sides <= limits.DIE_SIDES:
            raise self.refusal(f"A die has from 1 to {limits.DIE_SIDES:,} sides.", start)
        read_modifiers(self, pool)
        pool.text = self.text[start : self.at].replace("df", "dF")
        self._pools.append(pool)
        return pool

    def _bracket(self, opening: str) -> Node:
        self._depth += 1
        if self._depth > limits.ROLL_BRACKETS:
            raise Refusal(f"Brackets can be {limits.ROLL_BRACKETS} levels deep at most.")
        members = [self._sum()]
        while opening == "{" and self.take(_COMMA):
            members.append(self._sum())
        if not self.take(_CLOSE[opening]):
            raise self.refusal(f"Close the {opening} first.")
        self._depth -= 1
        if opening == "(":
            return Bracketed(members[0])
        group, start = Group(tuple(members)), self.at
        read_modifiers(self, group)
        group.text = self.text[start : self.at]
        return group

    def _roll_the_d20_twice(self, word: re.Match[str]) -> None:
        d20s = [pool for pool in self._pools if pool.sides == 20]
        if len(d20s) != 1 or d20s[0].count != 1 or d20s[0].keeps:
            reason = "Advantage and disadvantage need one d20. For other dice, write 2d6kh1."
            raise self.refusal(reason, word.start())
        keep = Keep("kh" if word["advantage"].startswith("adv") else "kl", 1)
        pool = d20s[0]
        pool.count, pool.keeps = 2, (keep,)
        pool.text = f"2d20{keep.which}1{pool.text.partition('d20')[2]}"

    def _comment(self) -> str:
        for pattern, advice in _NOT_A_COMMENT:
            if self.peek(re.compile(pattern)):
                raise self.refusal(advice)
        if self.peek(_ADD) or self.peek(_MULTIPLY):
            raise self.refusal("The number to beat is one number, and comes last.")
        found = self.take(_COMMENT)
        if not found:
            raise self.refusal("That is not dice notation. Put a space before a comment.")
        return self.typed[slice(*found.span(1))]
