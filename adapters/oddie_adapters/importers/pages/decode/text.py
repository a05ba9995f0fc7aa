"""Plain text: a line for each row, `1-10 text` lines, or a page with tables among its prose."""

import re
from collections.abc import Iterable

from oddie.formats import Document, Draft
from oddie_adapters.importers.pages.decode.aligned import records_of
from oddie_adapters.importers.pages.decode.pastes import (
    may_have_runs,
    with_numbers_rejoined,
    with_runs_split,
)
from oddie_adapters.importers.pages.page import Page, is_named_as_a_sheet, lines_of
from oddie_adapters.importers.pages.pipeline import tables_on

# In text written for Foundry's importers, a line that describes the table follows its title.
_DESCRIPTION = re.compile(r"\A(\s*+[0-9]*d[0-9]+ .*+)\n(?:### |[Dd]escription: ).*")
_ODD_SPACE = re.compile("[\xa0\u2002\u2009\u202f]")
_FRONT_MATTER = re.compile(r"\A---\n[\w-]++:.*?\n---$", re.DOTALL | re.M)


def read(document: Document) -> Iterable[Draft]:
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), document.text)
    text = with_numbers_rejoined(
        _DESCRIPTION.sub(r"\1\n", _ODD_SPACE.sub(" ", text).replace("\f", ""))
    )
    records = records_of(lines_of(text))
    if may_have_runs(text):
        records = with_runs_split(records)
    return tables_on(Page(document, records, is_sheet=is_named_as_a_sheet(document)))
