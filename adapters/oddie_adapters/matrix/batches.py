"""Works through a room's events in order, with any that the sync left out."""

import asyncio
import logging
import time
from functools import partial

from oddie import StoreError
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.dispatcher import Dispatcher
from oddie_adapters.matrix.errors import Rejected
from oddie_adapters.matrix.events import Event
from oddie_adapters.matrix.inbox_items import EventBatch, is_relevant
from oddie_adapters.matrix.late_keys import LateKeys
from oddie_adapters.matrix.settings import Settings
from oddie_chat import ChatRuntime

_log = logging.getLogger(__name__)


class BatchProcessor:
    def __init__(
        self, client: Client, runtime: ChatRuntime, dispatcher: Dispatcher, settings: Settings
    ) -> None:
        self._client = client
        self._runtime = runtime
        self._dispatcher = dispatcher
        self._settings = settings
        self._late_keys = LateKeys(client.device, settings.key_wait)

    def start(self, batch: EventBatch) -> asyncio.Task[bool]:
        """The task ends once the whole batch is dealt with, which a late key can delay."""
        encrypted: list[Event] = []
        first_pass = self._runtime.enqueue(batch.room, partial(self._process, batch, encrypted))
        return asyncio.create_task(self._finish(batch.room, first_pass, encrypted))

    def stop_waiting(self) -> None:
        """Leaves the batches that wait for a key in the inbox, for the next start."""
        self._late_keys.stop()

    async def _process(self, batch: EventBatch, encrypted: list[Event]) -> None:
        events = await self._recent_events(batch)
        async for event, clear in self._client.device.decrypt_each(batch.room, events):
            if clear:
                await self._dispatch(batch.room, clear)
            else:
                encrypted.append(event)

    async def _recent_events(self, batch: EventBatch) -> list[Event]:
        """The events since the bot last joined the room, unless they are too old."""
        events, bot = batch.events, self._client.user
        oldest = self._settings.catch_up_from(time.time())
        if gap := batch.gap:
            try:
                missed = await self._client.backfill(batch.room, gap.before, gap.since, oldest)
                events = [event for event in missed if is_relevant(event, bot)] + events
            except Rejected as error:
                _log.warning("The messages missed in %s cannot be read: %s", batch.room, error)
        joins = (index for index, event in enumerate(events) if event.is_join_of(bot))
        return [event for event in events[max(joins, default=0) :] if event.sent >= oldest]

    async def _finish(
        self, room: str, first_pass: asyncio.Task[bool], encrypted: list[Event]
    ) -> bool:
        """Waits for late keys outside the room's queue, so that its other players can go on."""
        done = await first_pass
        if done and encrypted:
            async for event in self._late_keys.decrypt(room, encrypted):
                done &= await self._runtime.enqueue(room, partial(self._dispatch, room, event))
            if self._late_keys.stopped:
                return False
            for event in {event.sender: event for event in encrypted}.values():
                done &= await self._runtime.enqueue(
                    room, partial(self._report_undecryptable, room, event)
                )
        return done

    async def _dispatch(self, id: str, event: Event) -> None:
        try:
            if room := self._client.rooms.get(id):
                await self._dispatcher.dispatch(room, event)
        except StoreError:
            raise
        except Exception:  # The rest of the batch must still run.
            _log.exception("A message in %s could not be handled.", id)

    async def _report_undecryptable(self, id: str, event: Event) -> None:
        if room := self._client.rooms.get(id):
            await self._dispatcher.report_undecryptable(room, event)
