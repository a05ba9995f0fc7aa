"""Connects through the proxy that the environment names for a URL, if it names one."""

from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp_socks import ProxyConnector, ProxyType

from oddie import Refusal
from oddie_chat import hide_in_logs

_SOCKS_TYPES = {
    "socks4": ProxyType.SOCKS4,
    "socks4a": ProxyType.SOCKS4,
    "socks5": ProxyType.SOCKS5,
    "socks5h": ProxyType.SOCKS5,
}
_SOCKS_PORT = 1080
_CONNECTIONS = 500
"""Half the usual limit on open files. With aiohttp's 100, slow rooms soon leave the sync none."""
_UNUSABLE = (
    "{variable} is not a proxy that Oddie can use. "
    "Set it to a URL such as http://proxy.example.org:3128 or socks5://proxy.example.org:1080."
)


def session_for(url: str) -> aiohttp.ClientSession:
    """aiohttp's `trust_env` knows neither ALL_PROXY nor SOCKS, and would send .netrc's logins."""
    proxy = _proxy_for(url)
    parts = urlsplit(proxy or "")
    if parts.scheme not in _SOCKS_TYPES:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=_CONNECTIONS), proxy=proxy
        )
    connector = ProxyConnector(
        host=parts.hostname or "",
        port=parts.port or _SOCKS_PORT,
        proxy_type=_SOCKS_TYPES[parts.scheme],
        username=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        rdns=parts.scheme != "socks4",
        limit=_CONNECTIONS,
    )
    return aiohttp.ClientSession(connector=connector)


def _proxy_for(url: str) -> str | None:
    target, proxies = urlsplit(url), getproxies()
    kind = target.scheme if target.scheme in proxies else "all"
    if kind not in proxies or proxy_bypass(target.netloc):
        return None
    proxy = proxies[kind] if "://" in proxies[kind] else f"http://{proxies[kind]}"
    try:
        parts = urlsplit(proxy)
        if parts.scheme in ("http", "https", *_SOCKS_TYPES) and parts.hostname and parts.port != 0:
            hide_in_logs(parts.password or "", unquote(parts.password or ""))
            return proxy
    except ValueError:  # Its message can quote the password.
        pass
    raise Refusal(_UNUSABLE.format(variable=f"{kind.upper()}_PROXY"))
