"""Finding tables, and reading them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from oddie import limits
from oddie._commands.library.table_names import TableName
from oddie._declarations.arguments import Number, Text
from oddie._declarations.command import command, privileged
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_view import visible_tables
from oddie._errors import Refusal
from oddie._language.matching import some_of
from oddie._language.words import quote
from oddie._messages.advice import advice
from oddie._messages.blocks import Aside, Grid, Heading, Styled
from oddie._messages.wording import clipped, counted
from oddie._saves.library import Listing
from oddie._tables.budget import OverBudget
from oddie._tables.ranges import range_written
from oddie._tables.slugs import slug
from oddie._tables.table import Row, Table

T = TypeVar("T")

GROUP = "Tables"

_TABLES_ON_A_PAGE = 40
_ROWS_ON_A_PAGE = 100
_FLAWS_SHOWN = 20
_REFERENCES_CHECKED = 2_000
_WORDS_SEARCHED = 12
_PAGE = Number("page", default=1, option=True)


@privileged()
@command(
    "List this game's tables, or “mine”, or “all”; or search by name or by file.",
    Text("search", optional=True, verbatim=True),
    _PAGE,
    examples=["tables", "tables names", "tables mine"],
    reads=True,
    group=GROUP,
    prominence=1,
)
def tables(turn: CoreTurn, search: str | None, page: int) -> None:
    every, here = visible_tables(turn).listings(), _brought_in(turn)
    if search is None:
        found = [each for each in every if each.listed and (each.id in here or not each.source)]
    elif slug(search) == "all":
        found = every
    else:
        found = _search(every, slug(search).split("-"))
        if slug(search) == "mine":
            own, named = turn.work.tables.speakers.listings, {each.id for each in found}
            found = [e for e in every if e.id in named or (e.listed and own.get(e.id) is e)]
    if found:
        shown, footer = _page(turn, found, page, _TABLES_ON_A_PAGE, f"tables {search or ''}")
        turn.tell(listing_grid(shown), *footer)
        imported_first = sorted(shown, key=lambda listing: not listing.source)
        turn.offer(*(f"table {quote(listing.id)}" for listing in imported_first[:3]))
    elif search:
        turn.tell(Aside(f"No table matches “{clipped(search)}”."))
    if search is None:
        turn.tell(advice(_overview([each for each in every if each.id in here])))
    turn.data["tables"] = listing_data(found)


def _brought_in(turn: CoreTurn) -> set[str]:
    """The imported tables that are open in this game, or that the viewer imported or used in it."""
    tables, seen = turn.work.tables, visible_tables(turn).imported_listings
    private = {id for id, listing in seen.items() if tables.game.id in listing.imported_in}
    return private | set(tables.for_everyone.imported_listings) | (seen.keys() & tables.used_ids())


def _search(listings: Sequence[Listing], words: Sequence[str]) -> list[Listing]:
    files = {source: slug(source) for source in {listing.source for listing in listings}}
    found = [(each, f"{each.id} {slug(each.title)}-{files[each.source]}") for each in listings]
    for word in list(dict.fromkeys(words))[:_WORDS_SEARCHED]:
        found = [pair for pair in found if word in pair[1]]
    return [listing for listing, _ in found]


def _overview(brought_in: Sequence[Listing]) -> str:
    """It counts no private table, so that a group's list is the same for everyone."""
    files = dict.fromkeys(listing.source for listing in brought_in)
    own = f"Yours came from {some_of(files, 'and')}." if files else "Bring your own with `import`."
    return f"{own} `tables mine` lists your whole library, and `tables all` every table."


def listing_grid(listings: Sequence[Listing]) -> Grid:
    cells = [
        (listing.id, listing.title, listing.die, counted(listing.rows, "row"))
        for listing in listings
    ]
    return Grid(cells, ("Table", "Title", "Die", "Size"))


def listing_data(listings: Sequence[Listing]) -> list[dict[str, Any]]:
    return [{"id": c.id, "title": c.title, "die": c.die, "rows": c.rows} for c in listings]


@privileged()
@command(
    "Show a table's rows.",
    TableName(),
    _PAGE,
    examples=["rows action"],
    reads=True,
    group=GROUP,
)
def rows(turn: CoreTurn, table: str, page: int) -> None:
    chosen = turn.table(table)
    shown, footer = _page(turn, chosen.rows, page, _rows_on_a_page(chosen), f"rows {quote(table)}")
    cells = [(range_written(row.low, row.high), *_printed(row)) for row in shown]
    turn.tell(Heading(chosen.title), Grid(cells, (chosen.die, *(chosen.columns or ["Result"]))))
    if found := _first_flaws(turn, chosen):
        turn.tell(Aside([Styled("Flaws: ", "bad"), f"{'; '.join(found)}."]))
    turn.tell(*([Aside(f"Credit: {chosen.credit}")] if chosen.credit else []), *footer)
    turn.offer(f"table {quote(table)}")
    turn.data |= {"table": table, "rows": [list(row) for row in cells]}


def _rows_on_a_page(table: Table) -> int:
    """As many as let every page keep to its limit, and at least one."""
    lengths = [len("".join(row.cells)) for row in table.rows]
    size = _ROWS_ON_A_PAGE
    while size > 1 and any(
        sum(lengths[start : start + size]) > limits.TABLE_PAGE_CHARACTERS
        for start in range(0, len(lengths), size)
    ):
        size //= 2
    return size


def _printed(row: Row) -> Iterator[str]:
    """A row that is longer than a page has each of its cells cut short."""
    from oddie._tables.references import unrolled

    fits = sum(map(len, row.cells)) <= limits.TABLE_PAGE_CHARACTERS
    most = limits.TABLE_PAGE_CHARACTERS // len(row.cells)
    return (unrolled(cell if fits else clipped(cell, most)) for cell in row.cells)


def _first_flaws(turn: CoreTurn, table: Table) -> list[str]:
    """The search ends with the budget, so that the rows are shown whatever they refer to."""
    from oddie._tables.checks import flaws

    tables, found = visible_tables(turn), dict[str, None]()
    every = flaws(table, lambda other: tables.referred_to(other, table.id), _REFERENCES_CHECKED)
    with suppress(OverBudget):
        for flaw in every:
            found[flaw.text] = None
            if len(found) == _FLAWS_SHOWN:
                break
    return list(found)


def _page(
    turn: CoreTurn, items: Sequence[T], page: int, size: int, line: str
) -> tuple[Sequence[T], list[Aside]]:
    """One page of the items, and a line that says which it is."""
    pages = -(-len(items) // size)
    if page > pages:
        raise Refusal(f"That list has only {counted(pages, 'page')}. Ask for an earlier one.")
    if page < pages:
        turn.offer(f"{line.strip()} page={page + 1}")
    footer = [Aside(f"Page {page} of {pages}; {len(items):,} in all.")] if pages > 1 else []
    return items[(page - 1) * size : page * size], footer


COMMANDS = [tables, rows]
