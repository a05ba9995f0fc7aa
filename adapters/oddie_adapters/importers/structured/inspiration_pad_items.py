"""The text of an Inspiration Pad item: `[@table]`, `[|a|b]`, `{1d6}` and variables."""

import re
from collections.abc import Collection, Sequence

from oddie_adapters.importers.structured.generator import Generator, title_from
from oddie_adapters.importers.structured.scanner import unescaped

_ESCAPES = {"n": "\n", "t": " ", "_": " ", "z": ""}
_ARTICLE = re.compile(r"(?<!\\)\\a ?")
_DICE = re.compile(r"[0-9]*+d[0-9]++(?:[-+*](?:[0-9]*+d)?+[0-9]++)*+")
_SUM_OF_DICE = re.compile(r"[^{}]*+(?:\{[0-9]*+d[0-9+-]++\}[^{}]*+)*+")
_ASSIGNMENT = re.compile(r"(\w++) *+=(=?)(.*)")
_CALL = re.compile(r"([@!]?)(?:(\w++)=(=?))? *+(?:([0-9]++|\{[^{}]*+\}) ++)?([^\[\]{}]++)")
_COMPUTED = re.compile(r"@([^\[\]{}]*+)\{([^{}]++)\}([^\[\]{}]*+)")
_FILTERS = {"upper": "upper", "lower": "lower", "proper": "title", "a": "a"}
_ONLY_FOR_LOOKS = ("bold", "italic", "underline", "trim", "sort", "implode")


class Items:
    def __init__(self, generator: Generator, variables: set[str], tables: Collection[str]) -> None:
        self._generator, self._variables, self._tables = generator, variables, tables
        self._set_once: set[str] = set()
        self._defined: dict[str, str] = {}

    def declare(self, line: int, command: str, text: str) -> None:
        """A variable of the whole file is a table. `Set:` rolls it once; `Define:`, each time."""
        name, _, value = (part.strip() for part in text.partition("="))
        if not self._generator.start(title_from(name), line, [value]):
            return
        rows = self._generator.rows([self.cell(value, line)], [line])
        self._generator.finish(f"${name.lower()}", line, rows, listed=False)
        if command == "set":
            self._set_once.add(name.lower())
        else:
            self._defined[name.lower()] = value

    def setting(self, variables: Sequence[tuple[int, str, str]]) -> str:
        """What each of a table's rows starts with, to set the table's own variables."""
        parts = []
        for line, _, text in variables:
            name, _, value = (part.strip() for part in text.partition("="))
            parts.append(self._kept(self.cell(value, line), name, quietly=True))
        return "".join(parts)

    def cell(self, text: str, line: int) -> str:
        self._generator.line = line
        return self._text(text)

    def _text(self, text: str) -> str:
        parts: list[str] = []
        conditions = 0
        for bracket, part in self._generator.pieces(text):
            word = part.lower() if bracket == "[" else ""
            if word in ("when", "when not"):
                parts += [] if conditions else [self._generator.script(f"[{part}]…[end]")]
                conditions += 1
            elif conditions:
                conditions -= word == "end"
            elif not bracket:
                parts.append(part)
            else:
                cell = self._call(part) if bracket == "[" else self._expression(part)
                if parts and parts[-1].endswith(("\\a ", "\\a")):
                    parts[-1] = parts[-1].rpartition("\\a")[0]
                    cell = self._generator.filtered(cell, "a")
                parts.append(cell)
        return unescaped(_ARTICLE.sub(_article, "".join(parts)), _ESCAPES)

    def _expression(self, inside: str) -> str:
        body = inside.lstrip("!$@ ").strip()
        name, dice = body.lower(), re.sub("[{} ]", "", body.lower())
        if _DICE.fullmatch(dice) and _SUM_OF_DICE.fullmatch(name):
            return f"[[{dice if '{' not in body or '*' not in body else _bracketed(name)}]]"
        if name in self._variables:
            keep = [f"keep {name}"] if name in self._set_once else []
            return self._generator.roll(f"${name}", f"recall {name}", *keep, label=body)
        if (found := _ASSIGNMENT.fullmatch(body)) and not _ASSIGNMENT.match(found[3].strip("!$@ ")):
            value = found[3].strip()
            is_text = value.startswith(("'", '"', "[", "{")) or value.isdecimal()
            cell = self._text(value.strip("'\"")) if is_text else self._expression(value)
            return self._kept(cell, found[1], quietly=bool(found[2]))
        return self._generator.script(f"{{{inside}}}")

    def _call(self, inside: str) -> str:
        generator = self._generator
        head, filters = _without_filters(inside)
        if head.startswith("|"):
            options = generator.options(
                head[1:] if head.endswith("||") else head[1:].removesuffix("|")
            )
            return self._filtered(generator.choice([*map(self._text, options)]), filters)
        found = _CALL.fullmatch(head)
        names_a_table = found and found[5].strip().lower() in self._tables
        if not names_a_table and (computed := _COMPUTED.fullmatch(head.lower())):
            before, middle, after = computed.groups()
            if roll := generator.named_by(before, self._expression(middle), after, self._tables):
                return self._filtered(roll, filters)
        if head.startswith("#") or (head.startswith(("@", "!")) and not found):
            return generator.script(f"[{inside}]")
        if not found or not (found[1] or head.lower() in self._tables):
            return self._filtered(self._text(head), filters)
        kind, variable, quiet, times, name = found.groups()
        if times and f"{times} {name}".lower() in self._tables:
            times, name = None, f"{times} {name}"
        name, with_arguments, _ = name.strip().partition(" with ")
        if with_arguments:
            return generator.script(f"[{inside}]")
        cell = generator.roll(name.lower(), *(["new"] if kind == "!" else []), label=name)
        cell = self._filtered(cell, filters)
        if times:
            glues = [each[8:] or ", " for each in filters if each.lower().startswith("implode")]
            glue = glues[0].strip('"') if glues else ""
            times = self._defined.get(times.strip("{}$ ").lower(), times)
            repeated = generator.repeated(cell, times.strip("{}! ").lower(), glue)
            cell = generator.script(f"[{inside}]") if repeated is None else repeated
        return self._kept(cell, variable, quietly=bool(quiet)) if variable else cell

    def _filtered(self, cell: str, filters: list[str]) -> str:
        names = [each.partition(" ")[0].lower() for each in filters]
        for name in names:
            if name not in _FILTERS and name not in _ONLY_FOR_LOOKS:
                self._generator.warn(f"left out the filter >> {name[:20]}")
        return self._generator.filtered(
            cell, *(_FILTERS[name] for name in names if name in _FILTERS)
        )

    def _kept(self, cell: str, name: str, *, quietly: bool) -> str:
        name = re.sub(r"\W", "", name.lower())
        return self._generator.filtered(cell, f"keep {name}", *(["hide"] if quietly else []))


def _without_filters(inside: str) -> tuple[str, list[str]]:
    """Filters come after the last bracket, since any before it are those of an inner call."""
    end = inside.rfind("]") + 1
    last, *filters = inside[end:].split(">>")
    head = inside[:end] + (last.rstrip() if filters else last)
    return head, [each.lstrip() for each in filters]


def _bracketed(dice: str) -> str:
    return dice.replace("{", "(").replace("}", ")").replace(" ", "")


def _article(found: re.Match[str]) -> str:
    return "an " if found.string[found.end() : found.end() + 1].lower() in "aeiou" else "a "
