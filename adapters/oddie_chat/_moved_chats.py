"""Chats that have changed their id."""

from oddie.ports import Put, Store


class MovedChats:
    """A chat's place keeps its original id, so that its games follow it to a new one.

    Ids here are the network's own. Each method blocks, so call it with `ChatRuntime.run_blocking`.
    """

    def __init__(self, store: Store, network: str) -> None:
        self._store = store
        self._originals = f"{network}/first-ids"
        self._currents = f"{network}/present-ids"

    def record(self, old: str, new: str) -> None:
        """Saves the fact that the chat `old` is now `new`."""
        original = self.original_id(old)
        self._store.commit(
            [
                Put(self._originals, new, original.encode()),
                Put(self._currents, original, new.encode()),
            ]
        )

    def original_id(self, chat: str) -> str:
        """The id to put in a chat's `Place`."""
        record = self._store.get(self._originals, chat)
        return record.value.decode() if record else chat

    def current_id(self, original: str) -> str:
        """The id to which a place's letters go."""
        record = self._store.get(self._currents, original)
        return record.value.decode() if record else original
