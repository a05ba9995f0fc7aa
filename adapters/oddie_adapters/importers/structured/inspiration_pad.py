"""Inspiration Pad Pro's generators: `Table: name`, and then its settings and its items."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from oddie.formats import Document, Draft, DraftRow, die_totals, find_dice, read_ranges
from oddie_adapters.importers.structured.generator import Generator, spaced, title_from
from oddie_adapters.importers.structured.inspiration_pad_items import Items
from oddie_adapters.importers.structured.scanner import COMMENT

_TABLE = re.compile(r"^[ \t]*+table[ \t]*+:", re.I | re.M)
_COMMAND = re.compile(
    r"(table|type|roll|default|shuffle|set|define|use|prompt|header|footer|maxreps|formatting"
    r"|title|endtable)(?: *+:(.*)|(?<=endtable)$)",
    re.I,
)
_NUMBERED = re.compile(r"([0-9]{1,9}(?: ?- ?[0-9]{1,9})?) ?:(.*)")
_OWN_MARKS = re.compile(
    r"\[[@|!]|\{[$!]?[0-9]*+d[0-9]|\{\$|^(?:type: *+(?:lookup|weighted|dictionary)|endtable)",
    re.I | re.M,
)
_PAGE_ROW = re.compile(r"[0-9|*•-]|.*\t")
_VARIABLE = re.compile(r"(?:^[ \t]*+(?:set|define) *+: *+|[\[{][@!$]?)(\w++) *+=", re.I | re.M)


@dataclass
class _Table:
    name: str
    line: int
    settings: dict[str, str] = field(default_factory=dict)
    variables: list[tuple[int, str, str]] = field(default_factory=list)
    """The line, the command and the text of each `Set:` and `Define:`."""
    items: list[tuple[int, str, str]] = field(default_factory=list)
    """The line of each, the weight or range before its colon, and its text."""


def read(document: Document) -> Iterable[Draft] | None:
    if not _TABLE.search(document.text):
        return None
    top, *tables = _tables(document.text)
    if not document.name.lower().endswith(".ipt") and not _is_generator(document.text, top, tables):
        return None
    generator = Generator("ipt", "[{")
    variables = {name.lower() for name in _VARIABLE.findall(document.text)}
    items = Items(generator, variables, dict.fromkeys(table.name.lower() for table in tables))
    for line, command, text in top.variables:
        items.declare(line, command, text)
    for table in tables:
        _add(table, generator, items)
    return generator.drafts()


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments, and with each line that ends in & joined to the next."""
    start = 0
    parts: list[str] = []
    for number, written in enumerate([*text.split("\n"), ""], 1):
        line = COMMENT.sub("", written).strip()
        if not parts and (not line or line.startswith(("#", ";"))):
            continue
        start = start if parts else number
        parts.append(line.removesuffix("&"))
        if not line.endswith("&") or (len(parts) == 1 and _COMMAND.match(line)):
            yield start, "".join(parts)
            parts = []


def _tables(text: str) -> list[_Table]:
    """The first stands for all that is outside any table."""
    tables = [table := _Table("", 0)]
    for number, line in _lines(text):
        found = _COMMAND.match(line)
        command, value = (found[1].lower(), (found[2] or "").strip()) if found else ("", "")
        if command == "table":
            tables.append(table := _Table(value, number))
        elif command == "endtable":
            table = tables[0]
        elif command in ("set", "define"):
            table.variables.append((number, command, value))
        elif command:
            table.settings[command] = value
        elif item := _NUMBERED.fullmatch(line):
            table.items.append((number, item[1], item[2].strip()))
        else:
            table.items.append((number, "", line))
    return tables


def _is_generator(text: str, top: _Table, tables: list[_Table]) -> bool:
    """A page may have `Table: Weather` over `1: Sun` and `2: Rain`, and those are not weights."""
    if not tables or (top.items and top.items[0][0] < tables[0].line):
        return False
    if _OWN_MARKS.search(text):
        return True
    items = [item for table in tables for item in table.items]
    if any(not number and _PAGE_ROW.match(item) for _, number, item in items):
        return False
    return (len(tables) > 1 and not any(number for _, number, _ in items)) or any(
        "roll" in table.settings or _has_weights(table) for table in tables
    )


def _has_weights(table: _Table) -> bool:
    numbers = [number for _, number, _ in table.items]
    if not any(numbers) or not all(number.isdecimal() for number in numbers if number):
        return False
    return any(int(b or 1) <= int(a or 1) and b != "00" for a, b in pairwise(numbers))


def _add(table: _Table, generator: Generator, items: Items) -> None:
    title, kind = title_from(table.name), table.settings.get("type", "").lower()
    if kind == "dictionary":
        generator.pass_over(
            title, table.line, "it is a dictionary, which is looked up and not rolled"
        )
        return
    if table.variables and not table.items:  # It is called only for what it sets.
        table.items.append((table.line, "", ""))
    if not generator.start(
        title, table.line, [text for *_, text in (*table.items, *table.variables)]
    ):
        return
    setting = items.setting(table.variables)
    generator.charge(len(setting) * len(table.items))
    cells = [setting + items.cell(text, line) for line, _, text in table.items]
    lines, numbers = [item[0] for item in table.items], [item[1] for item in table.items]
    die = table.settings.get("roll", "").strip("{}")
    if kind == "lookup" or any("-" in each for each in numbers) or (die and kind != "weighted"):
        rows = [
            DraftRow([spaced(cell)], number, line)
            for cell, number, line in zip(cells, numbers, lines, strict=True)
        ]
        if "default" in table.settings:
            default = spaced(setting + items.cell(table.settings["default"], table.line))
            generator.charge(len(default) * len(rows))
            rows += [DraftRow([default], gap, table.line) for gap in _gaps(die, numbers)]
        generator.finish(table.name.lower(), table.line, rows, die=die)
    else:
        rows = generator.rows(cells, lines, [int(each or 1) for each in numbers])
        generator.finish(table.name.lower(), table.line, rows)


def _gaps(die: str, numbers: list[str]) -> Iterator[str]:
    """The ranges of the die's totals that no item is for."""
    dice = find_dice(die)
    if not dice:
        return
    totals = die_totals(dice[0])
    start = totals[0]
    taken = sorted(each for number in numbers for each in read_ranges(number) or ())
    for low, high in [*taken, (totals[-1] + 1, 0)]:
        if start < low and start <= totals[-1]:
            yield f"{start} to {min(low - 1, totals[-1])}"
        start = max(start, high + 1)
