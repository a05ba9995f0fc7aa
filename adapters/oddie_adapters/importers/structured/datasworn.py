"""Datasworn's oracles, truths, sites, moves and assets, in 0.0.x and 0.1, as JSON or YAML."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from oddie import counted, limits, listed
from oddie.formats import Document, Draft, DraftRow, format_range, read_ranges
from oddie_adapters.importers.cells import from_markdown, link
from oddie_adapters.importers.structured.datasworn_rules import MACRO, catalogues, members
from oddie_adapters.importers.structured.others import also_holds
from oddie_adapters.importers.structured.tree import Node, tree_of, walk

_LINK = re.compile(r"\[([^\[\]]*)\]\(([^()\s]*)\)")
_ROLL = re.compile(r"\[\[[^\[\]]*+\]\]")
_ROWS_PRINTED = 30
_STRUCTURE = ("oracles", "contents", "collections", "options", "table")
_OWN_KEYS = re.compile(r"""\b(?:oracle_type|oracle_rolls|_source|_id)["']?:|/oracles/""")
_OTHER_THINGS = {
    "npcs": ("NPC", "NPCs"),
    "atlas": ("atlas entry", "atlas entries"),
    "rarities": ("rarity", "rarities"),
}
_ROW_LISTS = ("rows", "options", "table")
# Before 0.0.7, a row's text was its result, and its second column the detail.
_COLUMNS = {
    "text": ("text", "result", "summary", "name", "npc", "frequency"),
    "text2": ("text2", "detail", "description"),
    "text3": ("text3",),
}


def read(document: Document) -> Iterable[Draft] | None:
    root = tree_of(document)
    if not (isinstance(root, Node) and "datasworn_version" in root):
        has_rows = any(_are_rows(value) for node in walk(root) for value in node.values())
        if not (has_rows and _OWN_KEYS.search(document.text)):
            return None
    return drafts_of(root)


def drafts_of(root: Any) -> Iterator[Draft]:
    top = root if isinstance(root, Node) else Node()
    by_key: dict[str, Draft] = {}
    for draft in _drafts(root, [top.text("_id", "id")], [], _credit(top)):
        by_key |= dict.fromkeys(draft.keys, draft)
        yield draft
    # Each is printed once, or a small file could ask for a great deal of text.
    unprinted = dict(by_key)
    rules = list(catalogues(top, _credit(top), lambda id: _printed(unprinted.pop(_key(id), None))))
    yield from rules
    counts = ((len([*members(top.get(key))]), *nouns) for key, nouns in _OTHER_THINGS.items())
    others = [counted(*each) for each in counts if each[0]]
    yield from also_holds(others, has_tables=bool(by_key or rules))


def _printed(table: Draft | None) -> str:
    rows = table.rows if table and len(table.rows) <= _ROWS_PRINTED else ()
    ranges = ((read_ranges(row.roll), _ROLL.sub(_label, row.cells[0])) for row in rows)
    return "\n".join(f"{format_range(*each[0])}: {text}" for each, text in ranges if each)


def _label(roll: re.Match[str]) -> str:
    """A roll that only follows the text is left out of it."""
    return "" if "|then|" in roll[0] else roll[0].rpartition("|or ")[2].removesuffix("]]")


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and any(
        isinstance(row, Node) and _range(row) and row.text(*_COLUMNS["text"], "description")
        for row in value
    )


def _range(row: Node) -> str:
    bounds = row.node("roll") or row
    low, high = bounds.text("min"), bounds.text("max")
    return f"{low} to {high or low}" if low else ""


def _drafts(value: Any, path: list[str], above: list[str], credit: str) -> Iterator[Draft]:
    if isinstance(value, list):
        for index, each in enumerate(value):
            yield from _drafts(each, [*path, str(index)], above, credit)
    elif isinstance(value, Node):
        credit = _credit(value.node("_source") or value.node("source")) or credit
        name = from_markdown(value.text("name"))
        if not name and above and (ranges := read_ranges(_range(value))):
            name = f"{above[-1]} {format_range(*ranges[0])}"  # A truth's option may have a table.
        names = [*above, name.removesuffix(" Oracles")] if name else above
        for key, inner in value.items():
            if _are_rows(inner):
                titles = names if key in _ROW_LISTS else [*above, f"{name} {key}".strip()]
                if above and (value.text("oracle_type").startswith("column") or len(name) == 1):
                    titles = [*above[:-1], f"{above[-1]} ({name})"]
                yield _draft(value, value.nodes(key), path, titles, credit)
            yield from _drafts(inner, path if key in _STRUCTURE else [*path, key], names, credit)
        if value.text("oracle_type") == "table_shared_rolls":
            yield from _side_by_side(value, names, credit)


