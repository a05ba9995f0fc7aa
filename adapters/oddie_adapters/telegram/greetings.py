"""What the bot says when it is added to a group, and to Telegram's own /start."""

import asyncio
from functools import partial

from cachetools import LRUCache

from oddie import Place, Player, Request
from oddie_adapters.telegram.buttons import LINK_PAYLOAD, OPEN_PRIVATE_CHAT
from oddie_adapters.telegram.chats import Chats
from oddie_adapters.telegram.events import BotAdded, ChatMessage
from oddie_chat import ChatRuntime, greet

_REPEAT_SECONDS = 10
_UPGRADE_WAIT_SECONDS = 3
_CHATS_CACHED = 10_000
_IN_GROUPS = (
    "Reply to me to speak in character. Secrets come by private chat, so open one now: t.me/{bot}"
)
_CHAT_IS_OPEN = "This chat is open. Whatever is for your eyes only comes here."


class Greetings:
    def __init__(self, runtime: ChatRuntime, chats: Chats, bot: str) -> None:
        self._bot = bot
        self._runtime = runtime
        self._chats = chats
        self._last_added: LRUCache[int, BotAdded] = LRUCache(_CHATS_CACHED)

    async def on_added(self, added: BotAdded, place: Place) -> None:
        if added.supergroup:
            # In a queue of its own, so that the news which it waits for is not behind it.
            wait = partial(self._greet_unless_upgraded, added, place)
            self._runtime.enqueue(f"greeting:{added.chat}", wait)
        else:
            await self._greet(added, place)

    async def _greet_unless_upgraded(self, added: BotAdded, place: Place) -> None:
        """An upgrade looks like being added to a supergroup, and may be explained only later."""
        await asyncio.sleep(_UPGRADE_WAIT_SECONDS)
        if not await self._runtime.run_blocking(self._chats.take_upgrade, added.chat):
            await self._greet(added, place)

    async def _greet(self, added: BotAdded, place: Place) -> None:
        """Greets a group once, though Telegram may tell of the same event in two ways."""
        last = self._last_added.pop(added.chat, None)
        if last and last.told_by != added.told_by and added.at - last.at < _REPEAT_SECONDS:
            return
        self._last_added[added.chat] = added
        await self._welcome(added.player, place, added.delivery)

    async def answer_start(self, message: ChatMessage, place: Place) -> bool:
        """Answers /start, unless this chat's game has a use for the word. Tells whether it did."""
        word, _, payload = message.text.lower().partition(" ")
        if not (message.command and word == "start"):
            return False
        delivery = message.corrects or message.delivery
        if payload == LINK_PAYLOAD and place.private:
            await self._runtime.post(place.id, _CHAT_IS_OPEN, delivery=delivery)
            return True
        engine = self._runtime.host.engine
        glance = await self._runtime.run_blocking(engine.glance, message.player, place)
        if word in glance.commands:
            return False
        await self._welcome(message.player, place, delivery)
        return True

    async def _welcome(self, player: Player, place: Place, delivery: str) -> None:
        request = Request(player, place, "", delivery=delivery)
        if place.private:
            await greet(self._runtime, request, "/")
        else:
            advice = _IN_GROUPS.format(bot=self._bot)
            await greet(self._runtime, request, "/", advice, next=[OPEN_PRIVATE_CHAT])
