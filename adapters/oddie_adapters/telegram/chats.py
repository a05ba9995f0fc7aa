"""Which place a chat is. A group keeps its place when it becomes a supergroup with a new id."""

import time

from oddie import Host, Place
from oddie.ports import Drop, Put
from oddie_adapters.telegram import NETWORK, ids
from oddie_chat import MovedChats

_UPGRADES = f"{NETWORK}/upgrades"
_UPGRADE_SECONDS = 60


class Chats:
    """Each method blocks."""

    def __init__(self, host: Host) -> None:
        self._engine = host.engine
        self._store = host.store
        self._moved = MovedChats(host.store, NETWORK)

    def place(self, chat: int, topic: int | None) -> Place:
        original = chat if ids.is_private(chat) else self._moved.original_id(str(chat))
        return ids.place(original, topic)

    def current_chat(self, address: str) -> int:
        """The chat that a place or a player has now."""
        chat = ids.chat_of(address)
        return chat if ids.is_private(chat) else int(self._moved.current_id(str(chat)))

    def move(self, old: int, new: int) -> None:
        """If the update comes so late that the new chat has a game, that game is not hidden."""
        if self._moved.original_id(str(new)) != str(new):
            return  # Telegram tells of a move more than once.
        self._store.commit([Put(_UPGRADES, str(new), b"", None, time.time() + _UPGRADE_SECONDS)])
        if self._engine.glance(ids.player(0, ""), ids.place(new)).game is None:
            self._moved.record(str(old), str(new))

    def take_upgrade(self, chat: int) -> bool:
        """Whether a chat has just been made from a group. It is true only once for each."""
        if self._store.get(_UPGRADES, str(chat)) is None:
            return False
        self._store.commit([Drop(_UPGRADES, str(chat))])
        return True
