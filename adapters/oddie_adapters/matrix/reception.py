"""Takes a room's talk in order, with whatever the sync left out, and waits for late keys."""

import asyncio
import logging
import time
from functools import partial

from oddie import StoreError
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.events import Event
from oddie_adapters.matrix.homeserver import Rejected
from oddie_adapters.matrix.late_keys import LateKeys
from oddie_adapters.matrix.news import Talk, matters
from oddie_adapters.matrix.playing import Playing
from oddie_adapters.matrix.settings import Settings
from oddie_chat import ChatRuntime

_log = logging.getLogger(__name__)


class Reception:
    def __init__(
        self, client: Client, runtime: ChatRuntime, playing: Playing, settings: Settings
    ) -> None:
        self._client = client
        self._runtime = runtime
        self._playing = playing
        self._settings = settings
        self._late_keys = LateKeys(client.device, settings.key_wait)

    def start(self, talk: Talk) -> asyncio.Task[bool]:
        """The task ends once all of the talk is dealt with, which a late key can delay."""
        locked: list[Event] = []
        first = self._runtime.enqueue(talk.room, partial(self._receive, talk, locked))
        return asyncio.create_task(self._finish(talk.room, first, locked))

    def stop_waiting(self) -> None:
        """Leaves what waits for a key in the inbox, for the next start."""
        self._late_keys.stop()

    async def _receive(self, talk: Talk, locked: list[Event]) -> None:
        for event in await self._recent(talk):
            if opened := self._client.device.decrypted(talk.room, event):
                await self._hear(talk.room, opened)
            else:
                locked.append(event)

    async def _recent(self, talk: Talk) -> list[Event]:
        """The events since the bot last came into the room, unless they are too old."""
        events, bot, oldest = talk.events, self._client.user, self._settings.oldest(time.time())
        if gap := talk.gap:
            try:
                missed = await self._client.missed(talk.room, gap.before, gap.since, oldest)
                events = [event for event in missed if matters(event, bot)] + events
            except Rejected as error:
                _log.warning("What was missed in %s cannot be read: %s", talk.room, error)
        arrival = max((n for n, event in enumerate(events) if event.is_arrival_of(bot)), default=0)
        return [event for event in events[arrival:] if event.sent >= oldest]

    async def _finish(self, room: str, first: asyncio.Task[bool], locked: list[Event]) -> bool:
        """Waits outside the room's queue, so that the others there can play on."""
        done = await first
        if done and locked:
            async for events in self._late_keys.unlock(room, locked):
                for event in events:
                    done &= await self._runtime.enqueue(room, partial(self._hear, room, event))
            if self._late_keys.stopped:
                return False
            for event in locked:
                done &= await self._runtime.enqueue(room, partial(self._give_up, room, event))
        return done

    async def _hear(self, id: str, event: Event) -> None:
        try:
            if room := self._client.rooms.get(id):
                await self._playing.hear(room, event)
        except StoreError:
            raise
        except Exception:  # The rest of the batch must still be heard.
            _log.exception("A message in %s could not be handled.", id)

    async def _give_up(self, id: str, event: Event) -> None:
        if room := self._client.rooms.get(id):
            await self._playing.apologise(room, event)
