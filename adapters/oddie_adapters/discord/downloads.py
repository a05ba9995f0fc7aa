"""Fetches the files that players send."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

import aiohttp

from oddie import File, Refusal
from oddie_adapters.discord.errors import BRIEFLY, calling
from oddie_adapters.discord.events import Upload
from oddie_adapters.discord.settings import Settings
from oddie_chat import RetryLater, aiohttp_route, retry

_log = logging.getLogger(__name__)

_NO_FILE = "Discord would not hand that file over. Send it again, or a smaller one."


class Downloads:
    """The library's own download would hold whatever the server went on sending."""

    def __init__(self, session: aiohttp.ClientSession, most_bytes: int) -> None:
        self._session = session
        self._most_bytes = most_bytes

    async def fetch(self, upload: Upload) -> File:
        """Raises a `Refusal` for the sender if the file cannot be had."""
        try:
            return File(upload.name, await retry(BRIEFLY, self._read, upload.url))
        except RetryLater as error:
            _log.warning("A file could not be fetched: %s", error)
            raise Refusal(_NO_FILE) from None

    async def _read(self, url: str) -> bytes:
        """Stops just past the limit."""
        data = bytearray()
        async with calling(None), self._session.get(url, allow_redirects=False) as response:
            if response.status != HTTPStatus.OK:
                raise RetryLater(f"HTTP {response.status}")
            async for chunk in response.content.iter_any():
                data += chunk
                if len(data) > self._most_bytes:
                    break
        return bytes(data)


@asynccontextmanager
async def downloading(settings: Settings) -> AsyncIterator[Downloads]:
    connector, proxy = aiohttp_route(settings.api_url)
    async with aiohttp.ClientSession(
        connector=connector,
        proxy=proxy,
        headers={"Accept-Encoding": "identity"},
        auto_decompress=False,
        timeout=aiohttp.ClientTimeout(),
    ) as session:
        yield Downloads(session, settings.upload_bytes)
