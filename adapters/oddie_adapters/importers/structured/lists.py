"""Any other JSON or YAML: finds the tables among its values, and refuses a file that has none.

Rows with ranges or weights are a table wherever they are. A plain list is one only where tables
are kept: not in a program's own files, a file's metadata, or the facts about one thing.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from oddie import clipped, listed
from oddie.formats import Document, Draft, find_dice
from oddie_adapters.importers.structured import keys
from oddie_adapters.importers.structured.drafting import Drafter, field_of
from oddie_adapters.importers.structured.found import Found
from oddie_adapters.importers.structured.generator import title_from
from oddie_adapters.importers.structured.keys import word
from oddie_adapters.importers.structured.program_files import (
    is_foundry_template,
    is_settings,
    other_kind_of_file,
)
from oddie_adapters.importers.structured.rows import has_spans, has_words, rows_in
from oddie_adapters.importers.structured.tree import YAML_FILES, Node, tree_of

_CODE = re.compile(r"[-.@/*$^~<].*+|[^\s./:=]*+(?:://|[.=][a-z]|/[^\s./]*+[./])\S*+")
_YAML_RECORD = re.compile(r"^ *+- (?:\{ ?\w++: |\w++: .*+\n *+\w++: )", re.M)
_MOST_FACTS = 2
"""A mapping with more values than this, beside those that describe a table, is about one thing."""
_OWN_LIST = 5
_KEYS_QUOTED = 4
_TEMPLATE = (
    "It is a Foundry system's template, which defines its sheets, and holds no table. "
    "Import the system's packs, or a table that you export from Foundry"
)
_ALL_LEFT_OUT = (
    "It looks like {kind}, and holds no table. "
    "To roll on one of its lists, copy that list to a file of its own"
)
_SOME_LEFT_OUT = (
    "It looks like {kind}, so its lists with no die, ranges or weights were left out. "
    "To roll on one of those, copy it to a file of its own"
)

_Table = tuple[Found, list[str], Node]
"""Its rows, the names that lead to it, and the mapping that may describe it."""


def read(document: Document) -> Iterable[Draft] | None:
    root, text = tree_of(document), document.text
    if not isinstance(root, Node | list):
        return None
    # A title with a colon over a bulleted list is YAML too, by accident.
    is_meant = text.rstrip().endswith(("}", "]")) or document.name.lower().endswith(YAML_FILES)
    if not is_meant and not _YAML_RECORD.search(text):
        return None
    if is_foundry_template(root):
        return [Draft(passed_over=_TEMPLATE)]
    tables = [] if is_settings(root) else list(_tables(root, [], Node(line=1), plain=True))
    if not _are_the_point(tables, root):
        return [Draft(passed_over=_what_it_has(root))] if is_meant else None
    marked = [table for table in tables if _is_marked(table)]
    doubtful_rows = sum(len(table[0].values) for table in tables if not _is_marked(table))
    kind = other_kind_of_file(root, document.name, doubtful_rows) if doubtful_rows else ""
    if not kind:
        return _drafts(tables)
    reason = _SOME_LEFT_OUT if marked else _ALL_LEFT_OUT
    return chain(_drafts(marked), [Draft(passed_over=reason.format(kind=kind))])


def _drafts(tables: list[_Table]) -> Iterator[Draft]:
    drafter = Drafter()
    return (draft for table in tables for draft in drafter.drafts(*table))


def _is_marked(table: _Table) -> bool:
    """Whether a die, weights or a span says that it is rolled. Labels may be numbered too."""
    found, _, holder = table
    if find_dice(holder.text(field_of(holder, keys.DICE) or "")):
        return True
    return found.is_sure and bool(found.used or (has_spans(found.rolls) and not found.warnings))


def _are_the_point(tables: list[_Table], root: Any) -> bool:
    """A few plain lists among many other values are only some of a program's data."""
    if any(found.is_sure for found, _, _ in tables):
        return True
    in_tables = sum(_size(list(found.values)) for found, _, _ in tables)
    return any(len(found.values) > 1 for found, _, _ in tables) and in_tables >= _size(root) / 3


def _size(value: Any) -> int:
    if isinstance(value, Node):
        return sum(
            _size(inner)
            for key, inner in value.items()
            if word(key) not in keys.DESCRIPTIVE or word(key) in keys.NAMES
        )
    return sum(map(_size, value)) if isinstance(value, list) else 1


