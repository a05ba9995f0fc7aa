"""Copies one database into another and checks the copy. A copy that fails is undone."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import msgpack

from oddie import StoreError
from oddie_adapters.own_files import DATABASE, keep_private
from oddie_adapters.storage.database import Database, Row, not_empty_error
from oddie_adapters.storage.sqlite import SqliteStore


class _Checksum:
    """A count and a checksum of the rows that pass through."""

    def __init__(self) -> None:
        self.count = 0
        self.hash = sha256()

    def counting(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.count += 1
            self.hash.update(msgpack.encode(row))
            yield row


def copy_all(source: Database, target: Database) -> int:
    """Returns the number of records. The target must be empty; the source may be in use."""
    sent, found = _Checksum(), _Checksum()
    with source.snapshot() as rows, target.bulk_load(sent.counting(rows)) as written:
        for _ in found.counting(written):
            pass
        if not sent.count:
            raise StoreError(f"{source.label} is empty, so there is nothing to copy.")
        if found.hash.digest() != sent.hash.digest():
            raise StoreError(
                f"{target.label} did not read back as it was written, so the copy was undone. "
                "Check its disk."
            )
    return sent.count


def copy_to_file(source: Database, path: Path) -> int:
    """Like `copy_to_new_file`, but it also accepts an existing database that is empty."""
    if not os.path.lexists(path):
        return copy_to_new_file(source, path)
    if not path.is_file():
        raise StoreError(f"{path} is not a file. Name one, such as {path / DATABASE}.")
    if path.stat().st_size:
        with closing(SqliteStore(path, read_only=True)) as found, found.snapshot() as rows:
            if any(rows):
                raise not_empty_error(found.label)
    with suppress(OSError):  # The store says why a file cannot be written.
        keep_private(path)
    with closing(SqliteStore(path)) as target:
        return copy_all(source, target)


def copy_to_new_file(source: Database, path: Path) -> int:
    """Copies to a temporary file, which gets its name only once it is checked and on the disk."""
    _check_free(path)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".oddie-unfinished-", dir=path.parent) as folder:
            temporary = Path(folder, "copy")
            with closing(SqliteStore(temporary, label=str(path))) as target:
                target.use_single_file()
                count = copy_all(source, target)
            _move_into_place(temporary, path)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}.") from None
    return count


def _check_free(path: Path) -> None:
    # SQLite would replay a log left by an earlier file of this name into the new one.
    for taken in (path, Path(f"{path}-wal"), Path(f"{path}-journal")):
        if os.path.lexists(taken):
            raise not_empty_error(str(taken))


def _move_into_place(temporary: Path, path: Path) -> None:
    try:
        path.hardlink_to(temporary)  # Unlike a rename, this cannot replace a file.
    except OSError:  # The name was taken meanwhile, or this disk has no links.
        _check_free(path)
        temporary.rename(path)
    with suppress(OSError):  # Not every system can sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
