"""The connection to the Bot API, and what its errors mean."""

import asyncio
import logging
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import islice
from typing import TypeVar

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
from oddie_adapters.telegram.transport import Transport
from oddie_chat.pacing import delays

T = TypeVar("T")

_log = logging.getLogger(__name__)

POLL_SECONDS = 25
_REPLY_SECONDS = 20
_TRIES = 5
_LONGEST_WAIT_SECONDS = 10
_BAD_TOKEN = (InvalidToken, EndPointNotFound)
"""`do_api_request` gives the second for a token that has been revoked."""
_FINAL = (BadRequest, ChatMigrated, Conflict, Forbidden, *_BAD_TOKEN)
"""Asking again would get the same answer. Any other error is passing."""


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Bot]:
    # The library warns of a type that it will change, and of our use of `do_api_request`.
    warnings.filterwarnings("ignore", category=PTBUserWarning)
    root = settings.api_url.rstrip("/")
    calls, polls = Transport(root, _REPLY_SECONDS), Transport(root, POLL_SECONDS + _REPLY_SECONDS)
    async with calls, polls:
        try:
            yield Bot(settings.token.strip(), f"{root}/bot", f"{root}/file/bot", calls, polls)
        except _BAD_TOKEN:
            raise Refusal(
                f"The token was rejected by {root}. "
                "Check ODDIE_TELEGRAM_TOKEN against the one from @BotFather."
            ) from None


def wait_asked(error: TelegramError) -> float | None:
    if not isinstance(error, RetryAfter):
        return None
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def insisting(call: Callable[[], Awaitable[T]]) -> T:
    """Makes a call for as long as it meets passing faults, with one line in the log for them."""
    waits, failed = delays(), False
    while True:
        try:
            result = await call()
        except _FINAL:
            raise
        except TelegramError as error:
            if not failed:
                _log.warning("Telegram cannot be reached (%s). Trying until it can.", error)
            failed = True
            await asyncio.sleep(wait_asked(error) or next(waits))
        else:
            if failed:
                _log.info("Telegram can be reached again.")
            return result


async def trying(call: Callable[[], Awaitable[T]]) -> T:
    """Makes a call for which someone is waiting, and gives up after a few passing faults."""
    for delay in islice(delays(), _TRIES - 1):
        try:
            return await call()
        except _FINAL:
            raise
        except TelegramError as error:
            await asyncio.sleep(min(wait_asked(error) or delay, _LONGEST_WAIT_SECONDS))
    return await call()
