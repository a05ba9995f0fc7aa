"""Tracery grammars: each symbol is a table, and each `#symbol#` a roll on it."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from oddie.formats import Document, Draft
from oddie_adapters.importers.structured.generator import Generator, title_from
from oddie_adapters.importers.structured.tree import Node, tree_of

_MODIFIERS = {
    "capitalize": "capitalize",
    "capitalizeAll": "title",
    "uppercase": "upper",
    "lowercase": "lower",
    "a": "a",
    "s": "s",
    "firstS": "first-s",
    "ed": "ed",
}
_KEY = re.compile(r"""(?:^[ \t]*+|[{,]\s*+)["']?([^\n"':{},]++)["']?[ \t]*+:""", re.M)
_TOKEN = re.compile(r"\\.|[#\[\],]|[^\\#\[\],]+|\\", re.DOTALL)
_ASSIGNED = re.compile(r"\[([^\[\]#:]++):")
_SYMBOL = re.compile(r'#[^#\s"]++#')


def read(document: Document) -> Iterable[Draft] | None:
    root = tree_of(document)
    if not isinstance(root, Node) or sum(map(_are_rules, root.values())) <= 0.8 * len(root):
        return None
    has_lists = any(isinstance(rules, list) for rules in root.values())
    has_symbols = _SYMBOL.search(document.text)
    if not (has_symbols and (has_lists or "origin" in root)) and not root.items_of("origin"):
        return None
    return _Grammar(document).drafts(root, _key_lines(document.text))


def _are_rules(value: Any) -> bool:
    return all(isinstance(each, str) for each in (value if isinstance(value, list) else [value]))


class _Grammar:
    def __init__(self, document: Document) -> None:
        self._generator = Generator(f"tracery:{document.name}", "[")
        self._variables = set(_ASSIGNED.findall(document.text))

    def drafts(self, symbols: Node, lines: dict[str, int]) -> list[Draft]:
        generator = self._generator
        for symbol, value in symbols.items():
            title, line = title_from(symbol), lines.get(symbol, 0)
            if not _are_rules(value):
                generator.pass_over(title, line, "its rules are not all text")
                continue
            rules = value if isinstance(value, list) else [value]
            if not generator.start(title, line, rules):
                continue
            cells = [self._cell(_TOKEN.findall(rule)) for rule in rules]
            generator.finish(symbol, line, generator.rows(cells, [line] * len(cells)))
        return generator.drafts()

    def _cell(self, tokens: list[str]) -> str:
        self._generator.descend()
        self._generator.charge(10 * len(tokens))
        parts: list[str] = []
        at = 0
        while at < len(tokens):
            token = tokens[at]
            if token not in ("#", "["):
                # Two escaped brackets in a row would open a reference of Oddie's own.
                gap = " " if token == "\\[" and parts[-1:] == ["["] else ""
                parts += [gap, token.removeprefix("\\")]
            elif (end := _closing(tokens, at)) is None:
                self._generator.warn(f"a {token} is not closed, so it stays as text")
                parts += tokens[at:]
                break
            else:
                read = self._tag if token == "#" else self._action
                parts.append(read(tokens[at + 1 : end]))
                at = end
            at += 1
        self._generator.ascend()
        return "".join(parts)

    def _tag(self, tokens: list[str]) -> str:
        """`#[action]symbol.modifier#`. What the action sets lasts until the symbol is done."""
        split = max((at + 1 for at, token in enumerate(tokens) if token == "]"), default=0)
        symbol, *modifiers = "".join(tokens[split:]).split(".")
        for unknown in sorted(set(modifiers) - _MODIFIERS.keys()):
            self._generator.warn(f"left out the modifier .{unknown}")
        filters = [_MODIFIERS[name] for name in modifiers if name in _MODIFIERS]
        if symbol in self._variables:
            filters.append(f"recall {symbol}")
        actions = self._cell(tokens[:split])
        if not symbol.strip():
            return actions
        undone = "".join(map(self._pop, _pushed(tokens[:split])))
        return actions + self._generator.roll(symbol, *filters) + undone

    def _action(self, tokens: list[str]) -> str:
        """`[name:one,other]` sets a symbol's rules; `[#symbol#]` rolls only for its actions."""
        name, colon, first = (tokens[0] if tokens else "").partition(":")
        generator = self._generator
        if not colon:
            if "#" not in tokens:
                return f"[{''.join(tokens)}]"
            return generator.filtered(self._cell(tokens), "hide")
        if [first, *tokens[1:]] == ["POP"]:
            return self._pop(name)
        cells = [self._cell(choice) for choice in _choices([first, *tokens[1:]])]
        if len(cells) == 1:
            return generator.filtered(cells[0], "hide", f"keep {name}")
        rows = generator.rows(cells, [generator.line] * len(cells))
        return generator.inner(rows, "hide", "each", f"keep {name}")

    def _pop(self, name: str) -> str:
        return self._generator.roll(name, f"recall {name}", "drop")


def _pushed(tokens: list[str]) -> list[str]:
    """The names that the outermost actions among these tokens set."""
    names, depth = [], 0
    for token, following in pairwise(tokens):
        name, colon, rule = following.partition(":")
        if token == "[" and not depth and colon and rule != "POP":
            names.append(name)
        depth += (token == "[") - (token == "]")
    return names


def _closing(tokens: list[str], start: int) -> int | None:
    closer, depth = "#" if tokens[start] == "#" else "]", 0
    for at in range(start + 1, len(tokens)):
        if tokens[at] == closer and not depth:
            return at
        depth += (tokens[at] == "[") - (tokens[at] == "]")
    return None


def _choices(tokens: list[str]) -> list[list[str]]:
    choices: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token == "[") - (token == "]")
        if token == "," and not depth:
            choices.append([])
        else:
            choices[-1].append(token)
    return choices


def _key_lines(text: str) -> dict[str, int]:
    lines: dict[str, int] = {}
    line, at = 1, 0
    for found in _KEY.finditer(text):
        line, at = line + text.count("\n", at, found.start(1)), found.start(1)
        lines.setdefault(found[1], line)
    return lines
