"""Takes events from the gateway, so that none that was accepted is lost in a crash.

Discord never sends an event again to a bot that was killed. So a message is put in the inbox
before it is run, and an interaction before it is deferred. One that is answered at once needs no
such record: had the bot died, Discord would have told its user that nothing happened.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
from cachetools import TTLCache
from msgspec import json

from oddie_adapters.discord import reading
from oddie_adapters.discord.catching_up import CatchUp
from oddie_adapters.discord.completions import Completions
from oddie_adapters.discord.connection import Bot
from oddie_adapters.discord.dispatcher import Dispatcher
from oddie_adapters.discord.errors import Rejected, calling
from oddie_adapters.discord.events import ChatMessage, Event, Invocation
from oddie_adapters.discord.exchanges import TOKEN_SECONDS, Exchange
from oddie_adapters.discord.slash_commands import SlashCommands
from oddie_chat import ChatRuntime, Inbox, RetryLater

DEFER_SECONDS = 1.0
"""How long an interaction waits for its answer before it is deferred."""
_SAVE_SECONDS = 0.5
"""How long its deferral then waits for a store that is slow."""
_MOST_UNACKNOWLEDGED = 20
"""With more, the rest are deferred at once, since so many deferrals take time too."""
_STORED = json.Decoder(Event)


class Intake:
    def __init__(
        self,
        bot: Bot,
        runtime: ChatRuntime,
        dispatcher: Dispatcher,
        commands: SlashCommands,
        completions: Completions,
    ) -> None:
        self._bot = bot
        self._runtime = runtime
        self._dispatcher = dispatcher
        self._commands = commands
        self._completions = completions
        self._catch_up = CatchUp(bot, runtime)
        self._inbox = Inbox(runtime, self._start, _sender_of, self._refuse)
        self._unsaved: list[Event] = []
        self._started: TTLCache[int, asyncio.Task[bool]] = TTLCache(50_000, TOKEN_SECONDS)
        """By interaction id."""
        self._unacknowledged = 0

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """Starts what the last run left. Leaving saves what has come, and finishes the jobs."""
        await self._catch_up.load()
        async with self._inbox:
            try:
                yield
            finally:
                await self._runtime.finish_jobs()

    async def on_connect(self) -> None:
        """A new session, unlike a resumed one, is not told what it has missed."""
        async for message in self._catch_up.missed():
            self._save(message)

    async def on_message(self, message: discord.Message) -> None:
        server = message.guild.id if message.guild else getattr(message.channel, "guild_id", None)
        if event := reading.chat_message(message, server, self._bot.id):
            self._save(event)

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if edit.message.edited_at:  # Otherwise it has only been pinned, or given a preview.
            await self.on_message(edit.message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # A group's direct messages would be taken for the user's own, and be shown secrets.
        if interaction.id in self._started or interaction.context.private_channel:
            return
        if interaction.type is discord.InteractionType.autocomplete:
            await self._completions.answer(interaction)
        elif form := reading.form_for(interaction, self._commands):
            with suppress(Rejected, RetryLater):
                async with calling():
                    await interaction.response.send_modal(form)
        else:
            event, named = reading.invocation(interaction), reading.names_its_command(interaction)
            exchange = Exchange(event, interaction.followup, interaction, names_its_command=named)
            await self._run_in_time(exchange)

    async def _run_in_time(self, exchange: Exchange) -> None:
        event, is_busy = exchange.event, self._unacknowledged >= _MOST_UNACKNOWLEDGED
        self._unacknowledged += 1
        self._started[event.id] = self._dispatcher.enqueue_exchange(exchange)
        try:
            if not await _is_set_within(0 if is_busy else DEFER_SECONDS, exchange.acknowledged):
                await asyncio.wait([self._save(event)], timeout=_SAVE_SECONDS)
                await exchange.defer()
        finally:
            self._unacknowledged -= 1
            exchange.acknowledged.set()

    def _save(self, event: Event) -> asyncio.Task[bool]:
        self._unsaved.append(event)
        return self._runtime.enqueue("inbox", self._save_all)

    async def _save_all(self) -> None:
        """Events are saved in their order of arrival, and all that are waiting in one commit."""
        events, self._unsaved = self._unsaved, []
        if wanted := await self._wanted(events):
            marks = self._catch_up.note(each for each in wanted if isinstance(each, ChatMessage))
            await self._inbox.add([json.encode(each) for each in wanted], *marks)

    async def _wanted(self, events: list[Event]) -> list[Event]:
        """Drops a channel's talk before any of it is stored, unless that channel journals it."""
        talk = [x for x in events if isinstance(x, ChatMessage) and x.form == "overheard"]
        unwanted = {
            p for p in {each.place for each in talk} if not await self._runtime.overhears(p)
        }
        dropped = {each.delivery for each in talk if each.place in unwanted}
        return [each for each in events if each.delivery not in dropped]

    def _start(self, item: bytes) -> asyncio.Task[bool]:
        event = _STORED.decode(item)
        if isinstance(event, ChatMessage):
            return self._dispatcher.enqueue_message(event)
        if event.id not in self._started:
            self._started[event.id] = self._dispatcher.enqueue_exchange(self._restored(event))
        return self._started[event.id]

    def _restored(self, event: Invocation) -> Exchange:
        hook: Any = {"id": self._bot.application_id, "type": 3, "token": event.token}
        exchange = Exchange(event, discord.Webhook.from_state(hook, self._bot._connection), None)
        exchange.acknowledged.set()
        if time.time() - event.at > TOKEN_SECONDS:
            exchange.abandon()
        return exchange

    async def _refuse(self, item: bytes, reason: str) -> None:
        event = _STORED.decode(item)
        if isinstance(event, ChatMessage):  # An interaction has been started already.
            await self._runtime.refuse(event.place, reason, event.delivery, event.at)


def _sender_of(item: bytes) -> str:
    return str(_STORED.decode(item).player.id)


async def _is_set_within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
