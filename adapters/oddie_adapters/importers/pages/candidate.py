"""Rows that may be a table, on their way through the pipeline."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from oddie.formats import DraftRow
from oddie_adapters.importers.pages.page import Page

Range = tuple[int, int]


class Context(Struct, frozen=True, kw_only=True):
    """What the page says around a block. Its texts are as written, with any dice still in them."""

    page: Page
    title: str = ""
    """Its caption, or else its heading if no table has taken that."""
    heading: str = ""
    """Its heading, if no table has taken that."""
    within: Sequence[str] = ()
    """The headings above its title, outermost first."""
    prose: str = ""
    """The last few lines above it."""
    notes: Sequence[str] = ()
    """Prose that may be about it too: the opening of each section it is in, and the line below."""
    block_id: str = ""
    is_whole_page: bool = False
    """The page holds nothing else but its title."""
    is_alone: bool = False
    """The page holds no other list or grid, and at most a little prose."""
    is_under_title: bool = False
    """It has a title, and at most a line of prose below that."""

    def headings(self, *more: str) -> list[str]:
        """The `within` of a table that has a title of its own below this one, and below `more`."""
        return list(filter(None, (*self.within, self.title, *more)))

    def for_one_of_several(self, *more: str) -> "Context":
        """For lists that share a block, each under its own title."""
        within = self.headings(*more)
        return replace(
            self, within=within, is_whole_page=False, is_alone=False, is_under_title=True
        )


class Candidate(Struct, kw_only=True):
    """A reader fills in the first four fields, and any of the next that its layout tells."""

    layout: Literal["typed", "lines", "list", "grid"]
    rows: Sequence[DraftRow]
    line: int
    context: Context
    label: str = ""
    """The header over its ranges."""
    columns: Sequence[str] = ()
    part: str = ""
    """Its name among several tables that share a block, to go after the block's title."""
    shares_title: bool = False
    """The title is over other tables too, so its columns name it better."""
    keys: list[str] = []
    listed: bool = True
    warnings: list[tuple[int, str]] = []

    ranges: Sequence[Range] = ()
    """Those of all its rows, from `ranges.read`."""
    die: str = ""
    """From `dice.choose`, unless the layout fixes it. Empty if the page states none."""
    die_from: Literal["", "layout", "header", "title", "prose"] = ""
    apart: bool = False
    title: str = ""
    """From `names.choose`. Empty if the file's name is the best."""
    within: Sequence[str] = ()
