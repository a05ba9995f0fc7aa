"""What the bot does when it joins a server, and when a player leaves one."""

import time
from functools import partial

import discord

from oddie import Place, Player, Request
from oddie_adapters.discord import ids
from oddie_adapters.discord.members import rights_in
from oddie_adapters.discord.slash_commands import ANY_LINE
from oddie_chat import AllowList, ChatRuntime, greet

_ADVICE = f"Each channel and thread has its own game, and /{ANY_LINE} takes any command."


class Servers:
    def __init__(self, bot: discord.Client, runtime: ChatRuntime, allow_list: AllowList) -> None:
        self._bot = bot
        self._runtime = runtime
        self._allow_list = allow_list

    async def on_guild_join(self, server: discord.Guild) -> None:
        channels = filter(None, (server.system_channel, *server.text_channels))
        channel = next((x for x in channels if rights_in(x, server.me).send_messages), None)
        if channel is None:
            return
        anyone, place = ids.player(0), ids.place(server.id, channel.id, 0)
        if not await self._allow_list.refusal(anyone, place, channel.id, server.id):
            delivery = f"joined:{server.id}:{server.me.joined_at}"
            request = Request(anyone, place, "", delivery=delivery)
            self._runtime.enqueue(place.id, partial(greet, self._runtime, request, "/", _ADVICE))

    async def on_raw_member_remove(self, gone: discord.RawMemberRemoveEvent) -> None:
        """Discord tells of this only to a bot with the Server Members intent."""
        server = self._bot.get_guild(gone.guild_id)
        if server and not gone.user.bot:
            player = ids.player(gone.user.id, gone.user.display_name)
            places = [ids.place(server.id, x.id, 0) for x in (*server.channels, *server.threads)]
            self._runtime.enqueue(f"leaving:{server.id}", partial(self._leave, player, places))

    async def _leave(self, player: Player, places: list[Place]) -> None:
        for place in places:
            glance = await self._runtime.run_blocking(
                self._runtime.host.engine.glance, player, place
            )
            if glance.game:
                delivery = f"left:{place.id}:{player.id}:{time.time():.0f}"
                await self._runtime.member_left(player, place, delivery)
