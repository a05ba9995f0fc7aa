"""Reads expressions and texts. Each method reads one rank of signs, from the loosest down."""

import re
from collections.abc import Callable, Iterator

from oddie import clipped, listed, nearest
from oddie_game_files import limits
from oddie_game_files.language import tree
from oddie_game_files.language.errors import Misread
from oddie_game_files.language.functions import FUNCTIONS
from oddie_game_files.language.meanings import COMPARISONS
from oddie_game_files.language.tokens import DICE, Token, tokens
from oddie_game_files.language.tree import Node

KEYWORDS = frozenset({"and", "or", "not", "if", "else", "in", "true", "false", "with", "for"})
_MARK = re.compile(r"\{\{|\}\}|\{|\[\[")
_LONGEST_NUMBER = len(str(limits.NUMBER))


def read_expression(line: str, depth: int = 0) -> Node:
    reader = Reader(line, depth)
    node = reader.expression()
    if reader.next.text == "if":
        raise Misread("its if has no else. Write it like: 2 if hurt else 1.")
    reader.end()
    return node


def read_text(written: str, depth: int = 0) -> tree.Text:
    if len(written) > limits.TEXT_CHARACTERS:
        raise Misread(f"it is over {limits.TEXT_CHARACTERS:,} characters. Shorten it.")
    return tree.Text(tuple(piece for piece in _pieces(written, depth) if piece != ""))


def _pieces(written: str, depth: int) -> Iterator[str | tree.Blank | tree.TableRoll]:
    at = 0
    while mark := _MARK.search(written, at):
        yield written[at : mark.start()]
        at = mark.end()
        if mark[0] in ("{{", "}}"):
            yield mark[0][0]
            continue
        closing = "}" if mark[0] == "{" else "]]"
        end = written.find(closing, at)
        if end < 0:
            raise Misread(f"a {mark[0]} is never closed. Put {closing} after it.")
        inside, at = written[at:end].strip(), end + len(closing)
        if mark[0] == "[[":
            yield tree.TableRoll(inside)
        else:
            node = read_expression(inside.removesuffix(":+"), depth + 1)
            yield tree.Blank(node, inside.endswith(":+"))
    yield written[at:]


