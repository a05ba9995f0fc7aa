"""What backups and copies need from a store, beyond the core's `Store` port."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Protocol

from oddie import StoreError
from oddie.ports import Store

Row = tuple[str, str, int, float | None, bytes]
"""A record in full: its shelf, name, version, expiry and value."""


class Database(Store, Protocol):
    @property
    def label(self) -> str:
        """The database's name in messages. It never holds a password."""

    def snapshot(self) -> AbstractContextManager[Iterator[Row]]:
        """Every record as of one moment, by shelf and name. It does not block writers."""

    def bulk_load(self, rows: Iterable[Row]) -> AbstractContextManager[Iterator[Row]]:
        """Writes rows to an empty database and reads them back. Leaving the block commits."""

    def close(self) -> None: ...


def newer_schema_error(label: str) -> StoreError:
    return StoreError(f"{label} was written by a newer Oddie. Upgrade Oddie to use it.")


def not_empty_error(label: str) -> StoreError:
    return StoreError(
        f"{label} already holds data, which Oddie never overwrites. Nothing was changed. "
        "Move it aside, or name a new one."
    )
