"""Reads an effect: one line that changes the game."""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from oddie import clipped
from oddie_game_files.language.errors import Misread
from oddie_game_files.language.reader import Reader
from oddie_game_files.language.tree import Arithmetic, Attribute, Constant, Name, Node

_NAMES_A_THING = re.compile(r"\s*+(move|roll|draw|shuffle)\s++(\w[\w-]*+)(.*+)", re.DOTALL | re.I)
_STARTS_WITH_A_VERB = re.compile(r"\s*+([a-z]++)(?:\s++[\w@'\"(]|\s*+$)", re.IGNORECASE)

Settings = tuple[tuple[str, Node], ...]
"""What follows `with`: names, and their values."""


class Change(Node, frozen=True):
    target: Node
    amount: Node
    is_relative: bool


class Mark(Node, frozen=True):
    target: Node
    times: Node


class Clear(Node, frozen=True):
    target: Node


class Reset(Node, frozen=True):
    target: Node


class Add(Node, frozen=True):
    to: Name | Attribute
    title: Node
    settings: Settings


class Remove(Node, frozen=True):
    target: Node
    title: Node | None


class UseTable(Node, frozen=True):
    verb: Literal["roll", "draw", "shuffle"]
    table: str


class Let(Node, frozen=True):
    name: str
    amount: Node


class MakeMove(Node, frozen=True):
    move: str
    settings: Settings
    actor: Node | None


class End(Node, frozen=True):
    pass


Action = Change | Mark | Clear | Reset | Add | Remove | UseTable | Let | MakeMove | End


class ReadEffect(Struct, frozen=True):
    action: Action
    condition: Node | None


def read_effect(line: str) -> ReadEffect:
    if found := _NAMES_A_THING.match(line):
        reader = Reader(found[3])
        action = _about(found[1].lower(), found[2].lower(), reader)
    else:
        reader, verb = Reader(line), _STARTS_WITH_A_VERB.match(line)
        word = reader.takes(*_VERBS) if verb else ""
        action = _VERBS[word](reader) if word else _change(reader, line)
    condition = reader.expression() if reader.takes("if") else None
    reader.end()
    return ReadEffect(action, condition)


def _about(verb: str, name: str, reader: Reader) -> Action:
    if verb != "move":
        return UseTable("roll" if verb == "roll" else "draw" if verb == "draw" else "shuffle", name)
    if reader.next.kind == "name" and reader.next.text not in ("for", "with", "if"):
        raise Misread("in an effect, a move's name has hyphens for spaces: move take-a-risk.")
    actor = reader.reference() if reader.takes("for") else None
    settings = _settings(reader)
    return MakeMove(name, settings, reader.reference() if reader.takes("for") else actor)


def _settings(reader: Reader) -> Settings:
    found: list[tuple[str, Node]] = []
    while reader.takes("," if found else "with"):
        name = reader.name()
        reader.expect("=")
        found.append((name, reader.expression()))
    return tuple(found)


def _change(reader: Reader, line: str) -> Change:
    target = reader.reference() if reader.next.kind == "name" else None
    if target is None or reader.next.kind != "sign" or reader.next.text not in "+-=":
        raise Misread(
            f"“{clipped(line, 40)}” is not an effect. Write one like water -1 or mark wounded. "
            'Words for the players go in text = "…".'
        )
    sign = reader.takes("+", "-", "=")
    if sign != "=":
        reader.takes("=")
    amount = reader.expression()
    # The sign covers all that follows, as it does in `track`.
    signed = Arithmetic(Constant(0), (("-", amount),)) if sign == "-" else amount
    return Change(target, signed, sign != "=")


def _has_more(reader: Reader) -> bool:
    return reader.next.kind != "end" and (reader.next.kind, reader.next.text) != ("name", "if")


def _target(reader: Reader) -> Node:
    """A bracket after its name starts the next value, unless it is `last(…)` or the like."""
    if reader.next.text in ("first", "last") or reader.next.kind != "name":
        return reader.reference()
    return _path(reader)


def _path(reader: Reader) -> Name | Attribute:
    node: Name | Attribute = Name(reader.name())
    if reader.takes("."):
        node = Attribute(node, reader.name())
    return node


def _mark(reader: Reader) -> Mark:
    return Mark(_target(reader), reader.expression() if _has_more(reader) else Constant(1))


def _remove(reader: Reader) -> Remove:
    return Remove(_target(reader), reader.expression() if _has_more(reader) else None)


def _let(reader: Reader) -> Let:
    name = reader.name()
    reader.expect("=")
    return Let(name, reader.expression())


_VERBS: dict[str, Callable[[Reader], Action]] = {
    "mark": _mark,
    "clear": lambda reader: Clear(_target(reader)),
    "reset": lambda reader: Reset(_target(reader)),
    "add": lambda reader: Add(_path(reader), reader.expression(), _settings(reader)),
    "remove": _remove,
    "let": _let,
    "end": lambda reader: End(),
}
