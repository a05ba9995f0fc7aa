"""Puts the bot together, and runs it."""

import asyncio
import logging
from contextlib import AsyncExitStack

from oddie import Host
from oddie_adapters.discord import NETWORK
from oddie_adapters.discord.completions import Completions
from oddie_adapters.discord.connection import Bot, connected
from oddie_adapters.discord.dispatcher import Dispatcher
from oddie_adapters.discord.downloads import Downloads, downloading
from oddie_adapters.discord.editing import DiscordEditor
from oddie_adapters.discord.exchanges import Exchanges
from oddie_adapters.discord.intake import Intake
from oddie_adapters.discord.members import Members
from oddie_adapters.discord.sending import DiscordSender
from oddie_adapters.discord.servers import Servers
from oddie_adapters.discord.settings import Settings
from oddie_adapters.discord.slash_commands import SlashCommands
from oddie_chat import AllowList, ChatRuntime, run_until

_log = logging.getLogger(__name__)


async def serve(host: Host, settings: Settings, stop: asyncio.Event) -> None:
    """Serves until `stop` is set and the queued work is done. A `Refusal` says why it cannot."""
    async with connected(settings) as bot, downloading(settings) as downloads:
        if await run_until(stop, bot.log_in()):
            await _serve(bot, downloads, host, settings, stop)


async def _serve(
    bot: Bot, downloads: Downloads, host: Host, settings: Settings, stop: asyncio.Event
) -> None:
    runtime = ChatRuntime(host, NETWORK, settings)
    commands = await runtime.run_blocking(SlashCommands, host.engine)
    exchanges, members = Exchanges(), Members(bot)
    allow_list = AllowList(settings.allowed_chats, members.is_in_chat)
    sender = DiscordSender(bot, runtime, exchanges, commands, pacing=settings.pacing)
    editor = DiscordEditor(bot, sender, exchanges, members)
    dispatcher = Dispatcher(runtime, settings, sender, exchanges, members, allow_list, downloads)
    intake = Intake(bot, runtime, dispatcher, commands, Completions(runtime, members, allow_list))
    servers = Servers(bot, runtime, allow_list)

    async def on_connect() -> None:
        _log.info("%s is listening. Stop it with Ctrl-C.", bot.user and bot.user.name)
        if not bot.guilds:
            _log.info("It is in no server yet. To add it to one, open %s", bot.invitation)
        await intake.on_connect()

    bot.listen(
        on_connect=on_connect,
        on_interaction=intake.on_interaction,
        on_message=intake.on_message,
        on_raw_message_edit=intake.on_raw_message_edit,
        on_guild_join=servers.on_guild_join,
        on_raw_member_remove=servers.on_raw_member_remove,
    )

    async def take_events(opened: AsyncExitStack) -> None:
        await opened.enter_async_context(intake.open())
        await commands.register(bot)
        await bot.stay_connected()

    async with runtime.running(sender, editor), AsyncExitStack() as opened:
        await run_until(stop, take_events(opened))
