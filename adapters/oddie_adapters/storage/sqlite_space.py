"""Gives a SQLite file's free pages back to the disk, without keeping others waiting.

It is all housekeeping: if SQLite is busy or fails, the rest is left for the next time.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import RLock
from time import monotonic, sleep

from oddie.limits import MEGABYTE

_INCREMENTAL = 2
_STEP_PAGES = 256
_PAUSE_SECONDS = 0.005
_LONGEST_SECONDS = 3
_BUSY_MILLISECONDS = 50
_QUICK_REWRITE_BYTES = 8 * MEGABYTE


class FreeSpace:
    def __init__(self, db: sqlite3.Connection, lock: RLock) -> None:
        self._db = db
        self._lock = lock

    def track_in_new_file(self) -> None:
        """Takes effect only before the file's first page is written."""
        self._db.execute("PRAGMA auto_vacuum = INCREMENTAL")

    def track_in_old_file(self) -> None:
        """A file from Oddie 0.1 must be rewritten once, if nobody else has it open."""
        if not self._is_tracked():
            with suppress(sqlite3.Error), self._waiting(0), self._exclusive():
                self._rewrite()
        if self._is_tracked():
            # Freed pages will be cut off, so a large delete need not stop to zero them.
            self._db.execute("PRAGMA secure_delete = FAST")

    def release(self) -> None:
        """Shrinks the file in short steps, between which others can commit, and empties its log."""
        deadline = monotonic() + _LONGEST_SECONDS
        with suppress(sqlite3.Error):
            while self._step() and monotonic() < deadline:
                sleep(_PAUSE_SECONDS)
            with self._waiting(_BUSY_MILLISECONDS):
                self._empty_log()

    def _step(self) -> bool:
        """Tells whether there may be more to do."""
        with self._waiting(_BUSY_MILLISECONDS):
            if not (free := self._pragma("freelist_count")):
                return False
            if not self._is_tracked():
                used = (self._pragma("page_count") - free) * self._pragma("page_size")
                if used <= _QUICK_REWRITE_BYTES:
                    self._rewrite()
                return False
            try:
                # `execute` would stop after the first page.
                self._db.executescript(f"PRAGMA incremental_vacuum({_STEP_PAGES})")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
            return True

    def _rewrite(self) -> None:
        self.track_in_new_file()
        try:
            self._db.execute("VACUUM")
        finally:
            self._empty_log()

    def _empty_log(self) -> None:
        self._pragma("wal_checkpoint(TRUNCATE)")

    def _is_tracked(self) -> bool:
        return self._pragma("auto_vacuum") == _INCREMENTAL

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchall()[0][0])

    @contextmanager
    def _waiting(self, milliseconds: int) -> Iterator[None]:
        """Holds the connection, and waits no longer than this for another process."""
        with self._lock:
            usual = self._pragma("busy_timeout")
            self._pragma(f"busy_timeout = {milliseconds}")
            try:
                yield
            finally:
                self._pragma(f"busy_timeout = {usual}")

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        """Fails if another connection is open."""
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            self._db.executescript("BEGIN EXCLUSIVE; COMMIT")
            yield
        finally:
            self._db.execute("PRAGMA locking_mode = NORMAL")
            self._pragma("page_count")  # The lock is given up at the next read.
