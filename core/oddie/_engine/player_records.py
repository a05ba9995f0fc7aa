"""What plugins keep about each player, across games."""

from typing import TypeVar

from msgspec import json

from oddie import limits
from oddie._declarations.saved import Saved
from oddie._engine.registry import Registry
from oddie._errors import PluginError
from oddie._saves.archive import Archive
from oddie._saves.game import Stored
from oddie._saves.states import States

S = TypeVar("S")


class PlayerRecords:
    def __init__(self, archive: Archive, registry: Registry) -> None:
        self._archive = archive
        self._registry = registry
        self._open: dict[str, tuple[dict[str, Stored], States]] = {}

    def get(self, account: str, saved: Saved[S]) -> S:
        holder = self._archive.accounts_of(account)[0]
        if holder not in self._open:
            stored = self._archive.player_records(holder)
            self._open[holder] = stored, States(stored, self._registry.claim_of)
        return self._open[holder][1].get(saved)

    def store_changes(self) -> bool:
        """Gives whether any has changed."""
        changed = False
        for holder, (stored, states) in self._open.items():
            before = json.encode(stored)
            states.store_changes()
            if any(len(each.state) > limits.PLAYER_RECORD_BYTES for each in stored.values()):
                most = limits.PLAYER_RECORD_BYTES
                raise PluginError(
                    f"a player's record can hold {most:,} bytes at most", fix="Keep less in it."
                )
            if json.encode(stored) != before:
                self._archive.save_player_records(holder, stored)
                changed = True
        return changed
