"""Puts the bot together, and runs it."""

import asyncio
from collections.abc import Iterable
from contextlib import AsyncExitStack

from msgspec import json
from telegram.error import TelegramError

from oddie import Host, Refusal
from oddie_adapters.telegram import NETWORK
from oddie_adapters.telegram.api import FOREVER, Connection, connected
from oddie_adapters.telegram.chats import Chats
from oddie_adapters.telegram.dispatcher import Dispatcher
from oddie_adapters.telegram.downloads import Downloads
from oddie_adapters.telegram.editing import TelegramEditor
from oddie_adapters.telegram.events import Event
from oddie_adapters.telegram.members import Members
from oddie_adapters.telegram.menus import Menus
from oddie_adapters.telegram.polling import Poller
from oddie_adapters.telegram.sending import TelegramSender
from oddie_adapters.telegram.settings import Settings
from oddie_chat import AllowList, ChatRuntime, Inbox, redacted, retry, run_until

_STORED = json.Decoder(Event)


async def serve(host: Host, settings: Settings, stop: asyncio.Event) -> None:
    """Serves until `stop` is set and the queued work is done. A `Refusal` says why it cannot."""
    try:
        async with connected(settings) as connection:
            if await run_until(stop, retry(FOREVER, connection.bot.initialize)):
                await _serve(connection, host, settings, stop)
    except TelegramError as error:
        raise Refusal(redacted(f"{settings.api_url} refused the bot: {error.message}")) from None


async def _serve(
    connection: Connection, host: Host, settings: Settings, stop: asyncio.Event
) -> None:
    bot, chats = connection.bot, Chats(host)
    runtime = ChatRuntime(host, NETWORK, settings)
    sender = TelegramSender(connection, runtime, chats, pacing=settings.pacing)
    editor = TelegramEditor(connection, runtime, chats, sender)
    menus = Menus(bot, runtime)
    members, downloads = Members(bot), Downloads(connection, settings)
    allow_list = AllowList(settings.allowed_chats, members.is_in_group)
    dispatcher = Dispatcher(bot, runtime, chats, members, allow_list, menus, downloads)
    inbox = Inbox(
        runtime,
        start=lambda item: dispatcher.enqueue(_STORED.decode(item)),
        sender_of=lambda item: _STORED.decode(item).player.id,
        refuse=lambda item, reason: dispatcher.refuse(_STORED.decode(item), reason),
    )

    async def take(events: Iterable[Event]) -> list[asyncio.Task[bool]]:
        return await inbox.add([json.encode(each) for each in await dispatcher.wanted(events)])

    async def take_updates(opened: AsyncExitStack) -> None:
        await opened.enter_async_context(inbox)
        await menus.start()
        if settings.webhook_url:
            from oddie_adapters.telegram.webhook import listen  # Only this needs aiohttp.

            await listen(bot, settings, take)
        else:
            await Poller(bot, take).run()

    async with runtime.running(sender, editor), AsyncExitStack() as opened:
        await run_until(stop, take_updates(opened))
