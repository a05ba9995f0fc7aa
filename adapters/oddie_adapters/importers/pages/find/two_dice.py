"""Readers for the ways in which books lay out a table for two dice, such as a d66."""

import re
from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from oddie.formats import DraftRow, find_dice
from oddie_adapters.importers.cells import link
from oddie_adapters.importers.pages.candidate import Candidate, Context
from oddie_adapters.importers.pages.find.sheet import Sheet
from oddie_adapters.importers.pages.names import bare_title, is_die_header
from oddie_adapters.importers.pages.page import Record
from oddie_adapters.importers.pages.ranges import ranges_of

_FACES = [1, 2, 3, 4, 5, 6]
_PAIR = re.compile(r"([1-6])(?:\s*+[-,./]|[^\S ]*+ )\s*+([1-6])")


def crossed(sheet: Sheet, context: Context) -> list[Candidate]:
    """The first die picks the row, and the second the column."""
    if len(sheet.rows) > len(_FACES) + 1:
        return []
    header, *body = sheet.rows
    across = [_faces(cell) for cell in header.cells[1:]]
    down = [_faces(row.cells[0]) for row in body]
    if not all(len(e) > 1 and [n for faces in e for n in faces] == _FACES for e in (across, down)):
        return []
    rows = [
        DraftRow([cell], _as_digits([tens, units]), row.line)
        for tens, row in zip(down, body, strict=True)
        for units, cell in zip(across, row.cells[1:], strict=True)
    ]
    if (corner := header.cells[0]) and not is_die_header(corner):
        context = replace(context, title=corner, within=context.headings())
    return [_table(rows, sheet, context)]


def bare_square(sheet: Sheet, context: Context) -> list[Candidate]:
    """Six rows of six with no numbers at their edges, on a page that says d66."""
    first = sheet.rows[0]
    if not len(sheet.rows) == len(first.cells) == len(_FACES) or first.kind == "header":
        return []
    says_d66 = "d66" in find_dice(f"{context.title} {context.prose}")
    if not says_d66 or any(ranges_of(row.cells[0]) for row in sheet.rows):
        return []
    rows = [DraftRow([cell], "", row.line) for row in sheet.rows for cell in row.cells]
    return [_table(rows, sheet, context)]


def numbered_in_pairs(sheet: Sheet, context: Context) -> list[Candidate]:
    """36 rows, numbered `1,1` to `6,6` in one column or in two."""
    if len(sheet.rows) not in (36, 37):
        return []
    body = sheet.rows[-36:]
    for width in (1, 2):
        rolls, tens = [], ""
        for row in body:
            tens = row.cells[0] or tens
            pair = _PAIR.fullmatch(" ".join([tens, *row.cells[1:width]]))
            rolls.append(pair[1] + pair[2] if pair else "")
        if all(rolls) and len(set(rolls)) == len(body) and len(body[0].cells) > width:
            pairs = zip(rolls, body, strict=True)
            rows = [DraftRow(row.cells[width:], roll, row.line) for roll, row in pairs]
            columns = sheet.rows[0].cells[width:] if len(sheet.rows) > len(body) else []
            return [replace(_table(rows, sheet, context), columns=columns)]
    return []


def in_one_column(sheet: Sheet, context: Context) -> list[Candidate]:
    """Obsidian's `1d6;1d6` over rows such as `1;3-6`, or the same with a comma or a slash."""
    header = sheet.rows[0].cells
    mark = next((each for each in ";,/" if each in header[0]), "")
    dice = find_dice(header[0].replace(mark, ";")) if mark else []
    if len(dice) < 2 or len(header) < 2:
        return []
    body = [(row, row.cells[0].split(mark)) for row in sheet.rows[1:]]
    if not body or any(len(rolls) != len(dice) for _, rolls in body):
        return []
    if dice in (["d6"] * 2, ["d6"] * 3):
        rows = [
            DraftRow(row.cells[1:], _as_digits([*map(_faces, rolls)]) or row.cells[0], row.line)
            for row, rolls in body
        ]
        table = _table(rows, sheet, context)
        return [replace(table, die="d" + "6" * len(dice), columns=header[1:])]
    split = [Record(row.line, [*map(str.strip, rolls), *row.cells[1:]]) for row, rolls in body]
    return _nested(_groups(split), dice, header[1:], sheet, context) if len(dice) == 2 else []


def grouped(sheet: Sheet, context: Context) -> list[Candidate]:
    """The first die picks a group of rows, and the second a row of that group."""
    header = sheet.rows[0].cells
    dice = [die for cell in header[:2] for die in find_dice(cell)[:1]]
    if len(header) < 3 or len(dice) < 2 or len(sheet.rows) < 2 or not sheet.rows[1].cells[0]:
        return []
    groups = _groups(sheet.rows[1:])
    if not 1 < len(groups) <= (len(sheet.rows) - 1) / 2:
        return []
    return _nested(groups, dice, header[2:], sheet, context)


def _groups(body: Sequence[Record]) -> list[list[Record]]:
    groups: list[list[Record]] = []
    for row in body:
        if not groups or row.cells[0] not in ("", groups[-1][0].cells[0]):
            groups.append([])
        groups[-1].append(row)
    return groups


def _nested(
    groups: list[list[Record]], dice: list[str], columns: list[str], sheet: Sheet, context: Context
) -> list[Candidate]:
    """A table for the first die, whose rows roll on an unlisted table for each group."""
    rows, inner = [], []
    for group in groups:
        first = group[0]
        roll, cell = first.cells[0], " · ".join(filter(None, first.cells[2:]))
        if len(group) > 1:
            key = f"group:{context.page.title}:{first.line}"
            own = _table([DraftRow(r.cells[2:], r.cells[1], r.line) for r in group], sheet, context)
            inner.append(
                replace(own, part=roll, die=dice[1], keys=[key], listed=False, columns=columns)
            )
            cell = link(key, f"{bare_title(context.title)} {roll}")
        rows.append(DraftRow([cell], roll, first.line))
    return [replace(_table(rows, sheet, context), die=dice[0]), *inner]


def _faces(label: str) -> list[int]:
    """The faces of a d6 that a label stands for, with 0 or 7 if it goes past them."""
    ranges = ranges_of(label.strip()) or [(0, 0)]
    return [n for n in range(8) if any(low <= n <= high for low, high in ranges)]


def _as_digits(faces: Sequence[Sequence[int]]) -> str:
    """The totals of a d66 or a d666 in which each die shows one of its faces."""
    *leading, last = faces
    runs = [[n] for n in last] if last and last[-1] - last[0] >= len(last) else [last]
    prefixes = ["".join(map(str, digits)) for digits in product(*leading)]
    return ",".join(f"{p}{run[0]}-{p}{run[-1]}" for p in prefixes for run in runs if run)


def _table(rows: Sequence[DraftRow], sheet: Sheet, context: Context) -> Candidate:
    return Candidate(layout="grid", rows=rows, line=sheet.line, context=context, die="d66")
