"""5etools' data and homebrew: tables wherever they are, and its encounter, name and loot lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from oddie import counted, limits
from oddie.formats import Document, Draft, DraftRow, find_dice, find_dice_spans, read_ranges
from oddie_adapters.importers.cells import EMPTY_CELLS, check_cells, with_dice
from oddie_adapters.importers.structured.drafting import Drafter
from oddie_adapters.importers.structured.five_e_tools_loot import LOOT, hoard, is_hoard, loot_key
from oddie_adapters.importers.structured.five_e_tools_text import table_key, text_of, without_tags
from oddie_adapters.importers.structured.others import also_holds
from oddie_adapters.importers.structured.rows import rows_in
from oddie_adapters.importers.structured.tree import Node, tree_of

_OWN_KEYS = re.compile(r'"(?:colLabels|colLabelRows|colStyles)"')
_OTHER_THINGS = {
    **{kind: kind for kind in ("monster", "spell", "item", "feat", "background", "race", "trap")},
    **{kind: kind for kind in ("hazard", "object", "vehicle", "condition", "action", "reward")},
    **{"classFeature": "class feature", "optionalfeature": "optional feature"},
}
_LISTS_OF_TABLES = ("encounter", "name", "magicItems", "gems", "artObjects", "hoard")
_VAGUE_LABELS = ("", "result", "results", "effect", "description", "outcome")


def read(document: Document) -> Iterable[Draft] | None:
    root = tree_of(document)
    if not isinstance(root, Node | list):
        return None
    top = root if isinstance(root, Node) else Node()
    others = {noun: len(_sourced(top, key)) for key, noun in _OTHER_THINGS.items()}
    has_lists = any(
        "tables" in each or "table" in each
        for key in _LISTS_OF_TABLES
        for each in _sourced(top, key)
    )
    is_own = any(others.values()) and ("{@" in document.text or "_meta" in top)
    if not (is_own or has_lists or _OWN_KEYS.search(document.text)):
        return None
    return _all_drafts(root, Drafter(), others)


def _sourced(top: Node, key: str) -> list[Node]:
    return [each for each in top.nodes(key) if each.text("name") and each.text("source")]


def _all_drafts(root: Any, drafter: Drafter, others: dict[str, int]) -> Iterator[Draft]:
    tables = charts = 0
    for draft in _drafts(root, [], drafter):
        tables, charts = tables + bool(draft), charts + (not draft)
        if draft:
            yield draft
    counts = [counted(count, noun) for noun, count in others.items() if count]
    if charts:
        counts.append(counted(charts, "chart with no die", "charts with no die"))
    yield from also_holds(counts, has_tables=tables > 0)


def _drafts(
    value: Any, names: list[str], drafter: Drafter, kind: str = ""
) -> Iterator[Draft | None]:
    """None for each table that is not rolled on. `kind` is the key that holds the value."""
    if isinstance(value, list):
        for each in value:
            yield from _drafts(each, names, drafter, kind)
    if not isinstance(value, Node):
        return
    name = without_tags(value.text("name", "caption"))
    if value.items_of("rows"):
        drafts = list(_printed(value, name, names))
        yield from drafts
        if not drafts:
            yield None
    elif is_hoard(value):
        yield hoard(value, names)
        return
    names = [*names, name] if name else names
    for key, inner in value.items():
        found = rows_in(inner) if key in ("table", "dragonMundaneItems") else None
        if found and (found.is_sure or (isinstance(inner, list) and isinstance(inner[0], str))):
            own, *inside = drafter.drafts(found, _with_variant(names or [key], value), value)
            yield replace(own, keys=[loot_key(kind, value)]) if kind in LOOT else own
            yield from inside
        elif key not in ("_meta", "_copy"):
            yield from _drafts(inner, names, drafter, key)


def _with_variant(names: list[str], table: Node) -> list[str]:
    """Encounters come by level, and names by option."""
    low, high = table.text("minlvl"), table.text("maxlvl")
    variant = table.text("option") or (f"levels {low}–{high}" if low and high else "")
    return [*names[:-1], f"{names[-1]} ({variant})"] if variant else names


def _printed(table: Node, name: str, names: list[str]) -> Iterator[Draft]:
    """A table as its book prints it. It may have several columns of ranges."""
    labels = _labels(table)
    grid = [[_cell(cell, name) for cell in _cells(row)] for row in table.items_of("rows")]
    width = max(len(labels), *map(len, grid))
    check_cells(width * len(grid))
    if width > limits.TABLE_COLUMNS:
        return
    labels, *grid = (row + [""] * (width - len(row)) for row in (labels, *grid))
    ranged = [at for at in range(width) if _is_rolled(labels[at], [row[at] for row in grid], table)]
    parts: list[tuple[list[str], list[DraftRow]]] = []
    for at in ranged:
        columns = _results_of(at, ranged, width)
        heads = [labels[each] for each in (at, *columns)]
        rows = [
            DraftRow([with_dice(row[each]) for each in columns], row[at])
            for row in grid
            if row[at].strip() not in EMPTY_CELLS and columns
        ]
        is_second_half = parts and parts[-1][0] == heads and at - 1 not in ranged
        if is_second_half and {row.roll for row in rows}.isdisjoint(r.roll for r in parts[-1][1]):
            parts[-1][1].extend(rows)
        else:
            parts.append((heads, rows))
    for (head, *headings), rows in parts:
        vague = not headings or headings[0].lower() in _VAGUE_LABELS
        title = name or ("".join(names[-1:]) if vague else headings[0])
        if len(parts) > 1:
            title = f"{title} ({_without_dice(head) or ''.join(headings[:1])})"
        yield Draft(
            rows=rows,
            title=title,
            line=table.line,
            die=next(iter(find_dice(head)), ""),
            columns=headings if len(headings) > 1 else (),
            within=names,
            keys=[table_key(each) for each in {name: 0, table.text("caption"): 0} if each],
            apart=table.get("isNameGenerator") is True,
        )


def _labels(table: Node) -> list[str]:
    """A heading may have several rows, of which the last two say the most."""
    rows = table.items_of("colLabelRows")[-2:] or [table.items_of("colLabels")]
    spread = [
        [text_of(cell) for cell in _cells(row)[: limits.TABLE_COLUMNS] for _ in range(_width(cell))]
        for row in rows
    ]
    return [" ".join(column).strip() for column in zip_longest(*spread, fillvalue="")]


def _width(cell: Any) -> int:
    width = cell.text("width") if isinstance(cell, Node) else ""
    return int(width) if width.isdecimal() and len(width) < 3 else 1


def _cells(row: Any) -> list[Any]:
    return row.items_of("row") if isinstance(row, Node) else row if isinstance(row, list) else []


def _cell(cell: Any, own: str) -> str:
    roll = cell.node("roll") if isinstance(cell, Node) else Node()
    if not roll:
        return text_of(cell, own)
    low, high = roll.text("exact", "min"), roll.text("exact", "max")
    return f"{low} to {high}" if low and high else f"{low}+" if low else f"{high} or less"


def _is_rolled(label: str, cells: Sequence[str], table: Node) -> bool:
    filled = [cell for cell in cells if cell.strip() not in EMPTY_CELLS]
    if not filled or sum(bool(read_ranges(cell)) for cell in filled) < 0.8 * len(filled):
        return False
    if find_dice(label) or label.lower() in ("roll", "die", "dice", "die roll"):
        return True
    first = next(iter(_cells(table.items_of("rows")[0])), None)
    return isinstance(first, Node) and "roll" in first and cells[0] == _cell(first, "")


def _results_of(at: int, ranged: list[int], width: int) -> list[int]:
    """The next columns that are not ranges. If there are none, all those before it."""
    start = next((each for each in range(at, width) if each not in ranged), width)
    end = next((each for each in ranged if each > start), width)
    if len(ranged) == 1 or start == width:
        return [each for each in range(width) if each not in ranged]
    return list(range(start, end))


def _without_dice(label: str) -> str:
    for start, end in reversed(find_dice_spans(label)):
        label = label[:start] + label[end:]
    return label.strip(" ()")