class Reader:
    def __init__(self, line: str, depth: int = 0) -> None:
        self._line = line
        self._tokens = list(tokens(line))
        self._at = 0
        self._depth = depth

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    def takes(self, *words: str) -> str:
        """Passes the next token and gives it, if it is one of these signs or names."""
        token = self.next
        if token.kind == "text" or token.text not in words:
            return ""
        self._at += 1
        return token.text

    def expect(self, word: str) -> None:
        if not self.takes(word):
            raise self.unexpected(f"“{word}”")

    def name(self, what: str = "a name") -> str:
        token = self.next
        if token.kind != "name" or token.text in KEYWORDS:
            raise self.unexpected(what)
        self._at += 1
        return token.text

    def end(self) -> None:
        if self.next.kind != "end":
            raise self.unexpected("a sign such as + or =, or nothing more,")

    def unexpected(self, wanted: str) -> Misread:
        line = clipped(self._line.strip(), 40)
        if self.next.kind == "end":
            return Misread(f"“{line}” stops short. Put {wanted} at its end.")
        found = clipped(self._line[self.next.start :], 20)
        return Misread(f"in “{line}”, {wanted} should stand in place of “{found}”.")

    def expression(self) -> Node:
        """An `if` with no `else` is left unread, since it may be an effect's condition."""
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Misread(f"it nests over {limits.NESTING} deep. Name a part of it with let.")
        node, before = self._any(), self._at
        if self.takes("if"):
            condition = self._any()
            if self.takes("else"):
                node = tree.Either(condition, node, self.expression())
            else:
                self._at = before
        self._depth -= 1
        return node

    def _any(self) -> Node:
        return self._logic("or", lambda: self._logic("and", self._negation))

    def _logic(self, word: str, part: Callable[[], Node]) -> Node:
        parts = [part()]
        while self.takes(word):
            parts.append(part())
        return tree.Logic(word == "and", tuple(parts)) if parts[1:] else parts[0]

    def _negation(self) -> Node:
        return tree.Not(self._comparison()) if self.takes("not") else self._comparison()

    def _comparison(self) -> Node:
        left = self._sum()
        if self.takes("not"):
            self.expect("in")
            return tree.Not(tree.Comparison("in", left, self._sum()))
        if not (sign := self.takes(*COMPARISONS, "in")):
            return left
        node = tree.Comparison(sign, left, self._sum())
        if self.takes(*COMPARISONS):
            raise Misread("it compares three things. Join two comparisons with and.")
        return node

    def _sum(self) -> Node:
        return self._arithmetic("+-", lambda: self._arithmetic("*/%", self._signed))

    def _arithmetic(self, signs: str, part: Callable[[], Node]) -> Node:
        first, rest = part(), []
        while sign := self.takes(*signs):
            rest.append((sign, part()))
        return tree.Arithmetic(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        if self.takes("+", "-") != "-":
            return self.reference()
        node = self.reference()
        if isinstance(node, tree.Constant) and isinstance(node.constant, int):
            return tree.Constant(-node.constant)
        return tree.Arithmetic(tree.Constant(0), (("-", node),))

    def reference(self) -> Node:
        """One value, and any `.fields` of it."""
        node = self._atom()
        for _ in range(limits.NESTING):
            if self.takes("."):
                node = tree.Attribute(node, self.name("a field's name"))
        return node

    def _atom(self) -> Node:
        token = self.next
        if token.kind in ("number", "text"):
            self._at += 1
            return self._literal(token)
        if token.kind == "dice":
            return self._dice(None)
        if word := self.takes("true", "false"):
            return tree.Constant(int(word == "true"))
        if self.takes("("):
            inside = self._bracketed()
            return self._dice(inside) if self.next.text[:1] == "d" else inside
        name = self.takes("if") or self.name("a number, a name or some dice")
        return self._call(name) if name == "if" or self.next.text == "(" else tree.Name(name)

    def _literal(self, token: Token) -> Node:
        if token.kind == "text":
            return read_text(token.text, self._depth)
        if self.next.text == "." and self._tokens[self._at + 1].kind == "number":
            raise Misread("numbers are whole. For a half, divide by 2.")
        return _whole(token.text)

    def _bracketed(self) -> Node:
        node = self.expression()
        self.expect(")")
        return node

    def _dice(self, count: Node | None) -> Node:
        found = DICE.match(self._line, self.next.start)
        if found is None or self.next.kind != "dice":
            return count or self._atom()
        self._at += 1
        size = found[2].lower()
        if not size:
            self.expect("(")
            sides: Node | None = self._bracketed()
        else:
            sides = None if size == "f" else _whole("100" if size == "%" else size, limits.SIDES, 1)
        dice = tree.SomeDice(count or _whole(found[1] or "1", limits.DICE), sides)
        if found[3] is None:
            return dice
        keeps = "lowest" if found[3].lower() == "l" else "highest"
        return tree.Call(keeps, (dice, _whole(found[4] or "1")))

    def _call(self, name: str) -> Node:
        if name != "if" and name not in FUNCTIONS:
            known = listed(nearest(name, FUNCTIONS) or FUNCTIONS, "or")
            raise Misread(f"there is no function “{clipped(name)}”. Use {known}.")
        self.expect("(")
        values = [self.expression()]
        while self.takes(","):
            values.append(self.expression())
        self.expect(")")
        if name == "if":
            if len(values) != 3:
                raise Misread("if takes three values, as in if(hurt, 2, 1).")
            return tree.Either(*values)
        function = FUNCTIONS[name]
        if not function.least <= len(values) <= function.most:
            raise Misread(f"{name} is given the wrong number of values. Write {function.example}.")
        if name == "count" and isinstance(test := values[0], tree.Comparison) and test.sign != "in":
            return tree.CountOf(test)
        return tree.Call(name, tuple(values))


def _whole(digits: str, most: int = limits.NUMBER, least: int = 0) -> tree.Constant:
    if len(digits) > _LONGEST_NUMBER or not least <= int(digits) <= most:
        raise Misread(f"{clipped(digits, 20)} is out of range. Use {least} to {most:,} there.")
    return tree.Constant(int(digits))
