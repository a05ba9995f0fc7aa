"""Copies one database into another: all of it, checked, or none."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import msgpack

from oddie import StoreError
from oddie_adapters.storage.database import Database, Row, occupied
from oddie_adapters.storage.sqlite import SqliteStore


class _Tally:
    """A count and a checksum of the rows that pass through."""

    def __init__(self) -> None:
        self.count = 0
        self.checksum = sha256()

    def counting(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.count += 1
            self.checksum.update(msgpack.encode(row))
            yield row


def copy_all(source: Database, target: Database) -> int:
    """Gives the number of records. The target must be empty; the source may be in use."""
    sent, found = _Tally(), _Tally()
    with source.snapshot() as rows, target.filling(sent.counting(rows)) as written:
        for _ in found.counting(written):
            pass
        if not sent.count:
            raise StoreError(f"{source.label} is empty, so there is nothing to copy.")
        if found.checksum.digest() != sent.checksum.digest():
            raise StoreError(
                f"{target.label} did not read back as it was written, so the copy was undone. "
                "Check its disk."
            )
    return sent.count


def copy_to_file(source: Database, path: Path) -> int:
    """As `copy_to_new_file`, but a database that is there and holds nothing will do."""
    if not os.path.lexists(path):
        return copy_to_new_file(source, path)
    if not path.is_file():
        raise StoreError(f"{path} is not a file. Name one, such as {path / 'oddie.db'}.")
    if path.stat().st_size:
        with closing(SqliteStore(path, read_only=True)) as found, found.snapshot() as rows:
            if any(rows):
                raise occupied(found.label)
    with closing(SqliteStore(path)) as target:
        return copy_all(source, target)


def copy_to_new_file(source: Database, path: Path) -> int:
    """The file gets its name only once it is whole, checked and on the disk."""
    _check_free(path)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".oddie-unfinished-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            with closing(SqliteStore(draft, label=str(path))) as target:
                target.fold()
                count = copy_all(source, target)
            _name(draft, path)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}.") from None
    return count


def _check_free(path: Path) -> None:
    # SQLite would replay a log left by an earlier file of this name into the new one.
    for taken in (path, Path(f"{path}-wal"), Path(f"{path}-journal")):
        if os.path.lexists(taken):
            raise occupied(str(taken))


def _name(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)  # Unlike a rename, this cannot replace a file.
    except OSError:  # The name was taken meanwhile, or this disk has no links.
        _check_free(path)
        draft.rename(path)
    with suppress(OSError):  # Not every system can sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
