"""The ways in which a request to the homeserver fails."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from oddie_adapters.matrix.events import Json, text_at
from oddie_chat import RetryLater, RetryPolicy, retry

T = TypeVar("T")


class Unavailable(RetryLater):
    """The same request may work later: in `seconds`, if the homeserver said when."""


class NotMatrix(Unavailable):
    """Something answered, but not as a homeserver does."""

    def __init__(self) -> None:
        super().__init__("its answer is not a homeserver's")


class Rejected(Exception):
    """The homeserver refused the request, and would refuse it again."""

    def __init__(self, status: int, body: Json) -> None:
        super().__init__(text_at(body, "error") or f"HTTP {status}")
        self.status = status
        self.body = body


class TooLarge(Rejected):
    """A file or an event is over a limit of the homeserver's, or of a proxy in front of it."""


class LoggedOut(Exception):
    """The access token is no longer valid. If `soft`, the device and its keys still are."""

    def __init__(self, soft: bool) -> None:
        self.soft = soft


async def retry_while_logged_in(
    call: Callable[[], Awaitable[T]], max_backoffs: int | None = None
) -> T:
    """Retries temporary faults. After a logout it never returns, so its job is not marked done."""
    try:
        return await retry(RetryPolicy(max_backoffs=max_backoffs), call)
    except LoggedOut:
        # The sync loop is about to stop the bot, and the next start will redo this job.
        await asyncio.Event().wait()
        raise
