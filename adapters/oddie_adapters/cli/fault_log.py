"""The file `oddie.log`."""

import logging
from collections.abc import Callable
from pathlib import Path

from oddie_adapters.own_files import keep_private

_LOG_BYTES = 1_000_000


class FaultLog(logging.Handler):
    """Keeps tracebacks in a file, off the player's screen, even when the file cannot be written."""

    def __init__(self, path: Callable[[], Path]) -> None:
        super().__init__(logging.ERROR)
        self._path = path
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        try:
            path = self._path()
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            keep_private(path)
            full = path.stat().st_size > _LOG_BYTES
            with path.open("w" if full else "a", encoding="utf-8", errors="replace") as log:
                print(self.format(record), file=log)
        except OSError:
            pass
