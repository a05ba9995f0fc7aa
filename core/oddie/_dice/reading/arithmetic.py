"""Reads a sum, down to its dice.

sum     = product (("+" | "-") product)*
product = term (("*" | "x" | "/") term)*
term    = sign* (pool | number | "@" name | brackets | function brackets) words
pool    = [number | brackets] "d" (sides | brackets | "@" name) modifier*
"""

import re

from oddie import limits
from oddie._dice.pools import one_die_could_be_meant
from oddie._dice.reading.modifiers import read_modifiers
from oddie._dice.reading.scanner import Hint, Scanner
from oddie._dice.reading.spellings import DIE_LETTERS, FUNCTION, NAME, OPERAND, SIDES
from oddie._dice.tree import (
    FUNCTIONS,
    ROUNDINGS,
    Bracketed,
    Call,
    Chain,
    Decimal,
    Group,
    Negated,
    Node,
    Pool,
    Variable,
    within,
)
from oddie._patterns import lazy_pattern

_DIE = rf"(?P<letter>[{DIE_LETTERS}])(?:(?:(?<=d) (?=[0-9]))?(?P<sides>{SIDES})|(?=[(@]))"
_ATOM = lazy_pattern(
    rf"(?P<signs>[-+\s]*+)(?:(?P<pool>(?P<count>[0-9]*+)(?P<gap> (?=d))?{_DIE})"
    rf"|(?P<number>[0-9]*+\.[0-9]++|[0-9]++)|@(?P<name>{NAME})|(?P<open>[({{]|\[\[|{FUNCTION}))"
)
_DIE_AFTER_BRACKETS = lazy_pattern(_DIE)
_ADD = lazy_pattern(rf"\s*+([-+]|(?:plus|minus)(?={OPERAND}))")
_MULTIPLY = lazy_pattern(rf"\s*+(\*|/(?!/)|(?:x|//|times|(?:multiplied|divided) by)(?={OPERAND}))")
_CLOSE = lazy_pattern(r"\s*+(\)|\}|\]\])")
_COMMA = lazy_pattern(r"\s*+,")
_KEEPS = lazy_pattern(r"k|[dp][hl]")
_CLOSINGS = {"(": ")", "{": "}", "[": "]]"}
_SIGNS = {"plus": "+", "minus": "-", "/": "/", "//": "/", "divided by": "/", "+": "+", "-": "-"}
_DICE_MAIDEN_EDGES = {
    "+d20": "That is one die. For advantage, write d20 adv.",
    "-d20": "That is one die, taken from 0. For disadvantage, write d20 dis.",
}
_DIGIT_DICE = {"66": 2, "666": 3}


