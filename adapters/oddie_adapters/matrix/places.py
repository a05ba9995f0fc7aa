"""Which place a room is. It keeps the id of the room that it was first upgraded from."""

from oddie.ports import Store
from oddie_adapters.matrix import NETWORK
from oddie_adapters.matrix.rooms import ours, theirs
from oddie_chat import ChatRuntime, MovedChats


class Places:
    """Only this process can use the device, so what it has read of the moves stays true."""

    def __init__(self, store: Store, runtime: ChatRuntime) -> None:
        self._moves = MovedChats(store, NETWORK)
        self._runtime = runtime
        self._places: dict[str, str] = {}
        self._rooms: dict[str, str] = {}

    async def of(self, room: str) -> str:
        if room not in self._places:
            self._places.setdefault(
                room, ours(await self._runtime.run_blocking(self._moves.original_id, room))
            )
        return self._places[room]

    async def room(self, place: str) -> str:
        return self._rooms.get(place) or await self._runtime.run_blocking(self.room_at_once, place)

    def room_at_once(self, place: str) -> str:
        """Blocks. The engine's threads use this: if all waited for another, none would be free."""
        if place not in self._rooms:
            self._rooms.setdefault(place, self._moves.current_id(theirs(place)))
        return self._rooms[place]

    async def move(self, old: str, new: str) -> None:
        place = await self.of(old)
        await self._runtime.run_blocking(self._moves.record, old, new)
        self._places[new], self._rooms[place] = place, new
