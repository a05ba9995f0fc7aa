"""The sync loop. Its token is saved in one commit with the news that came before it."""

import asyncio
import logging
from functools import partial
from http import HTTPStatus

from msgspec import json

from oddie.ports import Put, Store
from oddie_adapters.matrix import NETWORK
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.doorway import Doorway
from oddie_adapters.matrix.events import Sync
from oddie_adapters.matrix.homeserver import Rejected, Unavailable, patiently
from oddie_adapters.matrix.news import news_in
from oddie_adapters.matrix.rooms import ours
from oddie_chat.desk import Desk
from oddie_chat.inbox import Inbox
from oddie_chat.pacing import delays

_log = logging.getLogger(__name__)

_SHELF = f"{NETWORK}/sync-tokens"
_LONGEST_DELAY_SECONDS = 10


class Syncing:
    def __init__(
        self, client: Client, store: Store, desk: Desk, directs: DirectRooms, doorway: Doorway
    ) -> None:
        self._client = client
        self._store = store
        self._desk = desk
        self._directs = directs
        self._doorway = doorway
        self._since = ""
        self._upkeep: asyncio.Task[bool] | None = None

    async def resume(self) -> Sync:
        """The first sync, which gives the state of every room."""
        saved = await self._desk.off_loop(self._store.get, _SHELF, self._client.user)
        self._since = saved.value.decode() if saved else ""
        try:
            return await self._client.sync(self._since, first=True)
        except Rejected as error:
            if not (self._since and error.status == HTTPStatus.BAD_REQUEST):
                raise
        _log.warning("The homeserver no longer knows where Oddie left off, so it starts from now.")
        self._since = ""
        return await self._client.sync("", first=True)

    def tend_rooms(self, sync: Sync) -> None:
        for id, joined in sync.rooms.join.items():
            events = joined.state.events + joined.timeline.events
            if any(event.state_key is not None for event in events):
                self._doorway.tend(self._client.rooms[id])

    async def run(self, sync: Sync, inbox: Inbox) -> None:
        """Goes on from the first sync, whose rooms have been tended."""
        while True:
            news = [json.encode(each) for each in news_in(sync, self._since, self._client.user)]
            if news or not self._since:  # A sync without news can be had again at no cost.
                await inbox.take(news, Put(_SHELF, self._client.user, sync.next_batch.encode()))
            self._since = sync.next_batch
            self._tend_devices(sync)
            sync = await self._next()
            self.tend_rooms(sync)

    def _tend_devices(self, sync: Sync) -> None:
        device, desk = self._client.device, self._desk
        if device.needs_upkeep and (self._upkeep is None or self._upkeep.done()):
            self._upkeep = desk.queue("device", self._keep_up)
        for user in sync.device_lists.changed:
            if user in self._directs:  # Their secrets may have been waiting for a device.
                desk.queue(user, partial(desk.ring, ours(user)))

    async def _keep_up(self) -> None:
        try:
            await patiently(self._client.device.upkeep)
        except Rejected as error:
            _log.warning("The homeserver would not take the device's keys: %s", error)

    async def _next(self) -> Sync:
        waits, lost = delays(_LONGEST_DELAY_SECONDS), False
        while True:
            try:
                sync = await self._client.sync(self._since, wait=not lost)
            except (Unavailable, Rejected) as error:
                if not lost:
                    _log.warning("Waiting for the homeserver: %s.", error)
                lost = True
                await asyncio.sleep(getattr(error, "wait", None) or next(waits))
            else:
                if lost:
                    _log.info("The homeserver is back.")
                return sync
