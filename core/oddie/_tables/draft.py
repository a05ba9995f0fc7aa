"""A table as an importer finds it, before the core has read its ranges or checked it."""

from collections.abc import Sequence

from msgspec import Struct


class DraftRow(Struct, frozen=True):
    """One row of a `Draft`."""

    cells: Sequence[str]
    """Each column's text. It may hold `[[2d6]]`, or `[[KEY]]` for the table with that key or id."""
    roll: str = ""
    """The range as written, such as `97-00`. If no row has one, all rows are equally likely."""
    line: int = 0
    """The row's line in the file, counting from 1, for warnings. 0 if it is not known."""
    weight: int = 1
    """How many faces of the die it takes, where no row has a `roll`. At 0 it is left out."""


class Draft(Struct, frozen=True, kw_only=True):
    """A table as an importer finds it, before Oddie has checked it. Only `rows` is needed."""

    rows: Sequence[DraftRow] = ()
    """The rows, in the file's order."""
    title: str = ""
    """The table's title. Without one, the file's name is used."""
    line: int = 0
    """The line on which the table starts, counting from 1. 0 if it is not known."""
    die: str = ""
    """The die as the file states it. Without one, it is worked out from the rows."""
    columns: Sequence[str] = ()
    """The name of each column, if the file gives them."""
    within: Sequence[str] = ()
    """The headings above it, outermost first. They tell apart tables that have the same title."""
    keys: Sequence[str] = ()
    """The names by which cells in this format refer to it, as `[[KEY]]`."""
    id: str = ""
    """The id that it should get. Without one, an id is made from the title."""
    credit: str = ""
    """Its author or licence."""
    apart: bool = False
    """Whether each column gets a roll of its own."""
    deck: bool = False
    """Whether its rows are cards, which are drawn without replacement."""
    listed: bool = True
    """Whether `tables` lists it. If not, only `tables all` does."""
    warnings: Sequence[tuple[int, str]] = ()
    """What was left out or guessed at, as pairs of a line number and a message for the user."""
    passed_over: str = ""
    """The reason for not importing it, if it only looks like a table. The user is told this."""
    remark: str = ""
    """A sentence for the report of the import, such as what an unlisted table is for."""
    has_paragraphs: bool = False
    """Whether its cells keep the blank lines between their paragraphs."""
