"""Fetches a player's file, within the limits on time and size."""

import asyncio
from collections.abc import Awaitable, Callable

from oddie import File, Refusal
from oddie_chat._settings import ChatSettings

_TOO_SLOW = (
    "I could not fetch that file within my limit of {seconds} seconds. "
    "Send it again, or a smaller one."
)


async def fetched(fetch: Callable[[], Awaitable[File]], settings: ChatSettings) -> File:
    """Raises a `Refusal` for its sender if the file cannot be had."""
    try:
        async with asyncio.timeout(settings.download_wait):
            file = await fetch()
    except TimeoutError:
        raise Refusal(_TOO_SLOW.format(seconds=settings.download_wait)) from None
    if len(file.data) > settings.upload_bytes:
        raise Refusal(settings.upload_refusal)
    return file
