"""Who can see a channel, and whom a mention means, as Discord tells it. In doubt, nobody."""

import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

import discord
from cachetools import TTLCache

from oddie import Place, Player
from oddie_adapters.discord import ids
from oddie_adapters.discord.connection import Bot
from oddie_adapters.discord.errors import BRIEFLY, Rejected, calling
from oddie_adapters.discord.events import Mentioned
from oddie_chat import RetryLater, retry

T = TypeVar("T")
ServerChannel = discord.abc.GuildChannel | discord.Thread

_log = logging.getLogger(__name__)

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_MOST_LOOKED_UP = 5
_LATELY_SECONDS = 60


class Members:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._lately: TTLCache[tuple[str, str], bool] = TTLCache(10_000, _LATELY_SECONDS)

    async def is_in(self, player: Player, place: str) -> bool:
        if not ids.is_discord(place):
            return True  # Each network checks its own members.
        if ids.is_user(place):
            return place == player.id
        found = self._lately[player.id, place] = await self._can_see(player, ids.number_of(place))
        return found

    async def was_lately_in(self, player: Player, place: str) -> bool:
        """For what is asked at each keystroke."""
        known = self._lately.get((player.id, place))
        return await self.is_in(player, place) if known is None else known

    async def is_in_chat(self, chat: str, player: Player) -> bool:
        """`chat` is an id that the host has allowed, of a server, a channel or a user."""
        if server := self._bot.get_guild(int(chat)):
            return await _asked(server.fetch_member, ids.number_of(player.id)) is not None
        return self._bot.get_channel(int(chat)) is not None and await self._can_see(
            player, int(chat)
        )

    async def own_rights(self, place: str) -> discord.Permissions:
        if ids.is_user(place):
            return discord.Permissions(view_channel=True)
        channel = await self._channel(ids.number_of(place))
        return rights_in(channel, channel.guild.me) if channel else discord.Permissions.none()

    async def with_names(
        self, text: str, place: Place, known: Mapping[int, Mentioned]
    ) -> tuple[str, dict[str, Player]]:
        """The text with each mention as one word such as `@Ada`, and whom each such word means."""
        people = dict(known)
        server = self._bot.get_guild(ids.server_of(place.id) or 0)
        strangers = [n for n in dict.fromkeys(map(int, _MENTION.findall(text))) if n not in known]
        for user in strangers[:_MOST_LOOKED_UP]:
            if server:
                found: discord.abc.User | None = await _asked(server.fetch_member, user)
            else:
                found = await _asked(self._bot.fetch_user, user)
            if found and not found.bot:
                people[user] = Mentioned(found.display_name, found.name)
        words: dict[int, str] = {}
        names = [each.name for each in people.values()]
        for user, person in people.items():
            is_clear = person.name.isalnum() and names.count(person.name) == 1
            words[user] = f"@{person.name if is_clear else person.username}"
        named = {words[user]: ids.player(user, each.name) for user, each in people.items()}
        return _MENTION.sub(lambda found: words.get(int(found[1]), found[0]), text), named

    async def _can_see(self, player: Player, channel_id: int) -> bool:
        user, channel = ids.number_of(player.id), await self._channel(channel_id)
        if channel is None:
            return False
        member = await _asked(channel.guild.fetch_member, user)
        rights = rights_in(channel, member)
        if (
            isinstance(channel, discord.Thread)
            and channel.is_private()
            and not rights.manage_threads
        ):
            return rights.view_channel and await _asked(channel.fetch_member, user) is not None
        return rights.view_channel

    async def _channel(self, id: int) -> ServerChannel | None:
        """An archived thread is not in the library's cache."""
        found = self._bot.get_channel(id) or await _asked(self._bot.fetch_channel, id)
        return found if isinstance(found, ServerChannel) else None


def rights_in(channel: ServerChannel, member: discord.Member | None) -> discord.Permissions:
    try:
        return channel.permissions_for(member) if member else discord.Permissions.none()
    except discord.ClientException:  # It is a thread whose channel the bot does not know.
        return discord.Permissions.none()


async def _asked(fetch: Callable[[int], Awaitable[T]], id: int) -> T | None:
    async def ask() -> T:
        async with calling():
            return await fetch(id)

    try:
        return await retry(BRIEFLY, ask)
    except (Rejected, RetryLater) as error:
        _log.debug("Discord would not say who or what %s is: %s", id, error)
        return None
