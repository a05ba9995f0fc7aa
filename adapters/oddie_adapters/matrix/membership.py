"""Joins and leaves rooms: on an invitation, after an upgrade, and when a room is empty."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.errors import Rejected, Unavailable, retry_while_logged_in
from oddie_adapters.matrix.events import TOMBSTONE, Json, text_at
from oddie_adapters.matrix.homeserver import path
from oddie_adapters.matrix.ids import engine_id, server_of
from oddie_adapters.matrix.inbox_items import Invitation
from oddie_adapters.matrix.place_ids import PlaceIds
from oddie_adapters.matrix.rooms import Room
from oddie_adapters.matrix.settings import Settings
from oddie_chat import ChatRuntime

_log = logging.getLogger(__name__)

_RETRIES = 12
"""About three minutes' worth. The fault may be another server's, and may never end."""


class RoomMembership:
    def __init__(
        self,
        client: Client,
        runtime: ChatRuntime,
        direct_rooms: DirectRooms,
        places: PlaceIds,
        settings: Settings,
    ) -> None:
        self._client = client
        self._runtime = runtime
        self._direct_rooms = direct_rooms
        self._places = places
        self._settings = settings
        self._inviter_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def answer_invitation(self, invitation: Invitation) -> None:
        async with self._join_lock_of(invitation.inviter):
            await self._answer(invitation)

    def _join_lock_of(self, inviter: str) -> asyncio.Lock:
        """Each user gets one join at a time: they can be slow, and the homeserver rations them."""
        return self._inviter_locks.setdefault(inviter, asyncio.Lock())

    async def _answer(self, invitation: Invitation) -> None:
        room, inviter = invitation.room, invitation.inviter
        if not self._settings.allows_inviter(inviter):
            _log.info("The bot declined an invitation from %r, who is not an inviter.", inviter)
            await self._leave(room, "This Oddie is private. Ask its host.")
            return
        if invitation.direct:
            await self._direct_rooms.add(inviter, room)
        try:
            await retry_while_logged_in(partial(self._client.server.join, room), _RETRIES)
        except (Rejected, Unavailable) as error:
            _log.warning("The room %r could not be joined: %s", room, error)

    def reconcile(self, room: Room) -> None:
        """Queues whatever a room's state calls for, such as leaving it. Twice is harmless."""
        self._runtime.enqueue(room.id, partial(self._reconcile, room))

    async def _reconcile(self, room: Room) -> None:
        others = room.others_than(self._client.user)
        if others or room.anyone_left:
            self._direct_rooms.mark_synced(room.id)
        if room.predecessor:
            await self._follow_upgrade(room)
        if room.anyone_left and not others:
            await self._leave(room.id, "Nobody is left.")
        elif room.tombstone and await self._is_superseded(room):
            await self._leave(room.id, "The games have moved to the new room.")
        elif room.tombstone:
            await self._join_successor(room.id, room.successor, room.tombstone.sender)
        elif len(others) == 1 and self._direct_rooms.is_private(room, others[0]):
            await self._runtime.requeue(engine_id(others[0]))

    async def _follow_upgrade(self, new: Room) -> None:
        """Each room must name the other, or anyone could claim a room's games."""
        old = new.predecessor
        if await self._places.place_of(new.id) != engine_id(new.id):
            return
        with suppress(Rejected):  # The bot was never in the old room.
            tombstone = await retry_while_logged_in(partial(self._client.state, old, TOMBSTONE))
            if text_at(tombstone, "replacement_room") == new.id:
                await self._places.record_upgrade(old, new.id)
                if old_room := self._client.rooms.get(old):
                    self.reconcile(old_room)

    async def _is_superseded(self, room: Room) -> bool:
        place = await self._places.place_of(room.id)
        return await self._places.room_of(place) != room.id

    async def _join_successor(self, old: str, new: str, upgrader: str) -> None:
        if successor := self._client.rooms.get(new):
            if successor.predecessor == old:
                await self._follow_upgrade(successor)
        elif new and self._settings.allows_inviter(upgrader):
            # If the new room is private, this fails and the bot waits to be invited.
            async with self._join_lock_of(upgrader):
                await self._try_post(path("join", new), {}, via=server_of(upgrader))

    async def _leave(self, room: str, reason: str) -> None:
        await self._try_post(path("rooms", room, "leave"), {"reason": reason})

    async def _try_post(self, endpoint: str, body: Json, **query: str) -> None:
        """nio's `join` cannot name a server to join through, nor its `room_leave` give a reason."""
        with suppress(Rejected, Unavailable):
            post = partial(self._client.server.request, "POST", endpoint, body, **query)
            await retry_while_logged_in(post, _RETRIES)
