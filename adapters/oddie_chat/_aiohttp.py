"""Connects through the proxy that the environment names for a URL, if it names one."""

from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from oddie_chat._proxies import proxy_for

if TYPE_CHECKING:
    from aiohttp import BaseConnector

_SOCKS = ("socks4", "socks4a", "socks5", "socks5h")
_CONNECTIONS = 500
"""Half the usual limit on open files. With aiohttp's 100, slow chats soon leave the rest none."""


def aiohttp_route(url: str) -> "tuple[BaseConnector, str | None]":
    """The `connector` and the `proxy` with which aiohttp reaches `url`, as `proxy_for` says.

    Its own `trust_env` knows neither `ALL_PROXY` nor SOCKS, and would send `.netrc`'s logins.
    """
    from aiohttp import TCPConnector
    from aiohttp_socks import ProxyConnector, ProxyType

    proxy = proxy_for(url, ("http", "https", *_SOCKS))
    parts = urlsplit(proxy or "")
    if parts.scheme not in _SOCKS:
        return TCPConnector(limit=_CONNECTIONS), proxy
    connector = ProxyConnector(
        host=parts.hostname or "",
        port=parts.port or 0,
        proxy_type=ProxyType.SOCKS4 if parts.scheme.startswith("socks4") else ProxyType.SOCKS5,
        username=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        rdns=parts.scheme != "socks4",
        limit=_CONNECTIONS,
    )
    return connector, None