class Arithmetic(Scanner):
    _rounds = False
    """Whether this is inside a function that rounds, where division is exact."""

    def sum(self) -> Node:
        first = self._product()
        rest = []
        while self.at < len(self.text) and (found := self.take(_ADD)):
            self._check_no_target(found)
            rest.append((_SIGNS[found[1]], self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def atom(self) -> Node:
        """One term, without the words after it."""
        found = self.take(_ATOM)
        if not found:
            from oddie._dice.reading.hints import no_term

            raise no_term(self)
        node: Node
        if found["pool"]:
            node = self._typed_pool(found)
            if self.text in _DICE_MAIDEN_EDGES:
                self.draft.notes.append(_DICE_MAIDEN_EDGES[self.text])
        elif number := found["number"]:
            node = self._decimal(found) if "." in number else int(number)
        elif found["name"]:
            node = Variable(found["name"])
        else:
            node = self._brackets(found)
        return Negated(node) if found["signs"].count("-") % 2 else node

    def _product(self) -> Node:
        first = self._term()
        rest: list[tuple[str, Node]] = []
        while self.at < len(self.text) and (found := self.take(_MULTIPLY)):
            self._check_no_target(found)
            sign, term = _SIGNS.get(found[1], "*"), self._term()
            if (sign, term) == ("/", 0):
                raise self.refusal("Nothing can be divided by 0.", found.end())
            if found[1] == "x":
                from oddie._dice.reading.hints import spell_out_x

                spell_out_x(self, found, rest[-1][1] if rest else first, term)
            is_exact = self._rounds and sign == "/" and found[1] != "//"
            rest.append(("exact /" if is_exact else sign, term))
        return Chain(first, tuple(rest)) if rest else first

    def _term(self) -> Node:
        node = self.atom()
        while self.at < len(self.text) and self.text[self.at] != "+" and not self._at_a_sign():
            from oddie._dice.reading.phrases import read_words

            before = self.at
            node = read_words(self, node, self.atom)
            if self.at == before:
                break
        return node

    def _at_a_sign(self) -> bool:
        return bool(self.peek(_ADD) or self.peek(_MULTIPLY))

    def _check_no_target(self, sign: re.Match[str]) -> None:
        if self.draft.target:
            from oddie._dice.reading.hints import sum_after_target

            raise sum_after_target(self, sign)

    def _decimal(self, found: re.Match[str]) -> Node:
        if self._rounds:
            return Decimal(found["number"])
        from oddie._dice.reading.hints import not_whole

        raise not_whole(self, *found.span("number"))

    def _typed_pool(self, found: re.Match[str]) -> Node:
        draft, start, count = self.draft, found.start("pool"), found["count"]
        if not draft.pools:
            draft.die_letter = found["letter"]
            draft.spaces_its_dice = (
                bool(found["gap"]) and not self.text[draft.start : start].strip()
            )
        is_another_letter = found["letter"] not in ("d", draft.die_letter)
        if count and (is_another_letter or (found["gap"] and not draft.spaces_its_dice)):
            self.at = found.end("count")
            return int(count)
        if count and not int(count):
            raise self.refusal("Roll at least one die.", start)
        pool = self._pool(found, count, None, start)
        if found["letter"] == "k" and pool.sides <= pool.count <= 10:
            draft.notes.append(
                f"{count}k{pool.sides} is read as {pool.die}. "
                f"To roll {count} d10 and keep {pool.sides}, write {count}d10!!kh{pool.sides}."
            )
        return pool

    def _pool(self, die: re.Match[str], count: str, count_from: Node | None, start: int) -> Pool:
        sides, many = die["sides"], limits.ROLL_DICE if count_from else int(count or 1)
        if sides is None:
            sides_from = self._size()
            typed = self.text[die.end() : self.at]
            pool = Pool(f"{count}d{typed}", many, limits.DIE_SIDES, sides_from=sides_from)
        elif sides[0] == "f":
            pool = Pool(f"{count}dF", many, 3, fate=True)
        elif sides in _DIGIT_DICE:
            pool = Pool(f"{count}d{sides}", many, 6, _DIGIT_DICE[sides])
        else:
            pool = Pool(f"{count}d{sides}", many, 100 if sides == "%" else int(sides))
        if not 1 <= pool.sides <= limits.DIE_SIDES:
            hint = Hint("For 1 to 100, write “{}”.", self.rewritten(*die.span("sides"), "100"))
            reason = f"A die has from 1 to {limits.DIE_SIDES:,} sides."
            raise self.refusal(reason, start, *([hint] if sides == "00" else []))
        pool.count_from = count_from
        self.draft.pools.append(pool)
        if self.at < len(self.text) and self.text[self.at] != "+":
            read_modifiers(self, pool, start)
        return pool

    def _size(self) -> Node:
        """The sides of `d(2*6)` or `d@size`, which are whole even inside a function that rounds."""
        found = self.take(_ATOM)
        if found and found["name"]:
            return Variable(found["name"])
        if not (found and found["open"]):
            raise self.refusal("The number of sides goes here, as in d6.")
        return self._whole(Bracketed(self._members(found, rounds=False)[0]), found.start())

    def _whole(self, node: Node, start: int) -> Node:
        is_rounded = isinstance(node, Bracketed) and getattr(node.inner, "name", "") in ROUNDINGS
        for each in () if is_rounded or not self._rounds else within(node):
            if isinstance(each, Decimal) or "exact /" in dict(getattr(each, "rest", ())):
                reason = "This must be a whole number. Round it, as in (floor(d6/2))d6."
                raise self.refusal(reason, start)
        return node

    def _members(self, found: re.Match[str], *, rounds: bool) -> tuple[Node, ...]:
        """What is between an opening bracket and its closing one."""
        opening, draft = found["open"][-1], self.draft
        draft.depth += 1
        if draft.depth > limits.ROLL_BRACKETS:
            raise self.refusal(f"Brackets can be {limits.ROLL_BRACKETS} levels deep at most.")
        outer, self._rounds = self._rounds, rounds
        members = [self.sum()]
        while self.text[found.start() - 1 : found.start()] != "d" and self.take(_COMMA):
            members.append(self.sum())
        closing = self.peek(_CLOSE)
        if not closing or closing[1] != _CLOSINGS[opening]:
            raise self.refusal(f"Close the {found['open']} first.")
        self.at, self._rounds = closing.end(), outer
        draft.depth -= 1
        return tuple(members)

    def _brackets(self, found: re.Match[str]) -> Node:
        name, start = found["open"].rstrip("({[ \t\n"), found.start("open")
        members = self._members(found, rounds=self._rounds or name in ROUNDINGS)
        node: Node = Bracketed(members[0])
        if name:
            if (name in FUNCTIONS) != (len(members) == 1):
                example = f"{name}(d6/2)" if name in FUNCTIONS else f"{name}(d6, d8)"
                raise self.refusal(f"Write {name} as in {example}.", start)
            node = Call(name, members)
        elif found["open"] == "{" or len(members) > 1 or self._keeps_follow():
            return self._group(members, start)
        die = self.peek(_DIE_AFTER_BRACKETS)
        if die is None or die["letter"] not in ("d", self.draft.die_letter or die["letter"]):
            return node
        self.at = die.end()
        return self._pool(die, "", self._whole(Bracketed(node) if name else node, start), start)

    def _keeps_follow(self) -> bool:
        """After `(4d6)`, a `k` keeps dice. After `(2+1)`, it is a die."""
        return bool(self.draft.die_letter == "d" and self.peek(_KEEPS))

    def _group(self, members: tuple[Node, ...], start: int) -> Group:
        group = Group(members, pools=_added_pools(members[0]) if len(members) == 1 else ())
        read_modifiers(self, group, start)
        tally, pools = group.tally, group.pools
        counts_dice = tally and any(one_die_could_be_meant(pool, tally.success) for pool in pools)
        if not (group.keeps or counts_dice):
            group.pools = ()
        dice = sum(each.count for each in within(members[0]) if isinstance(each, Pool))
        if len(members) == 1 and dice > 1 and not group.pools:
            if group.keeps:
                reason = "To keep among dice, have only dice in the brackets, as in {2d6+d8}kh2+1."
                raise self.refusal(reason, start)
            if tally:
                self.draft.notes.append("The sum in braces is tested once, and not die by die.")
        return group


def _added_pools(node: Node) -> tuple[Pool, ...]:
    """The pools of a sum such as `4d6+3d8`, if it has nothing else, and they keep every die."""
    terms = [("+", node.first), *node.rest] if isinstance(node, Chain) else [("+", node)]
    pools = tuple(
        term
        for sign, term in terms
        if sign == "+"
        and isinstance(term, Pool)
        and not (term.keeps or term.tally or term.count_from or term.sides_from)
    )
    return pools if len(pools) == len(terms) else ()
