"""Finds the homeserver's URL, which a domain can give at /.well-known/matrix/client."""

from urllib.parse import urlsplit

from oddie import Refusal
from oddie_adapters.matrix.errors import NotMatrix, Rejected
from oddie_adapters.matrix.events import Json, text_at
from oddie_adapters.matrix.homeserver import Homeserver
from oddie_adapters.matrix.ids import server_of
from oddie_adapters.matrix.settings import Settings

_WELL_KNOWN = "/.well-known/matrix/client"
_VERSIONS = "/_matrix/client/versions"
_NO_URL = "Set ODDIE_MATRIX_HOMESERVER to a URL, such as https://matrix.example.org."
_UNUSABLE = (
    "{file} does not name a homeserver that Oddie can use. "
    "Set ODDIE_MATRIX_HOMESERVER to the homeserver's own URL."
)


def configured_url(settings: Settings) -> str:
    """Where to start: the `homeserver` setting, or else the server in the bot's user id."""
    name = settings.homeserver or server_of(settings.user)
    url = _root_url(name if "://" in name else f"https://{name}")
    if url is None:
        raise Refusal(_NO_URL)
    return url


async def find_homeserver(settings: Settings) -> str:
    """A setting that is a homeserver's own URL is kept, whatever its .well-known file says."""
    url = configured_url(settings)
    if settings.homeserver and await _is_homeserver(url):
        return url
    domain = url if settings.homeserver else _without_port(url)
    well_known = await _json_at(domain, _WELL_KNOWN)
    if well_known is None:
        return url
    found = _root_url(text_at(well_known, "m.homeserver", "base_url"))
    # The password must not go in the clear unless the host asked for that.
    is_secure = found and urlsplit(found).scheme in ("https", urlsplit(url).scheme)
    if not (found and is_secure and await _is_homeserver(found)):
        raise Refusal(_UNUSABLE.format(file=domain + _WELL_KNOWN))
    return found


async def _is_homeserver(url: str) -> bool:
    return "versions" in (await _json_at(url, _VERSIONS) or {})


async def _json_at(url: str, path: str) -> Json | None:
    server = Homeserver(url)
    try:
        return await server.parse_body(await server.send("GET", path))
    except (NotMatrix, Rejected):
        return None
    finally:
        await server.close()


def _without_port(url: str) -> str:
    return url.removesuffix(f":{urlsplit(url).port}")


def _root_url(url: str) -> str | None:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return None
    return url.rstrip("/") if valid and parts.hostname else None
