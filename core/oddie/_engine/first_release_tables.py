"""Which of an owner's tables a game of the first release had in the open.

That release showed everyone the owner's whole library, and kept no record of sharing. Its games
keep the tables that they used, and those whose import the table was told of.
"""

from collections.abc import Iterator

from oddie._messages.audience import ONLOOKER
from oddie._messages.blocks import Grid
from oddie._messages.told import heard
from oddie._saves.archive import Archive, decoded
from oddie._saves.game import Game
from oddie._saves.library import Library
from oddie._saves.log import Entry
from oddie._tables.references import reachable

_BATCH = 20
_LOG_BYTES_SEARCHED = 2_000_000
"""A command's cost may not grow with the log. The owner can `share` what this misses."""


def brought_in_openly(archive: Archive, game: Game, owners: Library) -> set[str]:
    used = [mark.name for mark in archive.store.scan(f"tables-used/{game.id}") if not mark.value]
    ids = {*reachable(used, lambda id, _: owners.table(id)), *_imported_openly(archive, game)}
    return {
        id for id, each in owners.listings.items() if not ids.isdisjoint((id, *each.former_ids))
    }


def _imported_openly(archive: Archive, game: Game) -> Iterator[str]:
    after, searched = None, 0
    while searched < _LOG_BYTES_SEARCHED and (
        batch := archive.store.scan(f"log/{game.id}", after=after, limit=_BATCH)
    ):
        after = batch[-1].name
        searched += sum(len(record.value) for record in batch)
        for record in batch:
            if b'"command":"import"' in record.value:
                yield from _ids_listed(decoded(record.value, Entry, "This game's log"))


def _ids_listed(entry: Entry) -> Iterator[str]:
    for block in heard(entry.told, ONLOOKER):
        if isinstance(block, Grid):
            yield from (str(row[0]) for row in block.rows if row)
