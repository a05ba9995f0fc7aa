"""Who has which @username in a group. The Bot API cannot say, so those who speak are recorded."""

import time

from cachetools import LRUCache
from msgspec import json

from oddie import Place, Player
from oddie.ports import Put, place_shelf
from oddie_adapters.telegram.events import ChatMessage
from oddie_chat import ChatRuntime

KEPT_DAYS = 30

_DAY = 24 * 60 * 60
_PLACES_CACHED = 10_000


class Usernames:
    def __init__(self, runtime: ChatRuntime) -> None:
        self._runtime = runtime
        self._store = runtime.host.store
        self._recorded: LRUCache[str, tuple[int, dict[str, Player]]] = LRUCache(_PLACES_CACHED)
        """For each place, a day and those recorded on it, so that each costs one write a day."""

    async def record(self, message: ChatMessage, place: Place) -> None:
        username, player, today = message.username, message.player, int(message.at) // _DAY
        day, recorded = self._recorded.get(place.id, (today, {}))
        if day != today:
            recorded = {}
        if username and not place.private and recorded.get(username) != player:
            expires = time.time() + KEPT_DAYS * _DAY
            put = Put(
                place_shelf(place.id), username.casefold(), json.encode(player), None, expires
            )
            await self._runtime.run_blocking(self._store.commit, [put])
            self._recorded[place.id] = today, recorded | {username: player}

    def forget(self, place: Place) -> None:
        """Says that the place's records have been erased."""
        self._recorded.pop(place.id, None)

    def find(self, message: ChatMessage, place: Place, typed: str) -> Player | None:
        """The player whom a message means by a name. This blocks."""
        name = typed.removeprefix("@").casefold()
        if name in message.named:
            return message.named[name]
        if " " in name:  # No username has a space, and the shelf's other records all do.
            return None
        record = self._store.get(place_shelf(place.id), name)
        return json.decode(record.value, type=Player) if record else None
