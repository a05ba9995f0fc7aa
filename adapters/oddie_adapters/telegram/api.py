"""The connection to the Bot API, and which of its errors are worth a retry."""

import asyncio
import warnings
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from typing import Any

from httpx import AsyncClient, Limits, Timeout
from telegram import Bot
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)
from telegram.warnings import PTBUserWarning

from oddie import Refusal
from oddie_adapters.telegram.settings import Settings
from oddie_adapters.telegram.transport import Transport, client_options
from oddie_chat import RetryPolicy, redacted

POLL_SECONDS = 25
FILE_SECONDS = 180
"""How long to wait on a call that sends a file."""

_SENDS_AT_ONCE = 100
_ANSWER_SECONDS = 20
_CONNECT_SECONDS = 10
_LONGEST_BRIEF_DELAY_SECONDS = 10
_BAD_TOKEN = (InvalidToken, EndPointNotFound)
"""The poller's `do_api_request` raises the second for a token that has been revoked."""
_FINAL = (BadRequest, ChatMigrated, Conflict, Forbidden, *_BAD_TOKEN)
"""Asking again would get the same answer. Any other error is temporary."""


class Connection:
    """The library's `Bot` for general calls, more of them for sending, and a client for downloads.

    httpx searches all of a transport's connections on each call, which with many chats sending at
    once costs more than the commands do. So each sending `Bot` has a transport to itself.
    """

    def __init__(self, bot: Bot, sending_bots: Iterable[Bot], files: AsyncClient) -> None:
        self.bot = bot
        self.files = files
        # Last in, first out, so that a quiet bot keeps few connections open.
        self._idle: asyncio.LifoQueue[Bot] = asyncio.LifoQueue()
        for each in sending_bots:
            self._idle.put_nowait(each)

    @asynccontextmanager
    async def sending_bot(self) -> AsyncIterator[Bot]:
        bot = await self._idle.get()
        try:
            yield bot
        finally:
            self._idle.put_nowait(bot)


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Connection]:
    # The library warns of a type that it will change, and of the poller's `do_api_request`.
    warnings.filterwarnings("ignore", category=PTBUserWarning)
    root, options = settings.api_url.rstrip("/"), client_options(settings.api_url)
    async with AsyncExitStack() as transports:
        polls = await transports.enter_async_context(
            _transport(POLL_SECONDS + _ANSWER_SECONDS, options)
        )
        files = await transports.enter_async_context(
            AsyncClient(
                headers={"Accept-Encoding": "identity"},
                timeout=Timeout(None, connect=_CONNECT_SECONDS),
                limits=Limits(max_connections=None, max_keepalive_connections=1),
                **options,
            )
        )

        async def new_bot() -> Bot:
            calls = await transports.enter_async_context(_transport(_ANSWER_SECONDS, options))
            return Bot(settings.token.strip(), f"{root}/bot", f"{root}/file/bot", calls, polls)

        try:
            sending_bots = [await new_bot() for _ in range(_SENDS_AT_ONCE)]
            yield Connection(await new_bot(), sending_bots, files)
        except _BAD_TOKEN:
            raise Refusal(
                f"The token was rejected by {redacted(root)}. "
                "Check ODDIE_TELEGRAM_TOKEN against the one from @BotFather."
            ) from None


def _transport(read_seconds: float, options: dict[str, Any]) -> Transport:
    return Transport(
        connection_pool_size=256,
        read_timeout=read_seconds,
        write_timeout=_ANSWER_SECONDS,
        media_write_timeout=FILE_SECONDS,
        connect_timeout=_CONNECT_SECONDS,
        pool_timeout=_ANSWER_SECONDS,
        httpx_kwargs=options,
    )


def asked_delay(error: BaseException) -> float | None:
    """The seconds that Telegram asks the bot to wait, if it says."""
    if not isinstance(error, RetryAfter):
        return None
    delay = error.retry_after
    return delay.total_seconds() if isinstance(delay, timedelta) else delay


def _brief_delay(error: BaseException) -> float | None:
    seconds = asked_delay(error)
    return None if seconds is None else min(seconds, _LONGEST_BRIEF_DELAY_SECONDS)


FOREVER = RetryPolicy(
    on=(TelegramError,),
    never_on=_FINAL,
    asked_delay=asked_delay,
    warning="Telegram cannot be reached ({error}). Trying until it can.",
    recovery="Telegram can be reached again.",
)
"""For a call without which the bot cannot work."""
BRIEFLY = RetryPolicy(
    on=(TelegramError,), never_on=_FINAL, asked_delay=_brief_delay, max_attempts=5
)
"""For a call that someone is waiting for."""
