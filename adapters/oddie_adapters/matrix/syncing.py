"""The sync loop. Its token is saved in one commit with the news that came before it."""

import asyncio
import logging
from functools import partial
from http import HTTPStatus
from itertools import chain, repeat

from msgspec import json

from oddie.ports import Put, Store
from oddie_adapters.matrix import NETWORK
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.doorway import Doorway
from oddie_adapters.matrix.events import Sync
from oddie_adapters.matrix.homeserver import Rejected, Unavailable, retry_while_logged_in
from oddie_adapters.matrix.news import news_in
from oddie_adapters.matrix.rooms import ours
from oddie_chat import ChatRuntime, Inbox, RetryPolicy, retry

_log = logging.getLogger(__name__)

_SHELF = f"{NETWORK}/sync-tokens"
_SYNCING = RetryPolicy(
    on=(Unavailable, Rejected),
    max_backoff_seconds=10,
    warning="Waiting for the homeserver: {error}.",
    recovery="The homeserver is back.",
)


class Syncing:
    def __init__(
        self,
        client: Client,
        store: Store,
        runtime: ChatRuntime,
        directs: DirectRooms,
        doorway: Doorway,
    ) -> None:
        self._client = client
        self._store = store
        self._runtime = runtime
        self._directs = directs
        self._doorway = doorway
        self._since = ""
        self._upkeep: asyncio.Task[bool] | None = None

    async def resume(self) -> Sync:
        """The first sync, which gives the state of every room."""
        saved = await self._runtime.run_blocking(self._store.get, _SHELF, self._client.user)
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
                await inbox.add(news, Put(_SHELF, self._client.user, sync.next_batch.encode()))
            self._since = sync.next_batch
            self._tend_devices(sync)
            sync = await self._next()
            self.tend_rooms(sync)

    def _tend_devices(self, sync: Sync) -> None:
        device, runtime = self._client.device, self._runtime
        if device.needs_upkeep and (self._upkeep is None or self._upkeep.done()):
            self._upkeep = runtime.enqueue("device", self._keep_up)
        for user in sync.device_lists.changed:
            if user in self._directs:  # Their secrets may have been waiting for a device.
                runtime.enqueue(user, partial(runtime.requeue, ours(user)))

    async def _keep_up(self) -> None:
        try:
            await retry_while_logged_in(self._client.device.upkeep)
        except Rejected as error:
            _log.warning("The homeserver would not take the device's keys: %s", error)

    async def _next(self) -> Sync:
        # Only the first try is a long poll, so that the end of an outage is seen at once.
        waits = chain([True], repeat(False))
        return await retry(_SYNCING, lambda: self._client.sync(self._since, wait=next(waits)))
