"""Hex Describe's tables: `;name`, and then `weight,text` for each row."""

import re
from collections.abc import Iterable

from oddie import limits
from oddie.formats import Document, Draft
from oddie_adapters.importers.structured.generator import Generator

_TITLE_OVER_ROW = re.compile(r"^;[^;\n]++\n(?:(?:#.*+)?\n){0,20}+[0-9]++,", re.M)
_ROW = re.compile(r"([0-9]{1,9}),(.*)")
_DICE = re.compile(r"[0-9]++d[0-9]++(?:x[0-9]++)?(?:[-+][0-9]++)?")
_CALL = re.compile(
    r"(?:(?:here|global|nearby|closest|other|later|append) )?"
    r"(?:(same|with|and|save|store|quote|capitalize|titlecase|highlightcase|normalize-elvish) )?"
    r"(.*)"
)
_RECALLED = re.compile(r"\[same ([^\[\]]++)\]")
_REDIRECT = re.compile(r"\[\[redirect [^\[\]]*+(?:\[[^\[\]]*+\][^\[\]]*+)*+\]\]")
_EMPHASIS = re.compile(r"\*{1,2}+([^*]++)\*{1,2}")
_FILTERS = {
    "and": ["new"],
    "save": ["hide"],
    "store": ["hide"],
    "capitalize": ["capitalize"],
    "titlecase": ["title"],
    "highlightcase": ["title"],
}

_Row = tuple[int, int, str]
"""Its line, weight and text."""


def read(document: Document) -> Iterable[Draft] | None:
    if not _TITLE_OVER_ROW.search(document.text):
        return None
    tables: dict[str, tuple[int, list[_Row]]] = {}
    rows: list[_Row] | None = None
    strays, known = [], 0
    for number, line in enumerate(document.text.split("\n"), 1):
        if line.startswith(";"):
            rows = []
            tables[line[1:].partition("#")[0].strip()] = number, rows
        elif rows is not None and (row := _ROW.fullmatch(line)):
            rows.append((number, int(row[1]) or 1, row[2].rstrip()))  # 0 marks a unique row.
            known += 1
        elif line.strip() and not line.lstrip().startswith("#"):
            strays.append(number)
    if len(strays) > (known + len(tables)) / 4:
        return None
    reader = _Reader(document, {name: rows for name, (_, rows) in tables.items()})
    for name, (line_number, _) in tables.items():
        reader.table(name, line_number)
    for number in strays[: limits.RESULTS_AT_ONCE]:
        reader.generator.pass_over(
            "Stray line", number, "it is not a row. Start it with a weight, as in 1,heron"
        )
    return reader.generator.drafts()


class _Reader:
    def __init__(self, document: Document, tables: dict[str, list[_Row]]) -> None:
        self.generator = Generator(f"hex:{document.name}", "[")
        self._tables = tables
        self._recalled = set(_RECALLED.findall(document.text))

    def table(self, name: str, line: int) -> None:
        generator, rows, cells = self.generator, self._tables[name], []
        if not generator.start(name[:1].upper() + name[1:], line, [text for _, _, text in rows]):
            return
        for number, _, text in rows:
            generator.line = number
            cells.append(self._cell(_EMPHASIS.sub(r"\1", _REDIRECT.sub("", text))))
        lines, weights = [row[0] for row in rows], [row[1] for row in rows]
        generator.finish(name, line, generator.rows(cells, lines, weights))

    def _cell(self, text: str) -> str:
        pieces = self.generator.pieces(text)
        return "".join(self._call(part) if bracket else part for bracket, part in pieces)

    def _call(self, inside: str) -> str:
        generator, options = self.generator, self.generator.options(inside)
        if len(options) > 1:
            if "" in options[1:-1]:  # A condition.
                return self._script(inside)
            return generator.choice([*map(self._cell, options)])
        if inside in self._tables:
            return self._kept(generator.roll(inside), [inside])
        verb, rest = found.groups() if (found := _CALL.fullmatch(inside)) else ("", inside)
        if verb == "same":
            return self._script(inside) if "[" in rest else generator.roll(rest, f"recall {rest}")
        name, _, alias = rest.rpartition(" as ") if " as " in rest else (rest, "", "")
        is_text = verb in ("store", "quote", "normalize-elvish")
        cell = self._cell(name) if is_text else self._named(name)
        return self._kept(cell, [name, alias], *_FILTERS.get(verb or "", ()))

    def _kept(self, cell: str, names: list[str], *filters: str) -> str:
        """Every result can be had again by `[same NAME]`, but only those asked for are kept."""
        keeps = [f"keep {name}" for name in names if name in self._recalled]
        return self.generator.filtered(
            self.generator.filtered(cell, *keeps[1:]), *keeps[:1], *filters
        )

    def _named(self, name: str) -> str:
        if _DICE.fullmatch(name):
            return f"[[{name}]]"
        if name.isdecimal():
            return name
        if name == "adjacent hex":  # There is no map to pick one from.
            return "a hex nearby"
        if "[" in name:
            return self._computed(name)
        if name.startswith("names for "):
            name = name.replace("names", "name", 1)
        is_sum = name not in self._tables and not re.search("[a-ce-z]", name, re.I)
        return self._script(name) if is_sum else self.generator.roll(name)

    def _computed(self, name: str) -> str:
        """`[name for [same kind]]` works out the name of the table to roll on."""
        pieces = [part for _, part in self.generator.pieces(name)]
        if len(pieces) != 3:
            return self._script(name)
        before, inside, after = pieces
        rows = self._tables.get(inside.removeprefix("same "), [])
        self.generator.charge(len(rows) * len(name))
        texts = [text for _, _, text in rows] or inside.split("|")
        names = dict.fromkeys(before + text + after for text in texts)
        known = names if names.keys() <= self._tables.keys() else self._tables
        self.generator.descend()
        roll = self.generator.named_by(before, self._call(inside), after, known)
        self.generator.ascend()
        return roll or self._script(name)

    def _script(self, inside: str) -> str:
        return self.generator.script(f"[{inside}]")
