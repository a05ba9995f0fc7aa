"""The text of a Perchance item: `[list.method]`, `[name = list]`, `{a|b}`, `{1-6}` and `^odds`."""

import re
from fractions import Fraction

from oddie_adapters.importers.structured.generator import Generator, number_between
from oddie_adapters.importers.structured.perchance_outline import Entry
from oddie_adapters.importers.structured.scanner import unescaped
from oddie_adapters.importers.weights import read_weight

_ESCAPES = {"s": " ", "t": " ", "n": "\n"}
_NUMBERS = re.compile(r"(-?[0-9]{1,6})-(-?[0-9]{1,6})")
_LETTERS = re.compile(r"[a-z]-[a-z]|[A-Z]-[A-Z]")
_IMPORT = re.compile(r"\{?import:([\w-]++)\}?")
_ASSIGNMENT = re.compile(r"(\w++) *+=(?!=) *+(.*)")
_ASSIGNED = re.compile(r"[\[,] *+(\w++) *+=(?!=) *+([\w.]*+)")
_DOTTED = re.compile(r"(?<![\w.])(\w++)\.(\w++)")
_STRING = r""""[^"]*+"|'[^']*+'"""
_STEP = rf"\.?(\w++)(?:\(((?:{_STRING}|[^()\"'])*+)\))?"
_STATEMENT = re.compile(rf"(?:{_STRING}|\([^()]*+\)|[^,])++")
_SUBLIST = re.compile(r"([\w.]++)\[([\w.]++)\]([\w.]*+)")
_DICE = re.compile(r"""\w++\(["']([0-9]*+d[0-9][0-9d+ -]*+)["']\)""")
_FILTERS = {
    "titleCase": "title",
    "sentenceCase": "capitalize",
    "upperCase": "upper",
    "lowerCase": "lower",
    "pluralForm": "s",
    "pastTense": "ed",
}
_AROUND = {"possessiveForm": ("", "'s"), "futureTense": ("will ", "")}
_CHANGE_NOTHING = ("selectOne", "evaluateItem", "getName")
_LEFT_OUT = ("singularForm", "presentTense", "negativeForm")


