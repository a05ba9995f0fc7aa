"""Cuts a grid into the tables that are stacked in it, and takes off their title rows."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from oddie import Refusal, limits
from oddie.formats import find_dice
from oddie_adapters.importers.pages.candidate import Context
from oddie_adapters.importers.pages.find.blocks import Grid
from oddie_adapters.importers.pages.find.sheet import Sheet
from oddie_adapters.importers.pages.names import is_caption, is_die_header
from oddie_adapters.importers.pages.page import Page, Record
from oddie_adapters.importers.pages.ranges import ranges_of

_METADATA = re.compile(
    r"(?:source|author|by|date|created|generated|exported|notes?)\b.{0,9}:", re.I
)


def sheets_in(grid: Grid, context: Context) -> Iterator[tuple[Sheet, Context]]:
    ruled = grid.records[0].kind == "header"
    parts = list(_parts(_cleaned(grid.records, context.page)))
    if len(parts) > 1:
        context = replace(context, is_whole_page=False, is_alone=False)
    for part in parts:
        titles = _count_title_rows(part, ruled)
        own = _under(["".join(row.cells) for row in part[:titles]], context)
        yield Sheet(_squared(part[titles:]), ruled), own
        context = replace(context, title="", heading="", within=context.headings(), block_id="")


def _under(titles: Sequence[str], context: Context) -> Context:
    """The first of a grid's own title rows is its title, and the others are notes."""
    if not titles:
        return context
    prose = " ".join([context.prose, *(text[:1_000] for text in titles[-3:])])
    if not (title := next(filter(_may_be_a_title, titles), "")):
        return replace(context, prose=prose)
    dice = find_dice(prose.removeprefix(context.prose))
    title = f"{title} ({dice[0]})" if dice and not find_dice(title) else title
    return replace(context, title=title, within=context.headings(), prose=prose)


def _may_be_a_title(text: str) -> bool:
    return is_caption(text) and not _METADATA.match(text)


def _cleaned(records: Sequence[Record], page: Page) -> list[Record]:
    """The rows that hold anything, with their markup read and their empty ends cut off."""
    rows: list[Record] = []
    for record in records:
        width = len(record.cells)
        while width and not record.cells[width - 1]:
            width -= 1
        if width > limits.TABLE_COLUMNS:
            raise Refusal(
                f"Line {record.line} is over the limit of {limits.TABLE_COLUMNS} columns. "
                "Give each entry a line of its own."
            )
        cells = [page.clean(cell).strip() for cell in record.cells[:width]]
        if any(cells):
            # Under a blank header, the real one is in bold.
            bold = not rows and all(cell.startswith("**") for cell in record.cells if cell)
            rows.append(Record(record.line, cells, "header" if bold else record.kind))
    return rows


def _parts(rows: Sequence[Record]) -> Iterator[Sequence[Record]]:
    """A new table starts where the numbers start again, after lines that have none."""
    start, last_numbered, highest = 0, None, 0
    for at, row in enumerate(rows):
        if ranges := ranges_of(row.cells[0]):
            if last_numbered is not None and at > last_numbered + 1 and ranges[0][0] <= highest:
                between = [each.cells[0] for each in rows[last_numbered + 1 : at]]
                worded = any(cell and not cell[0].isdigit() for cell in between)  # Unlike `2-1`.
                if (worded and ranges[0][0] <= 3) or any(map(is_die_header, between)):
                    yield rows[start : last_numbered + 1]
                    start = last_numbered + 1
            last_numbered, highest = at, ranges[-1][1]
    if rows:
        yield rows[start:]


def _count_title_rows(rows: Sequence[Record], ruled: bool) -> int:
    count = 0
    while count < len(rows) - 1 and _is_title(rows[count], rows[count + 1 : count + 6], ruled):
        count += 1
    return count


def _is_title(row: Record, below: Sequence[Record], ruled: bool) -> bool:
    filled = [cell for cell in row.cells if cell]
    if len(filled) > 1 or ranges_of(filled[0]):
        return False
    if row.cells.index(filled[0]) > 1 and is_die_header(below[0].cells[0]):
        return False  # It stands over only some of the results, so it names a group of columns.
    if ranges_of(below[0].cells[0]):
        return bool(row.cells[0]) and not ruled and not is_die_header(filled[0], alone=True)
    return any(sum(map(bool, each.cells)) > 1 for each in below) and (
        bool(row.cells[0]) or row.kind != "header" or is_die_header(below[0].cells[0])
    )


def _squared(rows: Sequence[Record]) -> Sequence[Record]:
    """Pads the rows to one width, and leaves out the columns that are empty."""
    width = max(len(row.cells) for row in rows)
    used = [at for at in range(width) if any(row.cells[at : at + 1] > [""] for row in rows)]
    if all(len(row.cells) == len(used) for row in rows) and len(used) == width:
        return rows
    return [
        Record(row.line, [row.cells[at] if at < len(row.cells) else "" for at in used], row.kind)
        for row in rows
    ]
