"""SQLite's failures, in words that name the fix."""

import sqlite3
from threading import RLock

from oddie import StoreError, StoreRejected

DAMAGED = "{path} is damaged, or is not Oddie's. Restore it from a backup, or move it aside."
_UNWRITABLE = "Oddie cannot write to {path}. Check its permissions, or set ODDIE_HOME elsewhere."
_LOCKED = "Another program is keeping {path} locked. Close it and try again."
_TEMPORARY = {
    sqlite3.SQLITE_FULL: "The disk that holds {path} is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The disk that holds {path} is full or failing. Check it and try again.",
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_PROTOCOL: _LOCKED,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
}
"""The errors that can pass. The same statement would meet any other again."""


class Locked:
    """Holds a connection's lock, and turns any failure into a `StoreError`.

    It is a class because a generator would take as long as the read that it guards.
    """

    def __init__(self, label: str) -> None:
        self._label = label
        self.lock = RLock()

    def __enter__(self) -> None:
        self.lock.acquire()

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self.lock.release()
        if error is None:
            return
        if isinstance(error, sqlite3.Error | OverflowError | UnicodeEncodeError):
            raise self._failure(error) from error
        if isinstance(error, OSError):
            reason = _UNWRITABLE.format(path=self._label)
            raise StoreError(f"{reason} ({error.strerror}.)") from error

    def _failure(self, error: Exception) -> StoreError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _TEMPORARY:
            return StoreError(f"{_TEMPORARY[code].format(path=self._label)} Nothing was changed.")
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return StoreRejected(f"{DAMAGED.format(path=self._label)} Nothing was changed.")
        return StoreRejected(f"The database would not take that ({error}). Nothing was changed.")
