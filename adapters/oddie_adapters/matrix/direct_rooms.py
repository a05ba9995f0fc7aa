"""Each player's direct rooms with the bot, and whether one is fit for a secret."""

from msgspec import json

from oddie.ports import Put, Store
from oddie_adapters.matrix import NETWORK
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.events import ENCRYPTION
from oddie_adapters.matrix.homeserver import retry_while_logged_in
from oddie_adapters.matrix.rooms import Room, ours
from oddie_chat import ChatRuntime

_SHELF = f"{NETWORK}/direct-rooms"
_FAULTS_CREATING = 3
_NEW_ROOM = {
    "preset": "private_chat",
    "is_direct": True,
    "topic": "Your games' secrets come here, for as long as nobody else is invited.",
    "initial_state": [
        {"type": ENCRYPTION, "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}},
        {"type": "m.room.guest_access", "state_key": "", "content": {"guest_access": "forbidden"}},
    ],
}


class DirectRooms:
    def __init__(self, client: Client, store: Store, runtime: ChatRuntime) -> None:
        self._client = client
        self._store = store
        self._runtime = runtime
        self._rooms: dict[str, list[str]] = {}
        """For each user, the newest first."""
        self._unsynced: set[str] = set()

    async def load(self) -> None:
        for record in await self._runtime.run_blocking(self._store.scan, _SHELF):
            self._rooms[record.name] = json.decode(record.value, type=list[str])

    def __contains__(self, user: str) -> bool:
        return user in self._rooms

    async def add(self, user: str, room: str) -> None:
        known = self._client.rooms.keys() | self._unsynced
        self._rooms[user] = [room, *(r for r in self._rooms.get(user, []) if r in known - {room})]
        put = Put(_SHELF, user, json.encode(self._rooms[user]))
        await self._runtime.run_blocking(self._store.commit, [put])

    def synced(self, room: str) -> None:
        self._unsynced.discard(room)

    def is_private(self, room: Room, user: str) -> bool:
        """Whether it is an encrypted direct room that holds just this user and the bot."""
        alone = len(room.names) == 2 and user in room.names
        return alone and room.encrypted and room.id in self._rooms.get(user, ())

    async def open_to(self, user: str, preferred: str) -> Room | None:
        """A private room that the user has joined. The server has the last word on who is in it."""
        client = self._client
        for room in sorted(self._private(user), key=lambda room: room.id != preferred):
            if await client.members(room.id) == {user: "join", client.user: "join"}:
                return room if await client.device.can_reach(user) else None
        return None

    async def invite(self, user: str) -> bool:
        """Makes a room for the user, unless there is one already, and tells whether it did."""
        if self._private(user) or self._unsynced.intersection(self._rooms.get(user, ())):
            return False
        server, request = self._client.server, _NEW_ROOM | {"invite": [user]}
        made = await retry_while_logged_in(
            lambda: server.post("/createRoom", request), _FAULTS_CREATING
        )
        room = self._client.rooms.get(made["room_id"])
        if room is None or not (user in room.names or room.anyone_left):
            self._unsynced.add(made["room_id"])
        await self.add(user, made["room_id"])
        await self._runtime.requeue(ours(user))  # They may have joined before that was noted.
        return True

    def _private(self, user: str) -> list[Room]:
        rooms = filter(None, map(self._client.rooms.get, self._rooms.get(user, ())))
        return [room for room in rooms if self.is_private(room, user)]
