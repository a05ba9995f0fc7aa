"""Sends each letter by the way that only its audience can read.

for the table     the interaction's public response, or else a message in the channel
for one player    ephemeral if it answers them, or else a direct message; if those are closed,
                  it waits, and is ephemeral when they next use the bot
an error, help    ephemeral, or else a direct message, since it may quote what was typed
"""

import logging
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import discord
from cachetools import LRUCache, TTLCache
from msgspec.structs import replace

from oddie import Letter
from oddie_adapters.discord import components, ids
from oddie_adapters.discord.connection import Bot
from oddie_adapters.discord.errors import CALL_SECONDS, FILE_SECONDS, Rejected, calling
from oddie_adapters.discord.exchanges import Exchange, Exchanges
from oddie_adapters.discord.rendering import Part, render
from oddie_adapters.discord.slash_commands import SlashCommands
from oddie_chat import ChatRuntime, RetryLater, SendLimit, Undeliverable, Unreachable

_log = logging.getLogger(__name__)

IN_ALL = SendLimit("all", 45, 1)
"""The library keeps to each channel's limit, but learns of this one, 50, only by breaking it."""
CLOSED_TRIES = 3
CLOSED_MINUTES = 10
"""A channel or a reader that has turned the bot away so often is left alone for this long."""

_UPLOAD_ATTEMPTS = 5
_NONCE_CHARACTERS = 25
_MESSAGES_CLOSED = (40003, 50007, 50278)
_FILE_REFUSED = "Discord would not take the file or picture: {reason}."
_REPLY_REFUSED = "Discord would not take a reply of mine: {reason}."
_MAY_NOT_POST = (
    "Only you can see this, because I may not post here. Ask an admin to let me view this "
    "channel and send messages in it."
)
_HOW_TO_COLLECT = "I cannot send you direct messages, so press this, and only you will see it."


class _Closed(Exception):
    """The bot may not write there."""


