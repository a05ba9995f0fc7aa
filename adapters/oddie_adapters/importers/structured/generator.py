"""What text generators have in common: lists whose entries call on other lists.

A format reads its own marks, and builds each cell from the pieces here. What one `[[…]]` cannot
hold, such as a choice with a roll inside it, becomes a small table that `tables` does not list.
"""

import re
from collections.abc import Collection, Sequence
from fractions import Fraction

from oddie import Refusal, clipped, limits
from oddie.formats import Draft, DraftRow, die_totals, find_dice
from oddie_adapters.importers.cells import REFERENCE, from_html, link
from oddie_adapters.importers.structured.scanner import LEFT_OUT, Scanner
from oddie_adapters.importers.weights import whole_weights

IS_A_SCRIPT = "it is a script, which Oddie cannot run"

_PLAIN_ROLL = re.compile(r"\[\[([^\[\]|]++(?:\|new|\|recall [^\[\]|]++)*+)(\|or [^\[\]|]++\]\])")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|[_-]")
_SPACE = "[[| ]]"
_NOT_IN_A_KEY = re.compile(r"[\[\]|]")
_MOST_REPEATS = 30
_MOST_NAMES = 100


def title_from(name: str) -> str:
    """`roomType` and `room_type` give `Room type`."""
    return _WORD_BREAK.sub(" ", name).strip().capitalize()


def number_between(low: int, high: int) -> str:
    """Dice that give each of these numbers with equal chance."""
    low, high = sorted((low, high))
    sides = high - low + 1
    zero = "0" if sides in (66, 666) else ""  # A d66 would be read as two digits.
    return f"[[d{zero}{sides}{f'{low - 1:+}' if low != 1 else ''}]]"


