"""What a host needs from a store, beyond what the core does."""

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
        """Says which database this is, and holds no password."""

    def snapshot(self) -> AbstractContextManager[Iterator[Row]]:
        """Every record as of one moment, by shelf and name. No writer has to wait."""

    def filling(self, rows: Iterable[Row]) -> AbstractContextManager[Iterator[Row]]:
        """Writes rows to an empty database and reads them back. Leaving the block commits."""

    def close(self) -> None: ...


def occupied(label: str) -> StoreError:
    return StoreError(
        f"{label} already holds data, which Oddie never overwrites. Nothing was changed. "
        "Move it aside, or name a new one."
    )