class DiscordSender:
    def __init__(
        self,
        bot: Bot,
        runtime: ChatRuntime,
        exchanges: Exchanges,
        commands: SlashCommands,
        *,
        pacing: bool,
    ) -> None:
        self._bot = bot
        self._runtime = runtime
        self._exchanges = exchanges
        self._commands = commands
        self.pace = [IN_ALL] if pacing else []
        self._direct_channels: LRUCache[int, int] = LRUCache(10_000)
        self._refusals: TTLCache[str, int] = TTLCache(100_000, CLOSED_MINUTES * 60)
        self._failed_uploads: LRUCache[str, int] = LRUCache(10_000)

    def parts(self, letter: Letter) -> Sequence[Part]:
        offers = components.offers(letter, self._runtime.host.store)
        return render(letter, self._commands.prefix, offers)

    def limits(self, letter: Letter) -> Sequence[SendLimit]:
        """Answers to interactions do not count against Discord's limit."""
        exchange = self._exchanges.by_delivery.get(letter.answers or "")
        return () if exchange and not exchange.acknowledged.is_set() else self.pace

    def heard_from(self, address: str, channel: int) -> None:
        """Someone has written to the bot there, so it may be open again."""
        if ids.is_user(address):
            self._refusals.pop(address, None)
            self._direct_channels[ids.number_of(address)] = channel

    async def send(self, letter: Letter, part: Part, index: int) -> str | None:
        exchange = self._exchanges.by_delivery.get(letter.answers or "")
        if exchange is None:
            return await self._route(letter, part, index, None)
        await exchange.finished.wait()
        try:
            sent = await self._route(letter, part, index, exchange)
        except (Undeliverable, Unreachable):
            await exchange.letter_gone(letter.address)
            raise
        if part.is_last:
            await exchange.letter_gone(letter.address)
        return sent

    async def on_unreachable(self, letter: Letter) -> None:
        await self._runtime.announce_secret(letter, _HOW_TO_COLLECT, next=[components.COLLECT])

    async def _route(
        self, letter: Letter, part: Part, index: int, exchange: Exchange | None
    ) -> str | None:
        nonce = sha256(f"{letter.address} {letter.id} {index}".encode()).hexdigest()
        if ids.is_user(letter.address):
            return await self._to_reader(letter, part, nonce, exchange)
        if letter.message.passing and (user := ids.user_of(letter.answers)):
            if not letter.message.covered:
                await self._to_speaker(user, replace(part, byline=""), nonce, exchange)
            return None  # It is not in the channel, so it takes no other message's buttons.
        if exchange and index == 0 and (sent := await exchange.answer_publicly(part)):
            return sent
        try:
            reply_to = ids.message_of(letter.answers) if index == 0 else None
            return await self._post(letter.address, part, nonce, reply_to)
        except _Closed:
            if latest := exchange or self._exchanges.by_address.get(letter.address):
                await latest.answer_privately(part.noting(_MAY_NOT_POST))
                return None
            raise Undeliverable("the bot may not post in that channel") from None

    async def _to_speaker(
        self, user: int, part: Part, nonce: str, exchange: Exchange | None
    ) -> None:
        if not (exchange and await exchange.answer_privately(part)):
            try:
                await self._post(ids.player(user).id, replace(part, offers=()), nonce)
            except _Closed:
                raise Undeliverable("its interaction is over") from None

    async def _to_reader(
        self, letter: Letter, part: Part, nonce: str, exchange: Exchange | None
    ) -> str:
        latest = self._exchanges.by_address.get(letter.address)
        looking = latest if latest and latest.collects_secrets else None
        asking = looking if looking and looking.event.kind == "collect" else None
        if sent := await self._ephemeral(letter, part, exchange or asking):
            return sent
        try:
            return await self._post(letter.address, part, nonce)
        except _Closed:
            if sent := await self._ephemeral(letter, part, looking):
                return sent
            raise Unreachable from None

    async def _ephemeral(self, letter: Letter, part: Part, exchange: Exchange | None) -> str | None:
        if exchange is None:
            return None
        part = exchange.without_public_steps(part)
        is_heard = letter.message.whisperer and letter.answers is None
        if is_heard and part.is_last and not exchange.is_direct:
            part = replace(part, offers=[components.REPLY_BUTTON, *part.offers])
        is_elsewhere = letter.address != exchange.event.place.id
        sent = await exchange.answer_privately(part, after_the_table=is_elsewhere)
        if sent and not exchange.is_direct:
            self._exchanges.by_ephemeral_message[sent] = exchange
        return sent

    async def _post(self, address: str, part: Part, nonce: str, reply_to: int | None = None) -> str:
        """Sends a message, or as much of it as Discord will take, or a sentence that says why."""
        if self._refusals.get(address, 0) >= CLOSED_TRIES:
            raise _Closed
        try:
            return await self._create(address, part, nonce, reply_to)
        except RetryLater as fault:
            if not (part.files and self._gives_up(nonce)):
                raise
            reason = str(fault)
        except Rejected as error:
            if error.code in _MESSAGES_CLOSED or (
                error.is_no_access and not (part.files or reply_to)
            ):
                self._refusals[address] = self._refusals.get(address, 0) + 1
                raise _Closed from None
            if reply_to:  # That needs the right to read the channel's history.
                return await self._post(address, part, nonce)
            reason = str(error)
        _log.warning("A message for %s was not taken: %s", address, reason)
        if part.files:
            words = replace(part, files=()).noting(_FILE_REFUSED.format(reason=reason))
            return await self._post(address, words, nonce)
        try:
            notice = Part("").noting(_REPLY_REFUSED.format(reason=reason))
            return await self._create(address, notice, nonce, None)
        except Rejected:
            raise Undeliverable(reason) from None

    def _gives_up(self, nonce: str) -> bool:
        """Counts a failed upload. In an outage the words fail too, so the file is kept."""
        self._failed_uploads[nonce] = self._failed_uploads.get(nonce, 0) + 1
        return self._failed_uploads[nonce] >= _UPLOAD_ATTEMPTS

    async def _create(self, address: str, part: Part, nonce: str, reply_to: int | None) -> str:
        """With its nonce, Discord drops a message that a crash makes the bot send again."""
        fields: dict[str, Any] = part.fields() | {"nonce": nonce[:_NONCE_CHARACTERS]}
        async with calling(FILE_SECONDS if part.files else CALL_SECONDS):
            channel = await self._channel_of(address)
            if reply_to:
                fields["reference"] = discord.MessageReference(
                    message_id=reply_to, channel_id=channel, fail_if_not_exists=False
                )
            sent = await self._bot.get_partial_messageable(channel).send(**fields)
        return ids.sent_message(channel, sent.id)

    async def _channel_of(self, address: str) -> int:
        number = ids.number_of(address)
        if not ids.is_user(address):
            return number
        if number not in self._direct_channels:
            self._direct_channels[number] = (await self._bot.create_dm(discord.Object(number))).id
        return self._direct_channels[number]
