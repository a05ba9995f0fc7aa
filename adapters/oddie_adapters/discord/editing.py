"""Edits and pins what the bot has sent."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import discord

from oddie import Letter
from oddie_adapters.discord import ids
from oddie_adapters.discord.connection import Bot
from oddie_adapters.discord.errors import Rejected, calling
from oddie_adapters.discord.exchanges import Exchanges
from oddie_adapters.discord.members import Members
from oddie_adapters.discord.sending import DiscordSender
from oddie_chat import SendLimit, Undeliverable


class DiscordEditor:
    def __init__(
        self, bot: Bot, sender: DiscordSender, exchanges: Exchanges, members: Members
    ) -> None:
        self._bot = bot
        self._sender = sender
        self._exchanges = exchanges
        self._members = members

    def limits(self, letter: Letter) -> Sequence[SendLimit]:
        return self._sender.pace

    async def remove_steps(self, address: str, message: str) -> None:
        async with _editing():
            if exchange := self._exchanges.by_ephemeral_message.pop(message, None):
                await exchange.followups.edit_message(self._message(message).id, view=None)
            elif (await self._members.own_rights(address)).view_channel:
                await self._message(message).edit(view=None)

    async def may_pin(self, place: str) -> bool:
        if ids.is_user(place):
            return False
        return (await self._members.own_rights(place)).pin_messages

    async def post_quietly(self, letter: Letter) -> str:
        channel = self._bot.get_partial_messageable(ids.number_of(letter.address))
        async with _editing():
            sent = await channel.send(self._sender.parts(letter)[0].content, silent=True)
        return ids.sent_message(channel.id, sent.id)

    async def pin(self, place: str, message: str) -> None:
        async with _editing():
            await self._message(message).pin()

    async def rewrite(self, message: str, letter: Letter) -> None:
        async with _editing():
            await self._message(message).edit(content=self._sender.parts(letter)[0].content)

    def _message(self, sent: str) -> discord.PartialMessage:
        channel, message = ids.channel_and_message(sent)
        return self._bot.get_partial_messageable(channel).get_partial_message(message)


@asynccontextmanager
async def _editing() -> AsyncIterator[None]:
    try:
        async with calling():
            yield
    except Rejected as error:
        raise Undeliverable(str(error)) from None
