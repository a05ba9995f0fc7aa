"""Logs in and keeps the gateway open, within Discord's allowance of logins."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from oddie import Refusal
from oddie_adapters.discord.errors import FOREVER, Rejected, calling
from oddie_adapters.discord.settings import Settings
from oddie_chat import RetryLater, aiohttp_route, redacted, retry

_log = logging.getLogger(__name__)

_FREE_LOGINS = 50
"""So many of a day's logins are made at once. The rest are spread over what is left of it."""
_SPARE_LOGINS = 20
"""Never used, since Discord resets the token of a bot that uses its last."""
_LONGEST_RATE_LIMIT_SECONDS = 30
_RIGHTS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
_BAD_TOKEN = (
    "Discord rejected the token. Check ODDIE_DISCORD_TOKEN, or reset the token on the Bot page "
    "of your app in the developer portal."
)
_NO_INTENT = (
    "Discord does not let this bot have the Message Content or Server Members intent. On the Bot "
    "page of your app in the developer portal, turn it off or have it approved, and start again."
)
_CLOSED = {
    4004: _BAD_TOKEN,
    4011: "This bot is in 2,500 servers or more, which is more than Oddie can serve.",
}


class Bot(discord.Client):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._wanted = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
        connector, proxy = aiohttp_route(settings.api_url)
        super().__init__(
            intents=self._wanted,
            connector=connector,
            proxy=proxy,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT_SECONDS,
        )

    @property
    def id(self) -> int:
        return self.user.id if self.user else 0

    @property
    def invitation(self) -> str:
        """The address at which a server's admin adds the bot."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=_RIGHTS)

    def listen(self, **handlers: Callable[..., Awaitable[None]]) -> None:
        """Each is named for its event, as the library names it: `on_message`, and so on."""
        vars(self).update(handlers)

    async def log_in(self) -> None:
        """To ask for an intent that the host has not turned on would close the gateway."""
        await retry(FOREVER, self._log_in)
        flags = self.application_flags
        content = flags.gateway_message_content or flags.gateway_message_content_limited
        members = flags.gateway_guild_members or flags.gateway_guild_members_limited
        self._wanted.message_content, self._wanted.members = content, members
        if not content:
            _log.info("The Message Content intent is off, so channels have no typed !commands.")

    async def stay_connected(self) -> None:
        """Runs until it is cancelled, or raises a `Refusal`."""
        try:
            await retry(FOREVER, self._connect)
        except discord.PrivilegedIntentsRequired:
            raise Refusal(_NO_INTENT) from None
        except discord.ConnectionClosed as closed:
            other = f"Discord closed the connection for good, with code {closed.code}."
            raise Refusal(_CLOSED.get(closed.code, other)) from None

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """The library logs in afresh whenever Discord drops a session, however often that is."""
        await super().before_identify_hook(shard_id, initial=initial)
        if not initial and await retry(FOREVER, self._find_gateway) > 0:
            raise Refusal(
                f"Discord keeps dropping this bot, which has logged in over {_FREE_LOGINS} times "
                "today. Start Oddie again, and it will wait for as long as is safe."
            )

    async def _log_in(self) -> None:
        async with calling():
            try:
                await self.login(self._settings.token)
            except discord.LoginFailure:
                raise Refusal(_BAD_TOKEN) from None
            except (KeyError, TypeError):
                raise Refusal(_no_discord(self._settings, "its answer is not Discord's")) from None

    async def _connect(self) -> None:
        if seconds := await self._find_gateway():
            _log.warning(
                "This bot has logged in over %s times today, and Discord resets its token at "
                "1,000. Waiting %.0f seconds.",
                _FREE_LOGINS,
                seconds,
            )
            await asyncio.sleep(seconds)
        try:
            async with calling(None):
                await self.connect()
        except AttributeError:
            if self.ws is not None:
                raise
            # After a first attempt that fails, the library tries to resume what never began.
            raise RetryLater("no gateway") from None

    async def _find_gateway(self) -> float:
        """Gives the seconds to wait before logging in to it."""
        async with calling():
            found: dict[str, Any] = await self.http.request(Route("GET", "/gateway/bot"))
        DiscordWebSocket.DEFAULT_GATEWAY = URL(found["url"])
        limit = found["session_start_limit"]
        if limit["total"] - limit["remaining"] < _FREE_LOGINS:
            return 0
        return float(limit["reset_after"] / 1000 / max(1, limit["remaining"] - _SPARE_LOGINS))


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Bot]:
    Route.BASE = settings.api_url.rstrip("/")
    logging.getLogger("discord.client").addFilter(_in_plain_words)
    logging.getLogger("asyncio").addFilter(_is_no_unclosed_session)
    try:
        async with Bot(settings) as bot:
            yield bot
    except Rejected as error:
        raise Refusal(_no_discord(settings, str(error))) from None


def _no_discord(settings: Settings, reason: str) -> str:
    return redacted(f"The bot could not log in at {settings.api_url}: {reason}. Check api_url.")


def _in_plain_words(record: logging.LogRecord) -> bool:
    """The library warns that it cannot do voice, and logs each lost connection as a crash."""
    message = record.getMessage()
    if message.startswith("Attempting a reconnect"):
        record.exc_info = record.exc_text = None
    return "voice will NOT" not in message


def _is_no_unclosed_session(record: logging.LogRecord) -> bool:
    """The library makes a session for each attempt to log in, and closes only the last."""
    return not record.getMessage().startswith("Unclosed client session")
