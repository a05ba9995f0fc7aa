"""HTTP to the Bot API: the way there, and telling Telegram's answers from a proxy's."""

import json
from http import HTTPStatus
from http.client import responses
from typing import Any

from httpx import InvalidURL, Proxy, create_ssl_context
from telegram.error import BadRequest, NetworkError
from telegram.request import HTTPXRequest

from oddie import Refusal
from oddie_chat import proxy_for

_PROXY_SCHEMES = ("http", "https", "socks5", "socks5h")
_KNOWN_TO_THE_LIBRARY = (400, 401, 403, 404, 409)
_TEMPORARY = (
    HTTPStatus.PROXY_AUTHENTICATION_REQUIRED,
    HTTPStatus.REQUEST_TIMEOUT,
    HTTPStatus.TOO_EARLY,
    HTTPStatus.TOO_MANY_REQUESTS,
)
"""Like a 5xx, these say nothing against the request itself."""


class HttpRefusal(BadRequest):
    """A request was turned away before the Bot API read it, by a proxy or for its size."""

    def __init__(self, status: int) -> None:
        super().__init__(_status_line(status))
        self.status = status


class Transport(HTTPXRequest):
    """The library takes a 413 for an outage, and a proxy's 403 or 404 for Telegram's own."""

    async def do_request(self, *args: Any, **options: Any) -> tuple[int, bytes]:
        status, body = await super().do_request(*args, **options)
        is_usual = status == HTTPStatus.OK or status in _KNOWN_TO_THE_LIBRARY
        if not ((is_usual or _is_temporary(status)) and _is_from_telegram(body)):
            raise error_for(status)  # Without the body: a proxy's page can quote its password.
        return status, body

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """A sent message comes back with its buttons and quote, which are slow to build, unread."""
        answer = HTTPXRequest.parse_json_payload(payload)
        if isinstance(sent := answer.get("result"), dict):
            sent.pop("reply_markup", None)
            sent.pop("reply_to_message", None)
        return answer


def error_for(status: int) -> NetworkError:
    return NetworkError(_status_line(status)) if _is_temporary(status) else HttpRefusal(status)


def client_options(api_url: str) -> dict[str, Any]:
    """What every httpx client needs to reach the API."""
    try:
        proxy = proxy_for(api_url, _PROXY_SCHEMES)
        return {"verify": create_ssl_context(), "proxy": proxy and Proxy(proxy), "trust_env": False}
    except (InvalidURL, ValueError):  # Not quoted: either URL may hold a password.
        raise Refusal("api_url or the proxy's URL has stray characters. Check both.") from None


def _is_temporary(status: int) -> bool:
    return status in _TEMPORARY or not 300 <= status < 500


def _is_from_telegram(body: bytes) -> bool:
    try:
        answer = json.loads(body.decode(errors="replace"))
    except (ValueError, RecursionError):
        return False
    return isinstance(answer, dict) and (answer.get("ok") is False or "result" in answer)


def _status_line(status: int) -> str:
    return f"HTTP {status} {responses.get(status, '')}".strip()
