"""Uploads and downloads pictures and files."""

import asyncio
import mimetypes
import re
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO

from msgspec import Struct
from nio.crypto import decrypt_attachment
from nio.exceptions import EncryptionError

from oddie import File, Refusal
from oddie_adapters.matrix.errors import Rejected, TooLarge, Unavailable, retry_while_logged_in
from oddie_adapters.matrix.events import Event, Json, text_at
from oddie_adapters.matrix.homeserver import Homeserver
from oddie_adapters.matrix.settings import Settings
from oddie_chat import RetryPolicy, retry

_MXC = re.compile(r"mxc://([\w\[][\w.:\[\]-]*)/([\w-]+)", re.ASCII)
_DOWNLOAD_RETRIES = 5
_NO_FILE = "I could not fetch that file. Send it again."


class UploadFailed(Exception):
    """The homeserver is up, and yet an upload to it breaks off."""


_UPLOAD_RETRY = RetryPolicy(on=(UploadFailed,), max_attempts=6)


class Attachment(Struct, frozen=True):
    """A file that a message points to. `size` is only what its sender claims."""

    name: str
    size: int
    content: Json


def is_picture(event: Event) -> bool:
    return text_at(event.content, "msgtype") == "m.image"


def attachment_of(event: Event) -> Attachment | None:
    content = event.content
    if not (text_at(content, "file", "url") or text_at(content, "url")):
        return None
    info = content.get("info")
    size = info.get("size") if isinstance(info, dict) else 0
    name = text_at(content, "filename") or text_at(content, "body")
    return Attachment(name, size if isinstance(size, int) else 0, content)


async def download(server: Homeserver, attachment: Attachment, settings: Settings) -> File:
    """A file of more than `upload_bytes` is cut short just past that, and not decrypted."""
    content, limit = attachment.content, settings.upload_bytes
    uri = _MXC.fullmatch(text_at(content, "file", "url") or text_at(content, "url"))
    if uri is None:
        raise Refusal(_NO_FILE)
    try:
        data = await retry_while_logged_in(
            lambda: server.download_up_to(uri[1], uri[2], limit), _DOWNLOAD_RETRIES
        )
        if "file" in content and len(data) <= limit:
            paths = (("key", "k"), ("hashes", "sha256"), ("iv",))
            keys = [text_at(content, "file", *path) for path in paths]
            data = await asyncio.to_thread(decrypt_attachment, data, *keys)
    except (Rejected, Unavailable, EncryptionError, ValueError) as error:
        raise Refusal(_NO_FILE) from error
    return File(attachment.name, data)


async def upload(server: Homeserver, file: File, *, encrypt: bool) -> Json:
    """Gives the content of a message that shows the file."""
    media_type = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    details = _picture_details(file) if file.picture or media_type == "image/png" else {}
    media_type = details.get("mimetype", media_type)
    content: Json = {
        "msgtype": "m.image" if details else "m.file",
        "body": file.name,
        "filename": file.name,
        "info": {"mimetype": media_type, "size": len(file.data)} | details,
        "m.mentions": {},
    }
    return content | await retry(_UPLOAD_RETRY, _upload_once, server, file, media_type, encrypt)


async def _upload_once(server: Homeserver, file: File, media_type: str, encrypt: bool) -> Json:
    try:
        uploaded, keys = await server.upload(
            BytesIO(file.data), media_type, encrypt=encrypt, filesize=len(file.data)
        )
    except Unavailable as error:
        if error.seconds is not None:
            raise
        # A server may hang up on a large file. In an outage, this request fails as well.
        limit = None
        with suppress(Rejected):
            limit = await server.upload_limit()
        if limit is not None and len(file.data) > limit:
            raise TooLarge(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, {}) from None
        raise UploadFailed(str(error)) from None
    url = {"url": uploaded.content_uri}
    return {"file": keys | url} if encrypt else url


def _picture_details(file: File) -> Json:
    """Only its header is read. One that cannot be read goes as a file."""
    from PIL import Image

    try:
        with Image.open(BytesIO(file.data), formats=["PNG", "JPEG", "WEBP", "GIF"]) as picture:
            kind = "jpeg" if picture.format == "MPO" else str(picture.format).lower()
            return {"mimetype": f"image/{kind}", "w": picture.width, "h": picture.height}
    except (OSError, ValueError, Image.DecompressionBombError):
        return {}
