"""Imported tables that a game asks for by an importer's key, such as `datasworn:classic/moves`.

It may have the open tables. While only one person has played in it, it may have theirs too.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Protocol

from oddie._saves.library import Listing
from oddie._tables.table import Table


class _AtHand(Protocol):
    @property
    def imported_listings(self) -> Mapping[str, Listing]: ...

    def imported(self, id: str) -> Table | None: ...


class OfficialTables:
    def __init__(self, at_hand: _AtHand) -> None:
        self._at_hand = at_hand
        self._reached: set[str] = set()
        """The ids of those that have been found, and of the tables that they refer to."""

    @cached_property
    def _ids(self) -> dict[str, str]:
        listings = self._at_hand.imported_listings.values()
        return {key: listing.id for listing in listings for key in listing.keys}

    def find(self, key: str) -> Table | None:
        """Some formats' keys are plain words, which a game could guess. Those are never found."""
        return self._reach(self._ids[key]) if ":" in key and key in self._ids else None

    def referred_to(self, id: str, by: str) -> Table | None:
        """An official table means its own fellows, even if the game has a table of the same id."""
        return self._reach(id) if by in self._reached else None

    def _reach(self, id: str) -> Table | None:
        if table := self._at_hand.imported(id):
            self._reached.add(table.id)
        return table
