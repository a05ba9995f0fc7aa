"""Which of the library's errors will pass, and which are Discord's last word."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

import aiohttp
import aiohttp_socks
import discord

from oddie_chat import RetryLater, RetryPolicy, redacted

CALL_SECONDS = 45
"""The library waits out a rate limit of up to half a minute inside a call."""
FILE_SECONDS = 180

_BANNED_SECONDS = 60
_REASON_CHARACTERS = 200
_COUNTED_AGAINST_US = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
"""Discord bans an address that gets 10,000 of these in ten minutes."""
_CONNECTION_ERRORS = (
    OSError,
    aiohttp.ClientError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
)

BRIEFLY = RetryPolicy(asked_delay=lambda _: None, max_attempts=3)
"""For a call that someone is waiting for."""
FOREVER = RetryPolicy(
    warning="Discord cannot be reached ({error}). Trying until it can.",
    recovery="Discord can be reached again.",
)
"""For a call without which the bot cannot work."""


class Rejected(Exception):
    """Discord will not do that, however often it is asked."""

    def __init__(self, error: discord.HTTPException) -> None:
        # Only Discord's own words are quoted: a proxy's page can hold its password.
        reason = error.text.partition("\n")[0] if error.code else f"HTTP {error.status}"
        super().__init__(redacted(reason)[:_REASON_CHARACTERS].rstrip(": ."))
        self.status, self.code = error.status, error.code

    @property
    def is_no_access(self) -> bool:
        return self.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


@asynccontextmanager
async def calling(seconds: float | None = CALL_SECONDS) -> AsyncIterator[None]:
    """Turns what the library raises into `RetryLater` or `Rejected`."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except discord.RateLimited as limit:
        raise RetryLater("a rate limit", limit.retry_after) from None
    except discord.HTTPException as error:
        if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise RetryLater(f"HTTP {error.status}") from None
        # With no code of Discord's, it is about the bot or its address, and not about this call.
        if error.status in _COUNTED_AGAINST_US and not error.code:
            raise RetryLater(f"HTTP {error.status}", _BANNED_SECONDS) from None
        raise Rejected(error) from None
    except _CONNECTION_ERRORS as error:  # Its text may quote a URL with an interaction's token.
        raise RetryLater(type(error).__name__) from None
