"""The store in PostgreSQL, which many processes on many machines can share.

Every statement is safe to send twice, so after a lost connection it is simply sent again.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from queue import LifoQueue
from time import monotonic, sleep
from typing import Any
from uuid import uuid4

import psycopg

from oddie import StoreError, StoreRejected
from oddie.ports import Conflict, Put, Record, Write
from oddie_adapters.own_files import APPLICATION_ID
from oddie_adapters.storage.bounds import check_writes, encoded
from oddie_adapters.storage.database import Row, newer_schema_error, not_empty_error
from oddie_adapters.storage.postgres_server import (
    LOCK_TIMEOUT,
    Connection,
    Server,
    is_alive,
    is_final,
    is_outage,
)

CONNECTIONS = 8
OUTAGE_SECONDS = 20.0
"""How long calls are retried in an outage. A commit that may have landed gets three times this."""
_RETRY_SECONDS = 0.1
_SCHEMA_VERSION = 1

# Behind a pooler, a setting holds only if it is made in the same transaction.
_COMMIT = f"""SELECT oddie_commit(%s, %s, %b::bytea[], %b::bytea[], %b::bytea[],
    %s::bigint[], %s::double precision[]) FROM set_config('lock_timeout', '{LOCK_TIMEOUT}', true)"""
# A sweep skips locked rows, so it never waits and cannot deadlock.
_SWEEP = """WITH gone AS (DELETE FROM oddie_writers WHERE id IN (SELECT id FROM oddie_writers
        WHERE seen < now() - interval '30 days' FOR UPDATE SKIP LOCKED))
    DELETE FROM oddie_records WHERE (shelf, name) IN (SELECT shelf, name FROM oddie_records
        WHERE expires <= %s FOR UPDATE SKIP LOCKED)"""
_SELECT_ALL = "SELECT shelf, name, version, expires, value FROM oddie_records ORDER BY shelf, name"
_SCHEMA_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(APPLICATION_ID)})"

_UNCHANGED = "Nothing was changed."
_IN_DOUBT = "The connection was lost while saving. Check whether that was saved before you retry."


class _Writer:
    """One connection of the pool, which reconnects as needed.

    Its id and its count of commits are an idempotency key, by which the server skips a repeat.
    """

    def __init__(self, server: Server) -> None:
        self.id = uuid4()
        self.commits = 0
        self._server = server
        self._connection: Connection | None = None

    def connected(self) -> Connection:
        if self._connection is None or not is_alive(self._connection):
            self.disconnect()
            self._connection = self._server.connect()
        return self._connection

    def disconnect(self) -> None:
        if self._connection:
            self._connection.close()

    def close(self) -> None:
        if self._connection and self.commits:
            with suppress(psycopg.Error):
                self._connection.execute("DELETE FROM oddie_writers WHERE id = %s", (self.id,))
        self.disconnect()


class PostgresStore:
    def __init__(self, url: str, outage_seconds: float = OUTAGE_SECONDS) -> None:
        self._server = Server(url)
        self.label = self._server.label
        self._outage_seconds = outage_seconds
        self._down_since: float | None = None
        self._writers = [_Writer(self._server) for _ in range(CONNECTIONS)]
        self._idle: LifoQueue[_Writer] = LifoQueue()
        for writer in self._writers:
            self._idle.put(writer)
        with self._transaction() as db:
            self._prepare(db)

    def get(self, shelf: str, name: str) -> Record | None:
        query = "SELECT value, version FROM oddie_records WHERE shelf = %s AND name = %s"
        with self._pooled_writer() as writer:
            rows = self._execute(writer, query, (encoded(shelf), encoded(name)))
        return Record(name, *rows[0]) if rows else None

    def scan(
        self, shelf: str, *, after: str | None = None, limit: int | None = None, back: bool = False
    ) -> list[Record]:
        past = "" if after is None else f"AND name {'<' if back else '>'} %(after)s"
        query = f"""SELECT name, value, version FROM oddie_records WHERE shelf = %(shelf)s {past}
            ORDER BY name {"DESC" if back else "ASC"} LIMIT %(limit)s"""
        values = {"shelf": encoded(shelf), "after": encoded(after or ""), "limit": limit}
        with self._pooled_writer() as writer:
            rows = self._execute(writer, query, values)
        return [Record(name.decode(), value, version) for name, value, version in rows]

    def commit(self, writes: Sequence[Write]) -> None:
        if not writes:
            return
        check_writes(writes)
        columns = [list(column) for column in zip(*map(_as_row, writes), strict=True)]
        with self._pooled_writer() as writer:
            writer.commits += 1
            [(done,)] = self._execute(writer, _COMMIT, (writer.id, writer.commits, *columns))
        if not done:
            raise Conflict

    def sweep(self, now: float) -> None:
        with self._pooled_writer() as writer:
            self._execute(writer, _SWEEP, (now,))

    @contextmanager
    def snapshot(self) -> Iterator[Iterator[Row]]:
        with self._transaction() as db, closing(self._read(db)) as rows:
            yield rows

    @contextmanager
    def bulk_load(self, rows: Iterable[Row]) -> Iterator[Iterator[Row]]:
        with self._transaction(writes=True) as db:
            db.execute("LOCK oddie_records IN EXCLUSIVE MODE")
            if db.execute("SELECT FROM oddie_records LIMIT 1").rowcount:
                raise not_empty_error(self.label)
            with db.cursor().copy("COPY oddie_records FROM STDIN") as copy:
                for shelf, name, *rest in rows:
                    copy.write_row((shelf.encode(), name.encode(), *rest))
            db.execute("ANALYZE oddie_records")
            with closing(self._read(db)) as written:
                yield written

    def close(self) -> None:
        for writer in self._writers:
            writer.close()

    def _prepare(self, db: Connection) -> None:
        db.execute(_SCHEMA_LOCK)
        if db.execute("SELECT to_regclass('oddie_schema')").fetchone() == (None,):
            db.execute(files(__package__).joinpath("postgres.sql").read_bytes())
        if db.execute("SELECT FROM oddie_schema WHERE version > %s", (_SCHEMA_VERSION,)).rowcount:
            raise newer_schema_error(self.label)

    def _read(self, db: Connection) -> Generator[Row, None, None]:
        # Errors are converted here, so that during a copy they name the source and not the target.
        try:
            with db.cursor("everything", binary=True) as cursor:
                for shelf, name, version, expires, value in cursor.execute(_SELECT_ALL):
                    yield shelf.decode(), name.decode(), version, expires, value
        except psycopg.Error as error:
            raise self._failure(error, in_doubt=False) from None

    def _execute(self, writer: _Writer, query: str, values: Any) -> list[tuple[Any, ...]]:
        """Runs one statement, and retries while the server is unreachable."""
        began, in_doubt, tries = monotonic(), False, 0
        while True:
            sent = False
            try:
                db, sent = writer.connected(), True
                cursor = db.execute(query, values, binary=True)
                self._down_since = None
                return cursor.fetchall() if cursor.description else []
            except psycopg.errors.SerializationFailure:
                continue  # Behind a pooler the database's own isolation holds, which may be strict.
            except psycopg.Error as error:
                if not is_outage(error):
                    raise self._failure(error, in_doubt) from None
                writer.disconnect()
                in_doubt |= sent and query is _COMMIT
                # All calls share one wait, so that a long outage does not hold up each in turn.
                down_since = self._down_since = self._down_since or monotonic()
                if in_doubt:
                    deadline = began + 3 * self._outage_seconds
                else:
                    deadline = down_since + self._outage_seconds
                if tries and monotonic() > deadline:
                    raise self._failure(error, in_doubt) from None
            sleep(_RETRY_SECONDS if tries else 0)
            tries += 1

    @contextmanager
    def _transaction(self, *, writes: bool = False) -> Iterator[Connection]:
        """A transaction that is not retried. `writes` says that it changes the records."""
        committing = False
        try:
            with self._pooled_writer() as writer, (db := writer.connected()).transaction():
                yield db
                committing = writes
        except psycopg.Error as error:
            raise self._failure(error, committing and is_outage(error)) from None

    @contextmanager
    def _pooled_writer(self) -> Iterator[_Writer]:
        writer = self._idle.get()
        try:
            yield writer
        except BaseException:
            writer.disconnect()
            raise
        finally:
            self._idle.put(writer)

    def _failure(self, error: psycopg.Error, in_doubt: bool) -> StoreError:
        kind = StoreRejected if is_final(error) and not in_doubt else StoreError
        return kind(f"{self._server.explain(error)} {_IN_DOUBT if in_doubt else _UNCHANGED}")


def _as_row(write: Write) -> tuple[bytes, bytes | None, bytes | None, int | None, float | None]:
    shelf, name = write.shelf.encode(), None if write.name is None else write.name.encode()
    if isinstance(write, Put):
        expires = None if write.expires is None else float(write.expires)
        return shelf, name, write.value, write.expect, expires
    return shelf, name, None, None, None
