"""The ways in which books lay out a d66."""

import re
from collections.abc import Sequence

from oddie._tables.draft import Draft, DraftRow
from oddie._tables.ranges import read_ranges
from oddie_adapters.importers.reading.cells import with_dice
from oddie_adapters.importers.reading.columns import Sheet
from oddie_adapters.importers.reading.context import Context

_FACES = [1, 2, 3, 4, 5, 6]
_PAIR = re.compile(r"([1-6])\s*[-,./ ]\s*([1-6])")


def square_draft(sheet: Sheet, context: Context) -> Draft | None:
    found = _crossed(sheet) or _paired(sheet)
    if found is None:
        return None
    rows, columns = found
    return Draft(
        rows=rows,
        title=context.title or (context.within[-1] if context.within else ""),
        within=context.within,
        line=sheet.rows[0].line,
        die="d66",
        columns=columns,
    )


def _faces(labels: Sequence[str]) -> list[list[int]] | None:
    """The faces under each label, if between them they are those of a d6."""
    ranges = [read_ranges(label) or [(0, 0)] for label in labels]
    faces = [[n for n in range(8) if any(a <= n <= b for a, b in each)] for each in ranges]
    return faces if len(labels) > 1 and [n for each in faces for n in each] == _FACES else None


def _crossed(sheet: Sheet) -> tuple[list[DraftRow], list[str]] | None:
    """The first die picks the row, and the second the column."""
    header, *body = sheet.rows
    if len(body) > len(_FACES):
        return None
    across, down = _faces(header.cells[1:]), _faces([row.cells[0] for row in body])
    if not (across and down):
        return None
    return [
        DraftRow([with_dice(cell)], ",".join(f"{a}{b}" for a in tens for b in units), row.line)
        for tens, row in zip(down, body, strict=True)
        for units, cell in zip(across, row.cells[1:], strict=True)
    ], []


def _paired(sheet: Sheet) -> tuple[list[DraftRow], list[str]] | None:
    """36 rows, numbered `1,1` to `6,6` in one column or in two."""
    if len(sheet.rows) not in (36, 37):
        return None
    body = sheet.rows[-36:]
    for width in (1, 2):
        rolls, tens = [], ""
        for row in body:
            tens = row.cells[0] or tens
            pair = _PAIR.fullmatch(" ".join([tens, *row.cells[1:width]]))
            rolls.append(pair[1] + pair[2] if pair else "")
        if all(rolls) and len(set(rolls)) == len(body) and len(body[0].cells) > width:
            return [
                DraftRow([with_dice(cell) for cell in row.cells[width:]], roll, row.line)
                for roll, row in zip(rolls, body, strict=True)
            ], sheet.rows[0].cells[width:] if len(sheet.rows) > len(body) else []
    return None
