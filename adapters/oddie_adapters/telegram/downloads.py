"""Fetches the files that players send."""

import asyncio
import logging
from pathlib import Path

from telegram.error import NetworkError, TelegramError

from oddie import File, Refusal
from oddie_adapters.telegram.api import BRIEFLY, Connection
from oddie_adapters.telegram.events import Upload
from oddie_adapters.telegram.settings import Settings
from oddie_adapters.telegram.transport import error_for
from oddie_chat import retry

_log = logging.getLogger(__name__)

_NO_FILE = "Telegram would not hand that file over. Send it again, or a smaller one."


class Downloads:
    """The library's own download would wait for, and hold, whatever the server went on sending."""

    def __init__(self, connection: Connection, settings: Settings) -> None:
        self._connection = connection
        self._settings = settings

    async def fetch(self, upload: Upload) -> File:
        """Raises a `Refusal` for the sender if the file cannot be had."""
        try:
            file = await retry(BRIEFLY, self._connection.bot.get_file, upload.id)
            data = await retry(BRIEFLY, self._read, file.file_path or "")
        except (TelegramError, OSError) as error:
            _log.warning("A file could not be fetched: %s", error)
            raise Refusal(_NO_FILE) from None
        return File(upload.name, data)

    async def _read(self, location: str) -> bytes:
        """Stops just past the limit. A Bot API server run with --local gives a path on its disk."""
        if not location.startswith(("http://", "https://")):
            return await asyncio.to_thread(self._read_from_disk, Path(location))
        data = bytearray()
        try:
            async with self._connection.files.stream("GET", location) as response:
                if not response.is_success:
                    raise error_for(response.status_code)
                async for chunk in response.aiter_bytes():
                    data += chunk
                    if len(data) > self._settings.upload_bytes:
                        break
        except TelegramError:
            raise
        except Exception as error:  # httpx lets a SOCKS library's own errors through.
            raise NetworkError(repr(error)) from None
        return bytes(data)

    def _read_from_disk(self, path: Path) -> bytes:
        with path.open("rb") as file:
            return file.read(self._settings.upload_bytes + 1)
