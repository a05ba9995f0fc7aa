"""What is known of chats: where each has moved, and its people's usernames. All of it blocks."""

import time

from msgspec import json

from oddie import Engine, Place, Player, place_shelf
from oddie.ports import Put, Store
from oddie_adapters.telegram import NETWORK, ids
from oddie_chat import MovedChats

USERNAMES_KEPT_DAYS = 30


class Chats:
    def __init__(self, engine: Engine, store: Store) -> None:
        self._engine = engine
        self._store = store
        self._moves = MovedChats(store, NETWORK)

    def place(self, chat: int, topic: int | None) -> Place:
        return ids.place(
            chat if ids.is_private(chat) else self._moves.original_id(str(chat)), topic
        )

    def present(self, address: str) -> int:
        """The chat that a place or a player has now."""
        chat, _ = ids.numbers(address)
        return chat if ids.is_private(chat) else int(self._moves.current_id(str(chat)))

    def move(self, old: int, new: int) -> None:
        """If the news comes so late that the new chat has a game, that game is not hidden."""
        if self._engine.glance(ids.player(0, ""), ids.place(new)).game is None:
            self._moves.record(str(old), str(new))

    def remember(self, place: Place, username: str, player: Player) -> None:
        """The Bot API cannot say who has a username, so those who speak are noted."""
        expires = time.time() + USERNAMES_KEPT_DAYS * 24 * 60 * 60
        put = Put(place_shelf(place.id), username.casefold(), json.encode(player), None, expires)
        self._store.commit([put])

    def called(self, place: Place, username: str) -> Player | None:
        record = self._store.get(place_shelf(place.id), username.casefold())
        return json.decode(record.value, type=Player) if record else None
