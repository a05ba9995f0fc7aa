"""The connection to the Bot API, and what its errors mean."""

import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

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
from oddie_chat import RetryPolicy

POLL_SECONDS = 25
_REPLY_SECONDS = 20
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


def wait_asked(error: BaseException) -> float | None:
    if not isinstance(error, RetryAfter):
        return None
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _short_wait_asked(error: BaseException) -> float | None:
    seconds = wait_asked(error)
    return seconds and min(seconds, _LONGEST_WAIT_SECONDS)


FOREVER = RetryPolicy(
    on=(TelegramError,),
    never_on=_FINAL,
    asked_delay=wait_asked,
    warning="Telegram cannot be reached ({error}). Trying until it can.",
    recovery="Telegram can be reached again.",
)
"""For a call without which the bot cannot work."""
BRIEFLY = RetryPolicy(
    on=(TelegramError,), never_on=_FINAL, asked_delay=_short_wait_asked, max_attempts=5
)
"""For a call that someone is waiting for."""
