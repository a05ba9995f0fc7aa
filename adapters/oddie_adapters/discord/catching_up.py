"""Reads the commands that were typed while the bot was away, where people have lately typed any."""

import logging
import time
from collections.abc import AsyncIterator, Iterable

import discord
from cachetools import TTLCache

from oddie.ports import Put
from oddie_adapters.discord import NETWORK, ids, reading
from oddie_adapters.discord.connection import Bot
from oddie_adapters.discord.errors import Rejected, calling
from oddie_adapters.discord.events import ChatMessage
from oddie_chat import ChatRuntime, RetryLater

_log = logging.getLogger(__name__)

CATCH_UP_HOURS = 24
CATCH_UP_MESSAGES = 200
"""In one channel."""

_SECONDS = CATCH_UP_HOURS * 60 * 60
_SHELF = f"{NETWORK}/last-typed"


class CatchUp:
    def __init__(self, bot: Bot, runtime: ChatRuntime) -> None:
        self._bot = bot
        self._runtime = runtime
        self._last: TTLCache[str, str] = TTLCache(10_000, _SECONDS)
        """For each place, the last message that was taken from it."""

    async def load(self) -> None:
        records = await self._runtime.run_blocking(self._runtime.host.store.scan, _SHELF)
        self._last.update({record.name: record.value.decode() for record in records})

    def note(self, messages: Iterable[ChatMessage]) -> list[Put]:
        """Gives the writes that keep it."""
        new = {x.place.id: ids.sent_message(x.channel, x.id) for x in messages if not x.corrects}
        self._last.update(new)
        expires = time.time() + _SECONDS
        return [Put(_SHELF, place, last.encode(), None, expires) for place, last in new.items()]

    async def missed(self) -> AsyncIterator[ChatMessage]:
        """Not talk, which may date from before its channel asked for it to be journaled."""
        for place, last in list(self._last.items()):
            for message in await self._after(last):
                event = reading.chat_message(message, ids.server_of(place), self._bot.id)
                if event and event.form != "overheard" and time.time() - event.at < _SECONDS:
                    yield event

    async def _after(self, last: str) -> list[discord.Message]:
        id, message = ids.channel_and_message(last)
        channel = self._bot.get_partial_messageable(id)
        try:
            async with calling():
                history = channel.history(limit=CATCH_UP_MESSAGES, after=discord.Object(message))
                return [each async for each in history]
        except (Rejected, RetryLater) as error:
            _log.info("What was typed in channel %s meanwhile could not be read: %s", id, error)
            return []