def _side_by_side(collection: Node, names: list[str], credit: str) -> Iterator[Draft]:
    """Columns that share their ranges are also one table, which rolls for each of them."""
    columns = [each for each in collection.node("contents").values() if isinstance(each, Node)]
    parts = [
        _draft(each, each.nodes("rows"), [], [], "")
        for each in columns
        if _are_rows(each.get("rows"))
    ]
    ranges = {tuple(row.roll for row in part.rows) for part in parts}
    if len(parts) == len(columns) > 1 and len(ranges) == 1 and not any(p.columns for p in parts):
        across = zip(*(part.rows for part in parts), strict=True)
        yield Draft(
            rows=[DraftRow([r.cells[0] for r in row], row[0].roll, row[0].line) for row in across],
            title="".join(names[-1:]),
            line=collection.line,
            die=parts[0].die,
            columns=[each.text("name") for each in columns],
            within=names[:-1],
            credit=credit,
            apart=True,
        )


def _credit(source: Node) -> str:
    authors = [author.text("name") for author in source.nodes("authors")]
    return ", ".join(filter(None, [source.text("title"), *authors, source.text("license")]))


def _key(id: str) -> str:
    """One spelling for `id:sf/oracles/core/action` and `oracle_rollable:sf/core/action`."""
    return "datasworn:" + id.rpartition(":")[2].replace("/oracles/", "/", 1)


def _keys_in_a_move(path: list[str]) -> list[str]:
    """In 0.1 a move holds its own tables. Each also gets the key that it had in 0.0.x."""
    match path:
        case [package, "moves", category, move, name]:
            older = move if name == move else f"{move}/{name}"
            return [_key(f"{package}/{category}/{move}.{name}"), _key(f"{package}/moves/{older}")]
    return []


def _draft(table: Node, rows: list[Node], path: list[str], names: list[str], credit: str) -> Draft:
    rolled = [row for row in rows if _range(row)]
    own = _key(table.text("_id", "id") or "/".join(path))
    used = {name: keys for name, keys in _COLUMNS.items() if any(r.text(*keys) for r in rolled)}
    labels = table.node("column_labels")
    is_a_column = table.text("oracle_type").startswith("column")  # Its neighbours have those rows.
    unrolled = [row for row in rows if not _range(row) and not is_a_column]
    left_out = listed(f"“{from_markdown(row.text('text', 'result'))}”" for row in unrolled)
    return Draft(
        rows=[
            DraftRow(_cells(row, [*used.values()], own), _range(row), row.line) for row in rolled
        ],
        title=names[-1] if names else "",
        line=table.line,
        die=table.text("dice") or _default_die(rolled),
        columns=[
            labels.text(*keys) or ("Result" if name == "text" else "Details")
            for name, keys in used.items()
            if len(used) > 1
        ],
        within=names[:-1],
        keys=[*dict.fromkeys([own, *_keys_in_a_move(path)])],
        credit=credit,
        warnings=[(row.line, f"no roll gives {left_out}") for row in unrolled[:1]],
    )


def _default_die(rows: Sequence[Node]) -> str:
    """Sources leave out the die when it is a d100."""
    return "d100" if _range(rows[-1]).endswith(" 100") else ""


def _cells(row: Node, columns: Sequence[Sequence[str]], own: str) -> list[str]:
    texts = [row.text(*keys) for keys in columns]
    if texts[0] in (row.text("npc"), row.text("frequency")):
        texts[0] = texts[0].rpartition("/")[2].replace("_", " ").capitalize()
    labels = {_key(target): label for label, target in _LINK.findall(texts[0])}
    if template := row.node("template").text("text", "result"):
        first = MACRO.sub(lambda found: _roll(_key(found[2]), labels), template)
    else:
        first = _with_rolls(texts[0], list(_automatic(row, own)))
    return [_clean(text) for text in (first, *texts[1:])]


def _clean(text: str) -> str:
    """Without its markup. A table that is printed in the text is rolled after it."""
    inside = [_key(target) for kind, target in MACRO.findall(text) if kind == "table"]
    rolls = "".join(_roll(key, {}, "then") for key in inside)
    return from_markdown(MACRO.sub("", text)).strip() + rolls


def _automatic(row: Node, own: str) -> Iterator[tuple[str, Sequence[str]]]:
    """The key and filters of each further roll that the row calls for without a choice."""
    for roll in row.nodes("oracle_rolls")[: limits.RESULTS_AT_ONCE]:
        if roll.get("auto") in (True, "true"):
            key = _key(roll.text("oracle")) if roll.text("oracle") else own
            times = roll.text("number_of_rolls", "times")
            count = int(times) if times.isdecimal() and len(times) < 3 else 1
            repeats = roll.text("duplicates") in ("keep", "make_it_worse")
            yield from [(key, ["new"] if (count > 1 or key == own) and not repeats else [])] * count


def _with_rolls(text: str, rolls: list[tuple[str, Sequence[str]]]) -> str:
    """Puts a roll in the place of its link if the text is only links; else after the text."""
    labels = {_key(target): label for label, target in _LINK.findall(text)}
    keys = [key for key, _ in rolls]
    if (
        len(keys) > 1
        and sorted(keys) == sorted(labels)
        and not re.search(r"\w", _LINK.sub("", text))
    ):
        return _LINK.sub(lambda found: _roll(_key(found[2]), labels), text)
    return text + "".join(_roll(key, labels, *filters, "then") for key, filters in rolls)


def _roll(key: str, labels: dict[str, str], *filters: str) -> str:
    label = labels.get(key) or key.rpartition("/")[2].replace("_", " ").capitalize()
    return link(key, label, *filters)
