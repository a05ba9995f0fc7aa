"""Datasworn's moves and assets, as two tables in which a game file can look them up."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from oddie import counted
from oddie.formats import Draft, DraftRow
from oddie_adapters.importers.cells import from_markdown
from oddie_adapters.importers.structured.tree import Node

MACRO = re.compile(r"\{\{(\w+)[:>]([^{}]+)\}\}")

_BULLET = re.compile(r"[ \t]*+[*+-][ \t]++")
_COLLECTIONS = ("contents", "collections", "moves", "assets")
_ASSET_COLUMNS = (
    *("Name", "Category", "Requirement", "First", "Second", "Third"),
    *("Marked", "Meter", "Most"),
)
_MOVES = "Kept the text of {count}. In a game that has those moves, “moves NAME” shows it."
_ASSETS = "Kept {count}. In a game that uses them, “asset NAME” puts one on your sheet."

TableText = Callable[[str], str]
"""The rows of the table with some id, one on each line."""


def members(things: Any, category: str = "") -> Iterator[tuple[Node, str]]:
    """Each thing, through all the collections that it is in, with the name of the innermost."""
    inside = things.values() if isinstance(things, Node) else things
    for each in inside if isinstance(things, Node | list) else ():
        if isinstance(each, Node):
            inner = [each[key] for key in _COLLECTIONS if key in each]
            if not inner:
                yield each, category
            for collection in inner:
                yield from members(collection, each.text("name").removesuffix(" Assets"))


def catalogues(top: Node, credit: str, table_text: TableText) -> Iterator[Draft]:
    def plain(text: str) -> str:
        printed = MACRO.sub(lambda found: table_text(found[2]) if found[1] == "table" else "", text)
        return "\n".join(map(_plain_line, printed.split("\n"))).strip()

    def draft(noun: str, columns: tuple[str, ...], rows: list[DraftRow], remark: str) -> Draft:
        package = top.text("_id", "id")
        return Draft(
            rows=rows,
            title=f"{package.replace('_', ' ')} {noun}s".strip().capitalize(),
            columns=columns,
            keys=[f"datasworn:{package}/{noun}s"],
            credit=credit,
            listed=False,
            remark=remark.format(count=counted(len(rows), noun)),
            has_paragraphs=True,
        )

    if moves := [
        DraftRow([plain(each.text("name")), plain(each.text("text"))], line=each.line)
        for each, _ in members(top.get("moves"))
        if each.text("name") and each.text("text")
    ]:
        yield draft("move", ("Name", "Text"), moves, _MOVES)
    if assets := [
        DraftRow(list(map(plain, _asset_cells(each, category))), line=each.line)
        for each, category in members(top.get("assets"))
        if each.text("name")
    ]:
        yield draft("asset", _ASSET_COLUMNS, assets, _ASSETS)


def _asset_cells(asset: Node, category: str) -> list[str]:
    abilities = asset.nodes("abilities")
    texts = [": ".join(filter(None, (each.text("name"), each.text("text")))) for each in abilities]
    is_marked = any(each.get("enabled") in (True, "true") for each in abilities[:1])
    controls = (each for each in asset.node("controls").values() if isinstance(each, Node))
    meter = next(
        (each for each in controls if each.text("field_type") == "condition_meter"), Node()
    )
    return [
        asset.text("name"),
        asset.text("category") or category,
        asset.text("requirement"),
        *[*texts, "", "", ""][:3],
        "1" if is_marked else "0",
        meter.text("label"),
        meter.text("max") or "0",
    ]


def _plain_line(line: str) -> str:
    if bullet := _BULLET.match(line):
        return f"• {from_markdown(line[bullet.end() :])}"
    if "|" in line:
        cells = [from_markdown(cell.strip()) for cell in line.strip().strip("|").split("|")]
        # The rule under a table's headings becomes a space, so that it parts no paragraphs.
        return " · ".join(cells) if line.strip("|-: ") else " "
    return from_markdown(line.strip().lstrip("#"))
