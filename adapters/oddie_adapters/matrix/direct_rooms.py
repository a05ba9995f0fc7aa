"""Each player's direct rooms with the bot, and whether one is safe for a secret."""

from functools import partial

import nio
from msgspec import json

from oddie.ports import Put
from oddie_adapters.matrix import NETWORK
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.errors import Unavailable, retry_while_logged_in
from oddie_adapters.matrix.events import ENCRYPTION, MEGOLM
from oddie_adapters.matrix.ids import engine_id
from oddie_adapters.matrix.rooms import Room
from oddie_chat import ChatRuntime

_SHELF = f"{NETWORK}/direct-rooms"
_CREATE_RETRIES = 3
_NEW_ROOM = {
    "preset": nio.RoomPreset.private_chat,
    "is_direct": True,
    "topic": "Your games' secrets come here, for as long as nobody else is invited.",
    "initial_state": [
        {"type": ENCRYPTION, "state_key": "", "content": {"algorithm": MEGOLM}},
        {"type": "m.room.guest_access", "state_key": "", "content": {"guest_access": "forbidden"}},
    ],
}


class DirectRooms:
    def __init__(self, client: Client, runtime: ChatRuntime) -> None:
        self._client = client
        self._store = runtime.host.store
        self._runtime = runtime
        self._rooms: dict[str, list[str]] = {}
        """For each user, the newest first."""
        self._unsynced: set[str] = set()
        """Rooms that the bot has made, and whose members no sync has reported yet."""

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

    def mark_synced(self, room: str) -> None:
        self._unsynced.discard(room)

    def is_private(self, room: Room, user: str) -> bool:
        """Whether it is an encrypted direct room that holds just this user and the bot."""
        alone = len(room.names) == 2 and user in room.names
        return alone and room.encrypted and room.id in self._rooms.get(user, ())

    async def room_for_secrets(self, user: str, preferred: str) -> Room | None:
        """A private room that the user has joined. The homeserver confirms who is in it."""
        client = self._client
        for room in sorted(self._private_rooms(user), key=lambda room: room.id != preferred):
            if await client.members(room.id) == {user: "join", client.user: "join"}:
                if await client.device.devices_of([user]):
                    return room
                if not client.device.knows_devices_of(user):
                    raise Unavailable("the reader's server does not list their devices")
                break
        return None

    async def invite(self, user: str) -> bool:
        """Makes a room for the user, unless there is one already, and tells whether it did."""
        if self._private_rooms(user) or self._unsynced.intersection(self._rooms.get(user, ())):
            return False
        create = partial(self._client.server.room_create, invite=[user], **_NEW_ROOM)
        id = (await retry_while_logged_in(create, _CREATE_RETRIES)).room_id
        room = self._client.rooms.get(id)
        if room is None or not (user in room.names or room.anyone_left):
            self._unsynced.add(id)
        await self.add(user, id)
        await self._runtime.requeue(engine_id(user))  # They may have joined before that was saved.
        return True

    def _private_rooms(self, user: str) -> list[Room]:
        rooms = filter(None, map(self._client.rooms.get, self._rooms.get(user, ())))
        return [room for room in rooms if self.is_private(room, user)]
