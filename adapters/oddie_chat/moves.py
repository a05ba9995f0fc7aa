"""Chats that have changed their id. A chat's place keeps the first, so all its games follow."""

from oddie.ports import Put, Store


class Moves:
    """Ids here are the network's own. Each method blocks, so call it off the loop."""

    def __init__(self, store: Store, network: str) -> None:
        self._store = store
        self._firsts = f"{network}/first-ids"
        self._presents = f"{network}/present-ids"

    def record(self, old: str, new: str) -> None:
        first = self.first(old)
        self._store.commit(
            [Put(self._firsts, new, first.encode()), Put(self._presents, first, new.encode())]
        )

    def first(self, chat: str) -> str:
        """The id to put in a chat's `Place`."""
        record = self._store.get(self._firsts, chat)
        return record.value.decode() if record else chat

    def present(self, first: str) -> str:
        """The id to which a place's letters go."""
        record = self._store.get(self._presents, first)
        return record.value.decode() if record else first
