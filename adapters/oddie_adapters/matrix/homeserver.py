"""The client-server API. A call succeeds or raises; the caller decides whether to try again.

nio's own client returns its errors, and sleeps through a 429 inside the call.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from io import BytesIO
from typing import Any, TypeVar
from urllib.parse import quote

import aiohttp

from oddie_adapters.matrix.events import Json, text_at
from oddie_chat import RetryLater, RetryPolicy, retry

T = TypeVar("T")


_CLIENT_API = "/_matrix/client/v3"
_TIMEOUT = aiohttp.ClientTimeout(sock_connect=15, sock_read=120)
_DEFAULT_WAIT_SECONDS = 5


class Unavailable(RetryLater):
    """The same call may work later: in `seconds`, if the homeserver said when."""


class Rejected(Exception):
    """The homeserver said no, and would say it again."""

    def __init__(self, status: int, body: Json) -> None:
        super().__init__(text_at(body, "error") or f"HTTP {status}")
        self.status = status
        self.body = body


class LoggedOut(Exception):
    """The access token is no longer good. If `soft`, the device and its keys still are."""

    def __init__(self, soft: bool) -> None:
        self.soft = soft


def path(*segments: str) -> str:
    return "".join(f"/{quote(segment, safe='')}" for segment in segments)


async def retry_while_logged_in(call: Callable[[], Awaitable[T]], faults: int | None = None) -> T:
    """Tries again through any number of 429s, and through so many other temporary `faults`."""
    try:
        return await retry(RetryPolicy(max_backoffs=faults), call)
    except LoggedOut:
        # The sync is about to stop the bot, and this work must be left for its next start.
        await asyncio.Event().wait()
        raise


class Homeserver:
    def __init__(self, url: str, session: aiohttp.ClientSession) -> None:
        self.url = url
        self.token = ""
        self._session = session

    async def get(self, endpoint: str, **query: str | int) -> Json:
        return await self._call("GET", _CLIENT_API + endpoint, params=query)

    async def post(self, endpoint: str, body: Mapping[str, Any], **query: str) -> Json:
        return await self._call("POST", _CLIENT_API + endpoint, data=json.dumps(body), params=query)

    async def put(self, endpoint: str, body: Mapping[str, Any]) -> Json:
        return await self._call("PUT", _CLIENT_API + endpoint, data=json.dumps(body))

    async def state(self, room: str, type: str) -> Json | None:
        """The content of a room's state event as it stands now, if there is one."""
        try:
            return await self.get(path("rooms", room, "state", type, ""))
        except Rejected as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return None
            raise

    async def upload(self, data: bytes, media_type: str) -> str:
        answer = await self._call(
            "POST", "/_matrix/media/v3/upload", media_type, data=BytesIO(data)
        )
        return text_at(answer, "content_uri")

    async def download(self, server: str, media: str, limit: int) -> bytes:
        """Stops reading once it has more than `limit` bytes."""
        data = bytearray()
        endpoint = "/_matrix/client/v1/media/download" + path(server, media)
        async with self._request("GET", endpoint) as response:
            while len(data) <= limit and (chunk := await response.content.readany()):
                data += chunk
        return bytes(data)

    async def _call(self, method: str, endpoint: str, *media_type: str, **options: Any) -> Json:
        async with self._request(method, endpoint, *media_type, **options) as response:
            body = await _json_of(response)
        if body is None:
            raise Unavailable("its answer is not a homeserver's")
        return body

    @asynccontextmanager
    async def _request(
        self, method: str, endpoint: str, media_type: str = "application/json", **options: Any
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        headers = {"Content-Type": media_type}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        try:
            async with self._session.request(
                method, self.url + endpoint, headers=headers, timeout=_TIMEOUT, **options
            ) as response:
                if not response.ok:
                    raise _failure(response, await _json_of(response) or {})
                yield response
        except (aiohttp.ClientError, TimeoutError) as error:
            # Not chained or quoted: aiohttp's errors carry the request's headers.
            raise Unavailable(_cause(error)) from None


async def _json_of(response: aiohttp.ClientResponse) -> Json | None:
    try:
        body = json.loads(await response.read())  # msgspec would refuse a lone surrogate.
    except ValueError:
        return None
    return body if isinstance(body, dict) else None


def _failure(response: aiohttp.ClientResponse, body: Json) -> Exception:
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        header = response.headers.get("Retry-After", "")
        wait = int(header) if header.isdecimal() else _DEFAULT_WAIT_SECONDS
        return Unavailable("too many requests", body.get("retry_after_ms", wait * 1000) / 1000)
    if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Unavailable(f"HTTP {response.status}")
    if body.get("errcode") == "M_UNKNOWN_TOKEN":
        return LoggedOut(soft=body.get("soft_logout") is True)
    return Rejected(response.status, body)


def _cause(error: Exception) -> str:
    match error:
        case TimeoutError():
            return "timed out"
        case aiohttp.ClientSSLError():
            return "no secure connection"
        case aiohttp.ClientConnectorError():
            return "no connection"
        case _:
            return "connection lost"
