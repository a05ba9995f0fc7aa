"""The stores, which all keep one contract."""

from pathlib import Path

from oddie._errors import StoreError
from oddie_adapters.storage.database import Database
from oddie_adapters.storage.sqlite import SqliteStore

FILE_NAME = "oddie.db"


def open_store(home: Path, url: str | None) -> Database:
    """The PostgreSQL database at `url`, or without one, the SQLite file in the data folder."""
    return open_postgres(url) if url else SqliteStore(home / FILE_NAME)


def open_postgres(url: str) -> Database:
    try:
        from oddie_adapters.storage.postgres import PostgresStore
    except ImportError:
        raise StoreError(
            "PostgreSQL needs a driver that is not installed. Install Oddie again with its "
            "postgres extra, or add the driver: pip install 'psycopg[binary]'"
        ) from None
    return PostgresStore(url)