class Generator(Scanner):
    """Collects the tables of one file."""

    def __init__(self, scope: str, brackets: str) -> None:
        """Files that share a `scope` can call on each other's lists."""
        super().__init__(brackets)
        self._scope = scope
        self._drafts: list[Draft] = []
        self._inner: dict[object, Draft] = {}
        self._title = ""

    def key(self, name: str) -> str:
        return " ".join(_NOT_IN_A_KEY.sub(" ", f"{self._scope}:{name}").split())

    def start(self, title: str, line: int, entries: Sequence[str]) -> bool:
        """Begins a table. One that is too large is passed over, before the work of reading it."""
        self._title, self.line = title, line
        if len(entries) > limits.TABLE_ROWS:
            limit = f"{limits.TABLE_ROWS:,} rows"
        elif max(map(len, entries), default=0) > limits.CELL_CHARACTERS:
            limit = f"{limits.CELL_CHARACTERS:,} characters in a cell"
        else:
            return True
        self.pass_over(title, line, f"it is over the limit of {limit}; split it up")
        return False

    def finish(
        self, name: str, line: int, rows: Sequence[DraftRow], *, die: str = "", listed: bool = True
    ) -> None:
        is_script = bool(self._warnings) and all(row.cells[0] == LEFT_OUT for row in rows)
        self._drafts.append(
            Draft(
                rows=rows,
                title=self._title,
                line=line,
                die=die,
                keys=[self.key(name)],
                listed=listed,
                warnings=[*self._warnings.values()],
                passed_over=IS_A_SCRIPT if is_script else "",
            )
        )
        self._warnings = {}

    def pass_over(self, title: str, line: int, reason: str) -> None:
        self._drafts.append(Draft(title=title, line=line, passed_over=reason))

    def drafts(self) -> list[Draft]:
        return [*self._drafts, *self._inner.values()]

    def rows(
        self, cells: Sequence[str], lines: Sequence[int], weights: Sequence[Fraction | int] = ()
    ) -> list[DraftRow]:
        whole = whole_weights(weights) or [1] * len(cells)
        return [
            DraftRow([spaced(cell)], line=line, weight=weight)
            for cell, line, weight in zip(cells, lines, whole, strict=True)
        ]

    def roll(self, name: str, *filters: str, label: str = "") -> str:
        return link(self.key(name), label or name, *filters)

    def choice(self, cells: Sequence[str], weights: Sequence[Fraction | int] = ()) -> str:
        if len(cells) == 1:
            return cells[0]
        if len(set(weights)) < 2 and not re.search(r"[\[\]|\n]|  ", "/".join(cells)):
            return f"[[|{'|'.join(cells)}]]"
        return self.inner(self.rows(cells, [self.line] * len(cells), weights))

    def filtered(self, cell: str, *filters: str) -> str:
        if not filters:
            return cell
        if found := _PLAIN_ROLL.fullmatch(cell):
            return f"[[{'|'.join((found[1], *filters))}{found[2]}"
        return self.inner(self.rows([cell], [self.line]), *filters)

    def named_by(self, before: str, cell: str, after: str, names: Collection[str]) -> str | None:
        """A roll on the table whose name has the cell's text in it. None if none or many could."""
        self.charge(len(names))
        fitting = [
            (name, name[len(before) : len(name) - len(after)])
            for name in names
            if name.startswith(before) and name.endswith(after) and len(name) > len(before + after)
        ]
        if not 0 < len(fitting) <= _MOST_NAMES:
            return None
        variable = re.sub(r"\W", "", f"{before}_{after}")[:20]
        rolls = "".join(
            self.roll(name, f"if {variable}={_NOT_IN_A_KEY.sub('', part)}")
            for name, part in fitting
        )
        self.charge(len(rolls))
        if len(rolls + cell) > limits.CELL_CHARACTERS / 2:
            return None
        rows = self.rows([self.filtered(cell, f"keep {variable}", "hide") + rolls], [self.line])
        return self.inner(rows, label=f"{before}{LEFT_OUT}{after}")

    def repeated(self, cell: str, times: str, glue: str) -> str | None:
        """`times` is a number or a die. None if it is neither, or too many."""
        dice = find_dice(times) if re.fullmatch(r"[0-9]*d[0-9]+(?:[-+][0-9]+)?", times) else []
        counts = die_totals(dice[0]) if dice else []
        if times.isdecimal() and len(times) < 3:
            counts = [int(times)]
        if not counts or counts[-1] > _MOST_REPEATS or len(counts) > _MOST_REPEATS:
            return None
        self.charge((len(cell) + len(glue)) * sum(map(abs, counts)))
        cells = [glue.join([cell] * count) for count in counts]
        if not dice:
            return cells[0]
        label = f"{times} × {_as_printed(cell)}"
        return self.inner(self.rows(cells, [self.line] * len(cells)), die=dice[0], label=label)

    def inner(self, rows: Sequence[DraftRow], *filters: str, die: str = "", label: str = "") -> str:
        """A roll on a table that is made for these rows. The same rows share one table."""
        content = (die, *((*row.cells, row.weight) for row in rows))
        if content not in self._inner:
            if len(self._inner) >= limits.LIBRARY_TABLES:
                raise Refusal(f"It has over {limits.LIBRARY_TABLES:,} choices. Split it up.")
            self._inner[content] = Draft(
                rows=rows,
                title=f"Choice in {self._title}",
                line=self.line,
                die=die,
                keys=[self.key(f"#{len(self._inner)}")],
                listed=False,
            )
        label = label or "/".join(_as_printed(row.cells[0]) for row in rows)
        return link(self._inner[content].keys[0], clipped(label, 40) or LEFT_OUT, *filters)


def spaced(cell: str) -> str:
    """A table trims its cells, but a generator's entry may begin or end with a space."""
    cell = from_html(cell)
    before = _SPACE if cell.startswith(" ") else ""
    after = _SPACE if cell.endswith(" ") and cell.strip() else ""
    return before + cell.strip() + after


def _as_printed(cell: str) -> str:
    def label(found: re.Match[str]) -> str:
        if found[1].startswith("|"):
            return found[1][1:].replace("|", "/")
        return "" if "|hide" in found[1] else found[1].rpartition("|or ")[2]

    return REFERENCE.sub(label, cell).strip()
