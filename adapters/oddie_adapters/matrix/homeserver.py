"""nio's `AsyncClient`, adjusted where it would break a promise that docs/matrix.md lists."""

import json
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, NoReturn
from urllib.parse import quote, urlencode

import aiohttp
import aiohttp_socks
import nio

from oddie_adapters.matrix import shallow_json
from oddie_adapters.matrix.errors import LoggedOut, NotMatrix, Rejected, TooLarge, Unavailable
from oddie_adapters.matrix.events import ENCRYPTED, MEMBER, MESSAGE, Json, text_at
from oddie_chat import aiohttp_route

_CLIENT_API = "/_matrix/client/v3"
_TIMEOUT = aiohttp.ClientTimeout(sock_connect=15, sock_read=120)
_DEFAULT_WAIT_SECONDS = 5
_FROM_OTHER_PEOPLE = (nio.SyncResponse, nio.RoomMessagesResponse, nio.RoomGetEventResponse)
_PROXY_ERRORS = (
    aiohttp.ClientProxyConnectionError,
    aiohttp.ClientHttpProxyError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
)
_NO_PROXY_CONNECTION = "no connection through the proxy"


class Homeserver(nio.AsyncClient):  # type: ignore[misc]  # nio publishes no types.
    """A request succeeds or raises one of `errors`. The caller decides whether to retry."""

    client_session: aiohttp.ClientSession | None
    unused_fallback_keys: list[str] | None = None
    """Their algorithms, if the latest sync gave them. nio's parser drops these."""

    async def send(
        self, method: str, path: str, data: Any = None, headers: Json | None = None, *_: object
    ) -> aiohttp.ClientResponse:
        """Every request passes through here. nio would sleep on a 429, and return other errors."""
        if self.client_session is None:
            connector, proxy = aiohttp_route(self.homeserver)
            self.client_session = aiohttp.ClientSession(connector=connector, proxy=proxy)
        with _connection_errors():
            response: aiohttp.ClientResponse = await super().send(
                method, path, data, headers, timeout=_TIMEOUT
            )
        if not response.ok:
            raise _error_for(response, await _json_of(response) or {})
        return response

    async def parse_body(self, response: aiohttp.ClientResponse) -> Json:
        body = await _json_of(response)
        if body is None:
            raise NotMatrix
        if response.url.path.endswith(f"{_CLIENT_API}/sync"):
            make_safe_to_parse(body, self.user_id)
            self.unused_fallback_keys = body.get("device_unused_fallback_key_types")
        return body

    async def receive_response(self, response: nio.Response) -> None:
        """Leaves what other people wrote to `Device` and `Room`, which take it piece by piece.

        nio would decrypt and apply a whole response at once, and raise at one malformed piece.
        """
        if isinstance(response, nio.ErrorResponse):
            raise NotMatrix
        if not isinstance(response, _FROM_OTHER_PEOPLE):
            await super().receive_response(response)

    async def share_group_session(self, *_: object, **__: object) -> NoReturn:
        """`RoomKeys.share` replaces this, so it is reached only if that key just expired."""
        raise Unavailable("the room's key has expired")

    async def send_message(
        self, room: str, content: Json, transaction: str, *, encrypted: bool
    ) -> str:
        """Gives the event's id. The content is encrypted before anything is awaited.

        nio follows no rooms, so it is told of this one for as long as that takes.
        """
        self.rooms[room] = nio.MatrixRoom(room, self.user_id, encrypted)
        self.rooms[room].members_synced = True
        try:
            event: str = (await self.room_send(room, MESSAGE, content, transaction)).event_id
        finally:
            self.rooms.pop(room, None)
        return event

    async def download_up_to(self, server: str, media: str, limit: int) -> bytes:
        """Stops reading once it has more than `limit` bytes. nio's `download` has no limit."""
        data = bytearray()
        endpoint = "/_matrix/client/v1/media/download" + path(server, media)
        async with await self.send("GET", endpoint, None, self._headers()) as response:
            with _connection_errors():
                while len(data) <= limit and (chunk := await response.content.readany()):
                    data += chunk
        return bytes(data)

    async def upload_limit(self) -> int | None:
        """The most bytes in a file, if the homeserver says. nio asks a retired endpoint."""
        endpoint = "/_matrix/client/v1/media/config"
        config = await self.parse_body(await self.send("GET", endpoint, None, self._headers()))
        limit = config.get("m.upload.size")
        return limit if isinstance(limit, int) else None

    async def request(
        self, method: str, endpoint: str, body: Json | None = None, **query: str | int
    ) -> Json:
        """For an endpoint or a parameter that nio has no method for."""
        data = None if body is None else json.dumps(body)
        target = f"{_CLIENT_API}{endpoint}?{urlencode(query)}"
        return await self.parse_body(await self.send(method, target, data, self._headers()))

    async def published_keys(self, devices: dict[str, list[str]]) -> Json:
        """nio's `keys_query` omits cross-signing keys, and fails whole on one malformed device."""
        return await self.request("POST", "/keys/query", {"device_keys": devices})

    def _headers(self) -> Json:
        return {"Authorization": f"Bearer {self.access_token}", "Content-Type": "application/json"}


