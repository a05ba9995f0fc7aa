"""The proxy that the environment names, read in one way for every network."""

from base64 import b64encode
from collections.abc import Collection
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from oddie import Refusal
from oddie_chat._redaction import hide_in_logs

_SOCKS_PORT = 1080
_UNUSABLE = (
    "{variable} is not a proxy that Oddie can use. Set it to a URL such as "
    "http://proxy.example.org:3128 or socks5://proxy.example.org:1080, "
    "with any @, /, # or ? in a password as %40, %2F, %23 or %3F."
)


def proxy_for(url: str, schemes: Collection[str]) -> str | None:
    """The proxy's URL for reaching `url`, from `HTTPS_PROXY`, `HTTP_PROXY` or else `ALL_PROXY`.

    It is None if there is none, or `NO_PROXY` lists the host. `schemes` are the kinds of proxy
    that your library can use; any other is refused. The password is hidden from every log.
    """
    target, proxies = urlsplit(url), getproxies()
    kind = target.scheme if target.scheme in proxies else "all"
    if kind not in proxies or _is_exempt(url, proxies.get("no", "")):
        return None
    proxy = _usable(proxies[kind].strip(), schemes)
    if proxy is None:
        raise Refusal(_UNUSABLE.format(variable=f"{kind.upper()}_PROXY"))
    parts = urlsplit(proxy)
    if parts.password:
        password = unquote(parts.password)
        header = b64encode(f"{unquote(parts.username or '')}:{password}".encode()).decode()
        hide_in_logs(parts.password, password, header)
    return proxy


def _is_exempt(url: str, no_proxy: str) -> bool:
    target = urlsplit(url)
    host = target.netloc.rpartition("@")[2]
    # `proxy_bypass` misses a star in a list, a bare IPv6 address and a whole origin.
    names = {"*", target.hostname, f"{target.scheme}://{host}"}
    return any(each.strip() in names for each in no_proxy.split(",")) or bool(proxy_bypass(host))


def _usable(proxy: str, schemes: Collection[str]) -> str | None:
    try:
        parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        port = parts.port
    except ValueError:  # Its message can quote the password.
        return None
    if parts.scheme == "socks":  # GNOME writes this.
        parts = parts._replace(scheme="socks5")
    if parts.scheme.startswith("socks") and port is None:
        parts = parts._replace(netloc=f"{parts.netloc}:{_SOCKS_PORT}")
    split_in_password = "@" in parts.path + parts.query + parts.fragment
    if parts.scheme not in schemes or not parts.hostname or port == 0 or split_in_password:
        return None
    return parts.geturl()
