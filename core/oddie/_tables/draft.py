"""A table as an importer finds it, before the core has read its ranges or checked it."""

from collections.abc import Sequence

from msgspec import Struct


class DraftRow(Struct, frozen=True):
    """`roll` is the range as written, such as `97-00`. If no row has one, all are equally likely.

    A cell may hold `[[2d6]]`, or `[[KEY]]` for a roll on the table with that key or id.
    """

    cells: Sequence[str]
    roll: str = ""
    line: int = 0


class Draft(Struct, frozen=True, kw_only=True):
    """Only `rows` is needed. Lines count from 1."""

    rows: Sequence[DraftRow] = ()
    title: str = ""
    """Without one, the file's name serves."""
    line: int = 0
    die: str = ""
    """As the file states it. Without one, the ranges tell."""
    columns: Sequence[str] = ()
    within: Sequence[str] = ()
    """The headings above it, outermost first, which tell apart tables of one title."""
    keys: Sequence[str] = ()
    """The names by which this format's cells refer to it."""
    id: str = ""
    """The id that it asks for, if not one made of its title."""
    credit: str = ""
    apart: bool = False
    deck: bool = False
    listed: bool = True
    warnings: Sequence[tuple[int, str]] = ()
    """Lines that were left out or guessed at, each with what the user should know."""
    passed_over: str = ""
    """Why this only looks like a table. It is reported, and not imported."""
