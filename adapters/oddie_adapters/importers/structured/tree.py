"""JSON and YAML as plain values that know their lines."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from oddie import Refusal, limits
from oddie.formats import Document
from oddie_adapters.importers.structured.syntax_errors import json_refusal, yaml_refusal

YAML_FILES = (".yml", ".yaml")

_JSON_START = re.compile(
    r"""\s*+(?:\{\s*+(?:["'“}]|\w+:)|\[\s*+(?:[{"“]|\[\s*+(?:["{\[]|\d++,)))"""
)
_COMMENT_LINE = re.compile(r"^[ \t]*+(?://|# ).*", re.M)
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}\[\],]', re.DOTALL)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_YAML_START = re.compile(
    r"""(?:[ \t]*+(?:#.*+|%.*+|---)?+\n)*+(?:- )?[\w"'$-]++:(?:[ \t]|$)""", re.M
)
_YAML_COLLECTION = re.compile(
    r"""^[ \t-]*+[\w"'-]++:[ \t]*+(?:&\S++ ?)?(?:\[|\n\s*+(?:- |\w+:))""", re.M
)
_FRONT_MATTER = re.compile(r"\s*+---\n.*?\n---[ \t]*+\n(?!\s*+[\w-]+:\s)", re.DOTALL)
_SURELY_YAML = re.compile(r"^(?:results:[ \t]*$|datasworn_version:|oracles:)", re.M)


class Node(dict[str, Any]):
    """A mapping. Its scalars are all text, or None, so that `no` and `010` stay as written."""

    def __init__(
        self, fields: Mapping[str, Any] | None = None, line: int = 0, twice: Sequence[str] = ()
    ) -> None:
        super().__init__(fields or ())
        self.line = line
        self.twice = twice
        """The keys that the file gives more than once."""

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, Any]], line: int) -> "Node":
        node = cls(dict(pairs), line)
        if len(node) < len(pairs):
            node.twice = [key for key, n in Counter(key for key, _ in pairs).items() if n > 1]
        return node

    def text(self, *keys: str) -> str:
        """The first of these that has any text."""
        return next((v for key in keys if isinstance(v := self.get(key), str) and v.strip()), "")

    def node(self, key: str) -> "Node":
        value = self.get(key)
        return value if isinstance(value, Node) else Node()

    def items_of(self, key: str) -> list[Any]:
        value = self.get(key)
        return value if isinstance(value, list) else []

    def nodes(self, key: str) -> list["Node"]:
        return [each for each in self.items_of(key) if isinstance(each, Node)]


def tree_of(document: Document) -> Any:
    """What JSON or YAML text holds; a list of them if it is several. None if it is neither."""
    name = document.name.lower()
    if name.endswith(YAML_FILES):
        return document.parsed(_yaml)
    if name.endswith(".json") and document.text.lstrip().startswith(("{", "[")):
        return document.parsed(_json)
    return document.parsed(_by_content)


def _by_content(text: str) -> Any:
    if _JSON_START.match(_COMMENT_LINE.sub("", text)):
        return _json(text)
    if _YAML_START.match(text) and _YAML_COLLECTION.search(text) and not _FRONT_MATTER.match(text):
        return _yaml(text, is_sure=_SURELY_YAML.search(text) is not None)
    return None


def _yaml(text: str, *, is_sure: bool = True) -> Any:
    from oddie_adapters.importers.structured.yaml_tree import NotYaml, yaml_tree

    try:
        return yaml_tree(text)
    except NotYaml as error:
        if is_sure:
            raise yaml_refusal(*error.args) from None
        return None


def walk(value: Any) -> Iterator[Node]:
    """Every mapping, outermost first."""
    if isinstance(value, Node):
        yield value
    if isinstance(value, Node | list):
        for inner in value.values() if isinstance(value, Node) else value:
            yield from walk(inner)


def check_depth(depth: int) -> None:
    if depth > limits.FILE_NESTING:
        raise Refusal(f"It nests more than {limits.FILE_NESTING} levels deep. Flatten it.")


def check_depth_and_size(depth: int, values: int) -> None:
    check_depth(depth)
    if values > limits.FILE_VALUES:
        raise Refusal(f"It expands to over {limits.FILE_VALUES:,} values. Split it up.")


def _json(text: str) -> Any:
    text = _COMMENT_LINE.sub("", text)
    lines = iter(_object_lines(text))

    def node(pairs: list[tuple[str, Any]]) -> Node:
        return Node.of(pairs, next(lines, 0))

    decoder = json.JSONDecoder(object_pairs_hook=node, parse_int=str, parse_float=str, strict=False)
    values, at = [], 0
    try:
        # Foundry's older packs are one object to a line.
        while (gap := _BETWEEN_VALUES.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise json_refusal(error) from None
    return values[0] if len(values) == 1 else values


def _object_lines(text: str) -> list[int]:
    """The line on which each object opens, in the order in which they close."""
    opened: list[int] = []
    closed = []
    line, at, values = 1, 0, 0
    for token in _JSON_TOKEN.finditer(text):
        mark = text[token.start()]
        if mark in "{[":
            line, at = line + text.count("\n", at, token.start()), token.start()
            opened.append(line)
        elif mark in "}]" and opened:
            start = opened.pop()
            if mark == "}":
                closed.append(start)
        if mark in "{[,":
            values += 1
            check_depth_and_size(len(opened), values)
    return closed