def path(*segments: str) -> str:
    return "".join(f"/{quote(segment, safe='')}" for segment in segments)


def make_safe_to_parse(sync: Json, bot: str) -> None:
    """Adds the lists that a homeserver may omit, and drops unchecked events that Oddie ignores.

    nio's parser can raise on either, and would then do so at every start.
    """
    to_device = sync.get("to_device", {}).get("events", [])
    sync["to_device"] = {"events": [e for e in to_device if text_at(e, "type") == ENCRYPTED]}
    for rooms in sync.get("rooms", {}).values():
        for room in rooms.values():
            for section in ("state", "timeline", "invite_state"):
                room.setdefault(section, {}).setdefault("events", [])
            # The last that names the bot is the real one, which its own homeserver has checked.
            invitations = [
                event | {"unsigned": {}}
                for event in room["invite_state"]["events"]
                if (text_at(event, "type"), text_at(event, "state_key")) == (MEMBER, bot)
            ]
            room["invite_state"]["events"] = invitations[-1:]


async def _json_of(response: aiohttp.ClientResponse) -> Json | None:
    with _connection_errors():
        data = await response.read()
    try:
        body = shallow_json.loads(data)
    except ValueError:
        return None
    return body if isinstance(body, dict) else None


def _error_for(response: aiohttp.ClientResponse, body: Json) -> Exception:
    too_large = response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    if too_large or body.get("errcode") == "M_TOO_LARGE":  # For another server's file, with a 502.
        return TooLarge(response.status, body)
    if response.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return Unavailable(_NO_PROXY_CONNECTION)
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        header = response.headers.get("Retry-After", "")
        wait = int(header) if header.isdecimal() else _DEFAULT_WAIT_SECONDS
        return Unavailable("too many requests", body.get("retry_after_ms", wait * 1000) / 1000)
    if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Unavailable(f"HTTP {response.status}")
    if body.get("errcode") == "M_UNKNOWN_TOKEN":
        return LoggedOut(soft=body.get("soft_logout") is True)
    return Rejected(response.status, body)


@contextmanager
def _connection_errors() -> Iterator[None]:
    """aiohttp's errors are neither chained nor quoted, because they carry credentials."""
    try:
        yield
    except _PROXY_ERRORS:
        raise Unavailable(_NO_PROXY_CONNECTION) from None
    except TimeoutError:
        raise Unavailable("timed out") from None
    except (aiohttp.ClientSSLError, ssl.SSLError):
        raise Unavailable("no secure connection") from None
    except aiohttp.ClientConnectorError:
        raise Unavailable("no connection") from None
    except (aiohttp.ClientError, OSError, EOFError):  # SOCKS lets the last two through.
        raise Unavailable("connection lost") from None
