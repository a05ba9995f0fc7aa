"""Which place a chat is. A group keeps its place when it becomes a supergroup with a new id."""

from oddie import Host, Place
from oddie_adapters.telegram import NETWORK, ids
from oddie_chat import MovedChats


class Chats:
    """Each method blocks."""

    def __init__(self, host: Host) -> None:
        self._engine = host.engine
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
        if self._engine.glance(ids.player(0, ""), ids.place(new)).game is None:
            self._moved.record(str(old), str(new))
