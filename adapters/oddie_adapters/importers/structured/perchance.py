"""Perchance generators: a list's name at the margin, and its items indented below it."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from oddie.formats import Document, Draft
from oddie_adapters.importers.structured.generator import IS_A_SCRIPT, Generator, title_from
from oddie_adapters.importers.structured.perchance_items import Items
from oddie_adapters.importers.structured.perchance_outline import (
    FUNCTION_HEAD,
    PROPERTY,
    Entry,
    outline,
)
from oddie_adapters.importers.structured.scanner import COMMENT

_LIST = re.compile(r"^[$\w]++[ \t]*+(?://.*+)?\n(?:[ \t]*+\n){0,5}+[ \t]++\S", re.M)
_NAME = re.compile(r"[$\w]+")
_CALLED = re.compile(r"(?<!\[)\[(?:\w++ ?= ?)?(\w++)[^\[\]\n]*+\](?![(\]])")
_OWN_MARKS = re.compile(r"\{import:|\$output|\{\w++-\w++\}|\{[^{}|\n]*+\||\^[0-9.]++ *+$", re.M)
_PAGE_SETTINGS = ("description", "title", "subtitle", "$meta")


def read(document: Document) -> Iterable[Draft] | None:
    text = document.text
    if not _LIST.search(text):
        return None
    margin = [line for line in COMMENT.sub("", text).split("\n") if line[:1].strip()]
    names = {line.strip() for line in margin if _NAME.fullmatch(line.strip())}
    known = sum(
        bool(line.strip() in names or PROPERTY.match(line) or FUNCTION_HEAD.match(line))
        for line in margin
    )
    is_marked = "output" in names or _OWN_MARKS.search(text) or names & {*_CALLED.findall(text)}
    if known < 0.8 * len(margin) or not (is_marked or document.name.endswith(".perchance")):
        return None
    return _drafts(document, outline(text))


def _drafts(document: Document, root: Entry) -> list[Draft]:
    generator = Generator(f"perchance:{document.name}", "[{")
    items = Items(generator, root, document.text)
    called = set(re.findall(r"\w+", " ".join(re.findall(r"\[[^\[\]\n]*+", document.text))))
    heading = root.children.get("title")
    for entry in _lists(root):
        top = entry.path.partition(".")[0]
        if entry.is_function:
            generator.pass_over(entry.name, entry.line, IS_A_SCRIPT)
        elif (
            top in _PAGE_SETTINGS
            and top not in called
            and (entry.is_property or "$output" in entry.children or top == "$meta")
        ):
            continue
        elif entry.is_property and entry.name not in called and entry.path != "$output":
            if "{import:" in (entry.value or ""):
                generator.pass_over(entry.name, entry.line, "it is imported from another generator")
        elif not items.is_plugin(entry):
            is_output = entry.path in ("output", "$output")
            title = heading.value if is_output and heading and heading.value else _title(entry)
            _add(entry, title, generator, items)
    for entry in root.items:
        if not entry.children:
            generator.pass_over(entry.name, entry.line, "nothing is indented below it")
    return generator.drafts()


def _lists(parent: Entry) -> Iterator[Entry]:
    for entry in parent.children.values():
        if entry.children or entry.is_property or entry.is_function:
            if entry.items or entry.is_property or entry.is_function or "$output" in entry.children:
                yield entry
            if not entry.name.startswith("$"):
                yield from _lists(entry)


def _title(entry: Entry) -> str:
    return title_from(entry.path.replace("$", "").replace(".", " "))


def _add(entry: Entry, title: str, generator: Generator, items: Items) -> None:
    output = entry.children.get("$output")
    if entry.is_property:
        written = [Entry(entry.value or "", entry.line, has_odds=False)]
    elif output and "this" not in (output.value or "this"):
        written = [Entry(output.value or "", output.line, has_odds=False)]
    else:
        written = entry.items
    if not generator.start(title, entry.line, [item.text for item in written]):
        return
    if output and written is entry.items:
        generator.warn("left out its $output, which is a script")
    weights: list[Fraction | int] = [items.weight(item) for item in written]
    cells = [items.cell(item) for item in written]
    rows = generator.rows(cells, [item.line for item in written], weights)
    listed = not entry.is_property or (entry.path == "$output" and not items.is_alias(entry))
    generator.finish(entry.path, entry.line, rows, listed=listed)
