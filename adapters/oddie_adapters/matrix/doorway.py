"""Coming and going: invitations, upgraded rooms and empty ones."""

import logging
from contextlib import suppress
from functools import partial

from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.events import TOMBSTONE, text_at
from oddie_adapters.matrix.homeserver import Rejected, Unavailable, path, retry_while_logged_in
from oddie_adapters.matrix.news import Invitation
from oddie_adapters.matrix.places import Places
from oddie_adapters.matrix.rooms import Room, ours
from oddie_adapters.matrix.settings import Settings, server_of
from oddie_chat import ChatRuntime

_log = logging.getLogger(__name__)

_FAULTS_JOINING = 12
"""About three minutes' worth. The fault may be another server's, and may never end."""


class Doorway:
    def __init__(
        self,
        client: Client,
        runtime: ChatRuntime,
        directs: DirectRooms,
        places: Places,
        settings: Settings,
    ) -> None:
        self._client = client
        self._runtime = runtime
        self._directs = directs
        self._places = places
        self._settings = settings

    async def answer(self, invitation: Invitation) -> None:
        room, inviter = invitation.room, invitation.inviter
        if not self._settings.admits(inviter):
            _log.info("Declined an invitation from %r, who is not among the inviters.", inviter)
            await self._leave(room, "This Oddie is private. Ask its host.")
            return
        if invitation.direct:
            await self._directs.add(inviter, room)
        try:
            await self._join(room, inviter)
        except (Rejected, Unavailable) as error:
            _log.warning("%r could not be joined: %s", room, error)

    def tend(self, room: Room) -> None:
        """Queues whatever a room's state calls for. Doing that twice is harmless."""
        self._runtime.enqueue(room.id, partial(self._tend, room))

    async def _tend(self, room: Room) -> None:
        others = [user for user in room.names if user != self._client.user]
        if others or room.anyone_left:
            self._directs.synced(room.id)
        if room.predecessor:
            await self._follow_upgrade(room)
        if room.anyone_left and not others:
            await self._leave(room.id, "Nobody is left.")
        elif room.tombstone and await self._is_superseded(room):
            await self._leave(room.id, "The games have moved to the new room.")
        elif room.tombstone:
            await self._seek_successor(room.id, room.successor, room.tombstone.sender)
        elif len(others) == 1 and self._directs.is_private(room, others[0]):
            await self._runtime.requeue(ours(others[0]))

    async def _follow_upgrade(self, new: Room) -> None:
        """Each room must name the other, or anyone could claim a room's games."""
        old = new.predecessor
        if await self._places.of(new.id) != ours(new.id):
            return
        with suppress(Rejected):  # The bot was never in the old room.
            tombstone = await retry_while_logged_in(
                partial(self._client.server.state, old, TOMBSTONE)
            )
            if text_at(tombstone, "replacement_room") == new.id:
                await self._places.move(old, new.id)
                if left_behind := self._client.rooms.get(old):
                    self.tend(left_behind)

    async def _is_superseded(self, room: Room) -> bool:
        return await self._places.room(await self._places.of(room.id)) != room.id

    async def _seek_successor(self, old: str, new: str, upgrader: str) -> None:
        if successor := self._client.rooms.get(new):
            if successor.predecessor == old:
                await self._follow_upgrade(successor)
        elif new and self._settings.admits(upgrader):
            with suppress(Rejected, Unavailable):  # A private room has to invite the bot.
                await self._join(new, upgrader)

    async def _join(self, room: str, through: str) -> None:
        post = partial(self._client.server.post, path("join", room), {}, via=server_of(through))
        await retry_while_logged_in(post, _FAULTS_JOINING)

    async def _leave(self, room: str, reason: str) -> None:
        endpoint = path("rooms", room, "leave")
        with suppress(Rejected, Unavailable):
            post = partial(self._client.server.post, endpoint, {"reason": reason})
            await retry_while_logged_in(post, _FAULTS_JOINING)