def _tables(value: Any, names: list[str], holder: Node, *, plain: bool) -> Iterator[_Table]:
    """`plain` is whether a plain list would be a table here."""
    found = rows_in(value)
    if found and found.is_sure:
        if isinstance(value, Node):
            own = field_of(value, keys.TITLES)
            names = [*names[:-1], value[own]] if own else names
            holder = Node(holder | value, value.line, value.twice)
        yield found, names, holder
        return
    if isinstance(value, Node):
        inner = list(_in_mapping(value, names, plain=plain))
    else:
        members = (each for each in value if isinstance(each, Node | list))
        inner = [table for each in members for table in _tables(each, names, Node(), plain=plain)]
    if found and plain and _is_prose(found):
        yield found, names, holder
        # The short lists of a thing, such as a sword's properties, only describe it.
        inner = [each for each in inner if each[0].is_sure or len(each[0].values) >= _OWN_LIST]
        inner = inner if isinstance(found.values[0], Node) else []
    yield from inner


def _in_mapping(node: Node, names: list[str], *, plain: bool) -> Iterator[_Table]:
    inside = {key: value for key, value in node.items() if isinstance(value, Node | list)}
    contents = [key for key in inside if word(key) not in keys.METADATA]
    facts = [
        key
        for key, value in node.items()
        if isinstance(value, str | bool) and word(key) not in keys.DESCRIPTIVE
    ]
    holds_rows = any(word(key) in keys.ROWS and isinstance(node[key], list) for key in contents)
    holds_one_list = len(contents) == 1 and isinstance(node[contents[0]], list)
    node = _with_its_metadata(node) if holds_one_list else node
    title = _title(node, facts if holds_rows or holds_one_list else [])
    names = [*names, title] if title else names
    has_die = field_of(node, keys.DICE) is not None
    for key, inner in inside.items():
        name = word(key)
        if name in keys.ROWS:
            holder, fits = node, has_die or (plain and len(facts) <= 2 * _MOST_FACTS)
        else:
            is_its_list = holds_one_list and key in contents
            holder = node if is_its_list else Node(line=getattr(inner, "line", node.line))
            fits = plain and len(facts) <= _MOST_FACTS and _may_hold_a_list(name, inner)
            if title and holds_rows and isinstance(inner, Node) and name not in keys.COLLECTIONS:
                fits = False  # It says more about the table beside it.
        is_named = name in keys.COLLECTIONS or (title and holds_one_list and key in contents)
        path = names if is_named else [*names, key if " " in key else title_from(key)]
        yield from _tables(inner, path, holder, plain=fits)


def _with_its_metadata(node: Node) -> Node:
    """The title and the die of a file's one table may stand under `metadata`."""
    about = node.node("metadata") or node.node("meta")
    fields = (field_of(about, names) for names in (keys.TITLES, keys.DICE))
    return Node({**{key: about[key] for key in fields if key}, **node}, node.line, node.twice)


def _title(node: Node, facts: list[str]) -> str:
    """Its name or title; else its only other text, as in `{"region": "Fen", "entries": …}`."""
    if key := field_of(node, keys.TITLES):
        return node.text(key)
    label = node.text(*facts) if len(facts) == 1 else ""
    return label if has_words(label) and not _CODE.fullmatch(label) else ""


def _may_hold_a_list(name: str, value: Any) -> bool:
    if name in keys.METADATA or name.endswith(keys.ABOUT_CODE):
        return False
    return isinstance(value, list) or name not in keys.NOT_WEIGHTS


def _is_prose(found: Found) -> bool:
    """Not numbers, paths, addresses or patterns."""
    firsts = [each[0] if isinstance(each, list) else each for each in found.values]
    code = sum(isinstance(each, str) and _CODE.fullmatch(each) is not None for each in firsts)
    return has_words(list(found.values)) and code < len(firsts) / 2


def _what_it_has(root: Any) -> str:
    top = root if isinstance(root, Node) else next(iter(root), None)
    seen = [f"“{clipped(key, 20)}”" for key in top][:_KEYS_QUOTED] if isinstance(top, Node) else []
    saw = f"I saw keys such as {listed(seen)}" if seen else "I saw no words in it"
    return (
        f"It is JSON or YAML, but holds no table: {saw}. A table is a list, such as "
        '{"Fish": ["eel", "pike"]}, or has ranges, such as {"1-3": "eel", "4": "pike"}'
    )
