"""Reads JSON that anyone can add to, without the deep nesting that would exhaust the stack."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

MAX_DEPTH = 64
"""Counted from the top of the homeserver's answer, in which an event's content is at about 8."""

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|(?P<opens>[\[{])|(?P<closes>[\]}])')


def loads(data: bytes) -> object:
    """A list or object that is nested too deeply is read as null."""
    with suppress(RecursionError):
        value = json.loads(data)  # msgspec would refuse a lone surrogate.
        if _is_shallow(value):
            return value
    return json.loads(b"null".join(_shallow_pieces(data)))


def _is_shallow(value: object) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return True
    return False


def _shallow_pieces(data: bytes) -> Iterator[bytes]:
    depth = start = 0
    for token in _STRING_OR_BRACKET.finditer(data):
        if token.lastgroup == "opens":
            depth += 1
            if depth == MAX_DEPTH + 1:
                yield data[start : token.start()]
        elif token.lastgroup == "closes":
            depth -= 1
            if depth == MAX_DEPTH:
                start = token.end()
    if depth <= MAX_DEPTH:
        yield data[start:]
