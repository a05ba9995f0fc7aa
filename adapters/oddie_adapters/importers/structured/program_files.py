"""Recognises the JSON and YAML that a program keeps for itself, whose lists are not for rolling."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from oddie.formats import read_ranges
from oddie_adapters.importers.structured import keys
from oddie_adapters.importers.structured.keys import word
from oddie_adapters.importers.structured.rows import has_words
from oddie_adapters.importers.structured.tree import Node

_FOUNDRY_DOCUMENTS = ("Actor", "Item", "Card", "Cards", "JournalEntryPage")
_LOCALE = re.compile(
    r"(?:ar|ca|cn|cs|da|de|el|en|es|fi|fr|he|hu|it|ja|ko|nb|nl|no|pl|pt|ro|ru|sv|th|tr|uk|zh)"
    r"(?:[-_][A-Za-z]{2,4})?|translations?|strings|i18n"
)
_NAMESPACED = re.compile(r"[A-Za-z][\w-]*+\.[A-Za-z][\w.-]*+")
_WORD_IN_A_KEY = re.compile(r"[A-Z]?[a-z]++|[A-Z]++")
_INTERFACE_WORDS = frozenset(
    (
        *("button", "dialog", "menu", "placeholder", "settings", "sheet", "tooltip", "error"),
        *("cancel", "close", "confirm", "delete", "edit", "submit"),
    )
)
_LONGEST_LABEL = 200
_LONGEST_KEY = 100


def is_settings(root: Any) -> bool:
    return isinstance(root, Node) and any(word(key) in keys.OF_A_PROGRAM for key in root)


def is_foundry_template(root: Any) -> bool:
    """A system's `template.json` lists the `types` of its actors and items, and defines each."""
    parts = [root.node(name) for name in _FOUNDRY_DOCUMENTS] if isinstance(root, Node) else []
    typed = [part for part in parts if part.items_of("types")]
    if len(typed) > 1 and all(len(part) == 1 for part in typed):
        return True
    return any(
        isinstance(name, str) and isinstance(part.get(name), Node)
        for part in typed
        for name in ("templates", *part["types"])
    )


def other_kind_of_file(root: Any, file_name: str, rows: int) -> str:
    """What a file is, if its plain lists, which have so many `rows`, are no tables. Else empty."""
    if _is_foundry_document(root):
        return "one of Foundry's actors, items or journals"
    return "a program's translation" if _is_translation(root, file_name, rows) else ""


def _is_foundry_document(root: Any) -> bool:
    """Foundry's tables never get here, since their own importer is asked first."""
    if not isinstance(root, Node):
        return False
    has_owners = bool(root.node("ownership") or root.node("permission"))
    return bool(root.node("_stats")) or ("_id" in root and has_owners)


def _is_translation(root: Any, file_name: str, rows: int) -> bool:
    """Whether it has as many of an interface's labels as it has rows.

    A bestiary has many short texts too, so the file's name or its keys must also say so.
    """
    fields = list(_named_fields(root))
    labels = [key for key, value in fields if _is_label(key, value)]
    if len(labels) < max(2, rows):
        return False
    if _LOCALE.fullmatch(PurePosixPath(file_name).stem):
        return True
    if sum(bool(_NAMESPACED.fullmatch(key)) for key in labels) > len(labels) / 2:
        return True
    words = {each.lower() for key, _ in fields for each in _WORD_IN_A_KEY.findall(key)}
    return len(words & _INTERFACE_WORDS) > 2


def _named_fields(value: Any) -> Iterator[tuple[str, Any]]:
    """Each key with its value, at any depth, unless it is in a list or under a number."""
    for key, inner in value.items() if isinstance(value, Node) else ():
        if len(key) <= _LONGEST_KEY and not read_ranges(key):
            yield key, inner
            yield from _named_fields(inner)


def _is_label(key: str, value: Any) -> bool:
    is_short = isinstance(value, str) and len(value) <= _LONGEST_LABEL
    return is_short and has_words(value) and word(key) not in keys.DESCRIPTIVE
