"""The `Store` port in SQLite and in PostgreSQL."""

from contextlib import suppress
from pathlib import Path

from oddie import StoreError
from oddie_adapters.own_files import DATABASE
from oddie_adapters.storage.database import Database
from oddie_adapters.storage.sqlite import SqliteStore


def open_store(home: Path, url: str | None) -> Database:
    """The PostgreSQL database at `url`, or without one, the SQLite file in the data folder."""
    if not url:
        return SqliteStore(home / DATABASE)
    with suppress(OSError):  # Front ends keep small files there, but work without it.
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return open_postgres(url)


def open_postgres(url: str) -> Database:
    try:
        from oddie_adapters.storage.postgres import PostgresStore
    except ImportError:
        raise StoreError(
            "PostgreSQL needs a driver that is not installed. Install Oddie again with its "
            "postgres extra, or add the driver: pip install 'psycopg[binary]'"
        ) from None
    return PostgresStore(url)
