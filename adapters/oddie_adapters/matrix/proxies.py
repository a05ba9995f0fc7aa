"""Connects through the proxy that the environment names for a URL, if it names one."""

from urllib.parse import unquote, urlsplit

import aiohttp
from aiohttp_socks import ProxyConnector, ProxyType

from oddie_chat import proxy_for

_SOCKS_TYPES = {
    "socks4": ProxyType.SOCKS4,
    "socks4a": ProxyType.SOCKS4,
    "socks5": ProxyType.SOCKS5,
    "socks5h": ProxyType.SOCKS5,
}
_CONNECTIONS = 500
"""Half the usual limit on open files. With aiohttp's 100, slow rooms soon leave the sync none."""


def session_for(url: str) -> aiohttp.ClientSession:
    """aiohttp's `trust_env` knows neither ALL_PROXY nor SOCKS, and would send .netrc's logins."""
    proxy = proxy_for(url, ("http", "https", *_SOCKS_TYPES))
    parts = urlsplit(proxy or "")
    if parts.scheme not in _SOCKS_TYPES:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=_CONNECTIONS), proxy=proxy
        )
    connector = ProxyConnector(
        host=parts.hostname or "",
        port=parts.port or 0,
        proxy_type=_SOCKS_TYPES[parts.scheme],
        username=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        rdns=parts.scheme != "socks4",
        limit=_CONNECTIONS,
    )
    return aiohttp.ClientSession(connector=connector)