class Items:
    def __init__(self, generator: Generator, root: Entry, text: str) -> None:
        self._generator, self._root = generator, root
        assigned = _ASSIGNED.findall(text)
        self._variables = {name for name, _ in assigned}
        self._aliases = {
            name: value
            for name, value in assigned
            if value.endswith(".consumableList") and value.partition(".")[0] in root.children
        }
        self._properties: dict[str, set[str]] = {}
        """What the file asks of each name, as in `[hero.height]`."""
        for name, wanted in _DOTTED.findall(text):
            self._properties.setdefault(name, set()).add(wanted)

    def is_plugin(self, entry: Entry) -> bool:
        return (entry.value or "").endswith("-plugin}")

    def is_alias(self, entry: Entry) -> bool:
        return (entry.value or "")[1:-1] in self._root.children

    def weight(self, item: Entry) -> Fraction | int:
        self._generator.line = item.line
        weight = read_weight(item.odds)
        if weight is None:
            self._generator.warn("odds that are worked out by a script count as 1")
        return 1 if weight is None else weight

    def cell(self, item: Entry) -> str:
        self._generator.line = item.line
        return self._text(item.text)

    def _text(self, text: str) -> str:
        parts: list[str] = []
        article = ""
        for bracket, part in self._generator.pieces(text):
            if bracket == "{" and part in ("a", "A"):
                article = part
                continue
            if bracket == "[":
                cell = self._statements(part)
            else:
                cell = self._braces(part) if bracket else unescaped(part, _ESCAPES)
            if article and cell.strip():
                cell, article = self._with_article(article, cell.lstrip()), ""
            parts.append("" if article else cell)
        return "".join(parts) + article

    def _with_article(self, article: str, cell: str) -> str:
        if cell.startswith("[["):
            return self._generator.filtered(cell, "a", *(["capitalize"] if article == "A" else []))
        return f"{article}{'n' if cell[0].lower() in 'aeiou' else ''} {cell}"

    def _braces(self, inside: str) -> str:
        generator = self._generator
        if numbers := _NUMBERS.fullmatch(inside):
            return number_between(int(numbers[1]), int(numbers[2]))
        if _LETTERS.fullmatch(inside) and inside[0] <= inside[2]:
            return generator.choice([*map(chr, range(ord(inside[0]), ord(inside[2]) + 1))])
        if imported := _IMPORT.fullmatch(inside):
            return generator.roll(f"import {imported[1]}", label=imported[1])
        if inside == "s":
            return "(s)"
        options = [Entry(option, generator.line) for option in generator.options(inside)]
        weights = [*map(self.weight, options)]
        return generator.choice([self._text(option.text) for option in options], weights)

    def _statements(self, inside: str) -> str:
        """`[a = x, b = y, "text"]` does them all, and shows only the last."""
        *first, last = [each.strip() for each in _STATEMENT.findall(inside)] or ['""']
        cells = [self._statement(each) for each in (*first, last)]
        done = [cell for cell in cells if cell is not None]
        if len(done) < len(cells):
            return self._generator.script(f"[{inside}]")
        return (
            "".join(self._generator.filtered(cell, "hide") for cell in done[:-1] if cell) + done[-1]
        )

    def _statement(self, text: str) -> str | None:
        """None if it is more than this can read."""
        found = _ASSIGNMENT.fullmatch(text)
        if not found:
            return self._value(text)
        name, value = found.groups()
        if name in self._aliases:
            return ""
        cell = self._with_properties(name, value) or self._value(value)
        return None if cell is None else self._generator.filtered(cell, f"keep {name}")

    def _with_properties(self, variable: str, value: str) -> str | None:
        """`[r = race.selectOne]` also keeps each property of the race that `[r.…]` asks for."""
        generator, wanted = self._generator, self._properties.get(variable)
        source, rest = self._list(value.split("."))
        if not wanted or rest != ["selectOne"]:
            return None
        generator.charge(100 * sum(1 + len(item.children) for item in source.items))
        kept = [
            "".join(
                generator.roll(child.path, f"keep {variable}.{name}", "hide")
                for name, child in item.children.items()
                if name in wanted
            )
            for item in source.items
        ]
        if not any(kept):
            return None
        cells = [
            self._text(item.text) + more for item, more in zip(source.items, kept, strict=True)
        ]
        return generator.choice(cells, [*map(self.weight, source.items)])

    def _list(self, names: list[str]) -> tuple[Entry, list[str]]:
        """The list that these names lead to, and the names that are left."""
        entry = self._root
        for at, name in enumerate(names):
            child = entry.children.get(name)
            if not child or not (child.children or child.is_property) or self.is_plugin(child):
                return entry, names[at:]
            entry = child
        return entry, []

    def _value(self, text: str) -> str | None:
        if re.fullmatch(_STRING, text):
            return self._text(text[1:-1])
        if text.isdecimal() or (text.startswith("{") and text.endswith("}")):
            return self._text(text)
        if dice := _DICE.fullmatch(text):
            return f"[[{dice[1]}]]"
        if found := _SUBLIST.fullmatch(text):
            source, rest = self._list(found[1].split("."))
            paths = [item.path for item in source.children.values() if item.children]
            key = None if rest else self._value(found[2])
            roll = key and self._generator.named_by(f"{source.path}.", key, "", paths)
            return self._with_methods(roll, re.findall(_STEP, found[3])) if roll else None
        if not re.fullmatch(f"(?:{_STEP})++", text):
            return None
        first, dot, others = text.partition(".")
        steps = re.findall(_STEP, self._aliases.get(first, first) + dot + others)
        names = [name for name, _ in steps]
        entry, rest = self._list(names)
        if first in self._variables and first not in self._aliases:
            is_property = len(names) > 1 and not _is_method(names[1])
            name = ".".join(names[: 1 + is_property])
            cell, rest = self._generator.roll(name, f"recall {name}"), names[1 + is_property :]
        elif entry is self._root:
            if (len(names) > 1 and not _is_method(names[1])) or "(" in first or first == "this":
                return None
            cell, rest = self._generator.roll(first), names[1:]
        else:
            is_new = "selectUnique" in rest or "consumableList" in rest
            cell = self._picked(entry, max(1, rest.count("selectOne")), is_new=is_new)
        return self._with_methods(cell, steps[len(steps) - len(rest) :])

    def _picked(self, entry: Entry, levels: int, *, is_new: bool) -> str:
        """Each further `.selectOne` picks from the list below the item that was picked."""
        generator = self._generator
        if levels == 1 or not any(item.items for item in entry.items):
            return generator.roll(entry.path, *(["new"] if is_new else []))
        generator.charge(100 * len(entry.items))
        cells = [
            self._picked(item, levels - 1, is_new=is_new) if item.items else self._text(item.text)
            for item in entry.items
        ]
        return generator.choice(cells, [*map(self.weight, entry.items)])

    def _with_methods(self, cell: str, steps: list[tuple[str, str]]) -> str | None:
        generator, filters, times, glue = self._generator, [], "1", ""
        for name, arguments in steps:
            if name in _FILTERS:
                filters.append(_FILTERS[name])
            elif name in _AROUND:
                cell = generator.filtered(cell, *filters).join(_AROUND[name])
                filters = []
            elif name in ("selectMany", "selectUnique"):
                times = _times(arguments)
            elif name == "joinItems" and times != "1":
                glue = self._text(arguments.strip()[1:-1])
            elif name in _LEFT_OUT:
                generator.warn(f"left out the method .{name}")
            elif name == "joinItems" or not _is_method(name):
                return None
        return generator.repeated(generator.filtered(cell, *filters), times, glue)


def _is_method(name: str) -> bool:
    selectors = ("selectMany", "selectUnique", "consumableList", "joinItems")
    return name in (*_FILTERS, *_AROUND, *_CHANGE_NOTHING, *_LEFT_OUT, *selectors)


def _times(arguments: str) -> str:
    """`3` as it is, and `2, 4` as a die."""
    found = re.fullmatch(r"([0-9]{1,2}) ?, ?([0-9]{1,2})", arguments.strip())
    return number_between(int(found[1]), int(found[2]))[2:-2] if found else arguments.strip()
