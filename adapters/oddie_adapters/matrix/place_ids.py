"""Which place a room is. An upgraded room keeps the id of the first room in its line."""

from oddie_adapters.matrix import NETWORK
from oddie_adapters.matrix.ids import engine_id, matrix_id
from oddie_chat import ChatRuntime, MovedChats


class PlaceIds:
    """Caches the store's records. Only this process can use the device, so they stay true."""

    def __init__(self, runtime: ChatRuntime) -> None:
        self._moves = MovedChats(runtime.host.store, NETWORK)
        self._runtime = runtime
        self._places: dict[str, str] = {}
        self._rooms: dict[str, str] = {}

    async def place_of(self, room: str) -> str:
        if room not in self._places:
            original = await self._runtime.run_blocking(self._moves.original_id, room)
            self._places.setdefault(room, engine_id(original))
        return self._places[room]

    async def room_of(self, place: str) -> str:
        cached = self._rooms.get(place)
        return cached or await self._runtime.run_blocking(self.room_of_blocking, place)

    def room_of_blocking(self, place: str) -> str:
        """For the engine's threads, which would deadlock if each waited for another thread."""
        if place not in self._rooms:
            self._rooms.setdefault(place, self._moves.current_id(matrix_id(place)))
        return self._rooms[place]

    async def record_upgrade(self, old: str, new: str) -> None:
        place = await self.place_of(old)
        await self._runtime.run_blocking(self._moves.record, old, new)
        self._places[new], self._rooms[place] = place, new
