"""HTTP for python-telegram-bot, by aiohttp.

The library's own client searches its whole pool for each call, so that with many chats sending at
once it costs several times as much as the commands do.
"""

from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from httpx import create_ssl_context
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

_CONNECT_SECONDS = 10
_TRANSFER_SECONDS = 180


class Transport(BaseRequest):
    """Waits `seconds` for an answer, or longer where a file is on its way."""

    _session: aiohttp.ClientSession | None = None

    def __init__(self, root: str, seconds: float) -> None:
        server = urlsplit(root)
        self._proxy = None if proxy_bypass(server.netloc) else getproxies().get(server.scheme)
        self._secure = server.scheme == "https"
        self._seconds = seconds

    @property
    def read_timeout(self) -> float:
        return self._seconds

    async def initialize(self) -> None:
        if self._session is None:
            trust = create_ssl_context() if self._secure else True
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0, ssl=trust)
            )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        assert self._session, "the bot initializes it"
        form = aiohttp.FormData(quote_fields=False)
        if request_data:
            form.add_fields(*request_data.json_parameters.items())
            for field, (name, data, kind) in request_data.multipart_data.items():
                form.add_field(field, data, filename=name, content_type=kind)
        seconds = _TRANSFER_SECONDS if form.is_multipart or method == "GET" else self._seconds
        try:
            async with self._session.request(
                method,
                url,
                data=form if request_data else None,
                proxy=self._proxy,
                timeout=aiohttp.ClientTimeout(seconds, sock_connect=_CONNECT_SECONDS),
                allow_redirects=False,
            ) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(str(error) or type(error).__name__) from None
