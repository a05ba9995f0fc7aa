"""The store as one SQLite file. A commit is on the disk before it returns."""

import sqlite3
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic, sleep

from oddie import StoreError
from oddie.limits import MEGABYTE
from oddie.ports import Conflict, Put, Record, Write
from oddie_adapters.own_files import APPLICATION_ID, keep_private
from oddie_adapters.storage.bounds import check_writes
from oddie_adapters.storage.database import Row, newer_schema_error, not_empty_error
from oddie_adapters.storage.sqlite_errors import DAMAGED, Locked
from oddie_adapters.storage.sqlite_space import FreeSpace

_APPLICATION = int.from_bytes(APPLICATION_ID)
_SCHEMA_VERSION = 1
_SCHEMA = (
    """CREATE TABLE records (
        shelf TEXT NOT NULL, name TEXT NOT NULL, version INTEGER NOT NULL, expires REAL,
        value BLOB NOT NULL, PRIMARY KEY (shelf, name))""",
    "CREATE INDEX expiring ON records (expires) WHERE expires IS NOT NULL",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {_SCHEMA_VERSION}",
)
_PUT = """INSERT INTO records VALUES (?, ?, 1, ?, ?) ON CONFLICT (shelf, name)
    DO UPDATE SET version = version + 1, expires = excluded.expires, value = excluded.value"""
_ADD = "INSERT INTO records VALUES (?, ?, 1, ?, ?) ON CONFLICT (shelf, name) DO NOTHING"
_REPLACE = """UPDATE records SET version = version + 1, expires = ?, value = ?
    WHERE shelf = ? AND name = ? AND version = ?"""
_SELECT_ALL = "SELECT shelf, name, version, expires, value FROM records ORDER BY shelf, name"
_BUSY_SECONDS = 30
_KEPT_LOG_BYTES = 5 * MEGABYTE
"""Just over the size at which SQLite reuses its log, so only a large commit's growth is cut off."""


class SqliteStore:
    def __init__(self, path: Path, *, read_only: bool = False, label: str = "") -> None:
        self.label = label or str(path)
        self._locked = Locked(self.label)
        with self._locked:
            if not (read_only or path.exists()):
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                keep_private(path)  # It holds referees' secrets.
            self._db = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._free_space = FreeSpace(self._db, self._locked.lock)
            try:
                self._prepare(read_only)
            except BaseException:
                self._db.close()
                raise

    def get(self, shelf: str, name: str) -> Record | None:
        query = "SELECT name, value, version FROM records WHERE shelf = ? AND name = ?"
        with self._locked:
            row = self._db.execute(query, (shelf, name)).fetchone()
        return Record(*row) if row else None

    def scan(
        self, shelf: str, *, after: str | None = None, limit: int | None = None, back: bool = False
    ) -> list[Record]:
        past = "" if after is None else f"AND name {'<' if back else '>'} :after"
        query = f"""SELECT name, value, version FROM records WHERE shelf = :shelf {past}
            ORDER BY name {"DESC" if back else "ASC"} LIMIT :limit"""
        values = {"shelf": shelf, "after": after, "limit": -1 if limit is None else limit}
        with self._locked:
            return [Record(*row) for row in self._db.execute(query, values)]

    def commit(self, writes: Sequence[Write]) -> None:
        check_writes(writes)
        with self._locked, self._transaction():
            for write in writes:
                if isinstance(write, Put):
                    self._put(write)
                elif write.name is None:
                    self._db.execute("DELETE FROM records WHERE shelf = ?", (write.shelf,))
                else:
                    query = "DELETE FROM records WHERE shelf = ? AND name = ?"
                    self._db.execute(query, (write.shelf, write.name))
        if any(write.name is None for write in writes):  # Lesser gaps are soon filled again.
            self._free_space.release()

    def sweep(self, now: float) -> None:
        with self._locked:
            self._db.execute("DELETE FROM records WHERE expires <= ?", (now,))
        self._free_space.release()

    @contextmanager
    def snapshot(self) -> Iterator[Iterator[Row]]:
        with closing(self._read()) as rows:
            yield rows

    @contextmanager
    def bulk_load(self, rows: Iterable[Row]) -> Iterator[Iterator[Row]]:
        with self._locked, self._transaction():
            if self._db.execute("SELECT 1 FROM records LIMIT 1").fetchall():
                raise not_empty_error(self.label)
            self._db.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?)", rows)
            with self.snapshot() as written:
                yield written

    def use_single_file(self) -> None:
        """Turns off the write-ahead log, so that the file can be opened on a read-only disk."""
        with self._locked:
            self._db.execute("PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        with self._locked:
            self._db.close()

    def _read(self) -> Generator[Row, None, None]:
        # Errors are converted here, so that during a copy they name the source and not the target.
        with self._locked:
            yield from self._db.execute(_SELECT_ALL)

    def _put(self, put: Put) -> None:
        key, content = (put.shelf, put.name), (put.expires, put.value)
        if put.expect:
            written = self._db.execute(_REPLACE, (*content, *key, put.expect))
        else:
            written = self._db.execute(_PUT if put.expect is None else _ADD, (*key, *content))
        if not written.rowcount:
            raise Conflict

    def _prepare(self, read_only: bool) -> None:
        # This check comes before any write, so that another program's file is left as it was.
        empty = self._is_empty()
        if read_only:
            self._db.execute("PRAGMA query_only = ON")
            return
        # On macOS, a plain fsync stops at a disk's cache.
        self._db.execute("PRAGMA fullfsync = ON")
        if empty:
            self._free_space.track_in_new_file()
        self._switch_to_wal()
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute(f"PRAGMA journal_size_limit = {_KEPT_LOG_BYTES}")
        if empty:
            with self._transaction():
                for statement in _SCHEMA if self._is_empty() else ():
                    self._db.execute(statement)
        self._free_space.track_in_old_file()

    def _is_empty(self) -> bool:
        query = """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
            FROM pragma_application_id, pragma_user_version"""
        application, version, tables = self._db.execute(query).fetchone()
        if tables and application != _APPLICATION:
            raise StoreError(DAMAGED.format(path=self.label))
        if version > _SCHEMA_VERSION:
            raise newer_schema_error(self.label)
        return not tables

    def _switch_to_wal(self) -> None:
        # Two processes may create the database at once, and SQLite does not wait for this lock.
        deadline = monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                    raise
                sleep(0.01)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._db.execute("COMMIT")
        except BaseException:
            self._db.rollback()
            raise
