"""Plain text: a line for each row, `1-10 text` lines, or a page with tables among its prose."""

import re
from collections.abc import Iterable

from oddie._declarations.importer import Document
from oddie._tables.draft import Draft, DraftRow
from oddie._tables.guessing import dice_named
from oddie_adapters.importers.reading.cells import with_dice
from oddie_adapters.importers.reading.page import drafts_of
from oddie_adapters.importers.reading.pieces import Style, records_of
from oddie_adapters.importers.reading.titles import bare_title

_ON_ONE_LINE = re.compile(r"([^:\n]+): ([^\n]*,[^\n]*)")


def read(document: Document) -> Iterable[Draft]:
    if brief := _ON_ONE_LINE.fullmatch(document.text.strip()):
        rows = [DraftRow([with_dice(entry)]) for entry in brief[2].split(",") if entry.strip()]
        die = next(iter(dice_named(brief[1])), "")
        return [Draft(rows=rows, title=bare_title(brief[1]), die=die, line=1)]
    return drafts_of(records_of(document.text), Style(document.name))
