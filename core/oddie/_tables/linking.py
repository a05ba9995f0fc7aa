"""Turns the references of each format into the ids of the tables that they mean."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from oddie._dice.parser import looks_like_dice, parse
from oddie._errors import Refusal
from oddie._messages.wording import clipped
from oddie._tables.building import Built
from oddie._tables.references import REFERENCE, read_reference
from oddie._tables.slugs import id_from, slug


class Linker:
    """Resolves references among the tables of the same file first, and then among all others."""

    def __init__(
        self, batch: Sequence[Built], known: Mapping[str, str], exists: Callable[[str], bool]
    ) -> None:
        """`known` has the id for each key of the tables that were imported before."""
        self._exists = exists
        self._keys = dict(known)
        self._by_file: dict[tuple[str, str], str] = {}
        for built in reversed(batch):
            draft, id = built.draft, built.table.id
            self._keys |= dict.fromkeys(draft.keys, id)
            for name in (slug(draft.id or draft.title), *draft.keys):
                self._by_file[built.source, name] = id

    def link(self, built: Built) -> None:
        rows = list(built.table.rows)
        for index, row in enumerate(rows):
            if any("[[" in cell for cell in row.cells):
                linked = partial(self._linked, built, built.lines[index])
                cells = tuple(REFERENCE.sub(linked, cell) for cell in row.cells)
                rows[index] = replace(row, cells=cells)
        built.table = replace(built.table, rows=tuple(rows))

    def _linked(self, built: Built, line: int, found: re.Match[str]) -> str:
        target, bar, extras = found[1].partition("|")
        if not target:  # A choice of words.
            return found[0]
        target = target.strip()
        if id := self._resolve(built.source, target):
            return f"[[{id}{bar}{extras}]]"
        table, dot, column = target.partition(".")
        if not bar and looks_like_dice(target) and not self._exists(table):
            return _checked_dice(target, built, line)
        reference = read_reference(found[1], self._exists)
        label = reference.label
        if reference.maybe:
            return label
        if not label:
            id = self._resolve(built.source, table) or id_from(table)
            return f"[[{id}{dot}{column}{bar}{extras}]]"
        id = self._by_file.get((built.source, slug(label)))
        if id is None:
            # An id made from the label will also find a table that is imported later.
            id = id_from(label)
            if self._exists(id) and "|recall " not in found[1]:
                built.warnings.append((line, f"took “{clipped(label)}” to mean the table {id}"))
        return f"[[{id}|{extras}]]"

    def _resolve(self, source: str, target: str) -> str | None:
        in_file = self._by_file.get((source, target)) or self._by_file.get((source, slug(target)))
        return in_file or self._keys.get(target)


def _checked_dice(dice: str, built: Built, line: int) -> str:
    try:
        parse(dice)
    except Refusal:
        built.warnings.append((line, f"cannot roll “{clipped(dice)}”, so it stays as text"))
        return dice
    return f"[[{dice}]]"
