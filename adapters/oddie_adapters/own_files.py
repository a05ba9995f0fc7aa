"""Oddie's own files: who may read them, and keeping a typed path from replacing one."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from oddie import Refusal

DATABASE = "oddie.db"
APPLICATION_ID = b"Oddi"
"""What marks a SQLite file as Oddie's."""

_OWNER_ONLY = 0o600
_FILES = ("oddie.toml", "oddie.log", "history")
_FOLDERS = ("matrix", "plugins")
_SQLITE_SUFFIXES = ("-wal", "-shm", "-journal")
_SQLITE_START = b"SQLite format 3\0"
_HEAD_BYTES = 72
"""A SQLite file's header, up to the end of its application id."""


def keep_private(path: Path) -> None:
    """Creates a file if need be, and lets only its owner read it."""
    path.touch(_OWNER_ONLY)
    if path.is_file():  # It may be a link to /dev/null.
        with suppress(OSError):  # Some disks have no permissions.
            path.chmod(_OWNER_ONLY)


class LiveDatabase:
    """The files of the database. Even to read one would drop this process's SQLite locks on it."""

    def __init__(self, home: Path) -> None:
        self._files = [each for each in _database_files(home) if os.path.isfile(each)]  # noqa: PTH113

    def __contains__(self, path: Path) -> bool:
        with suppress(OSError):
            return any(path.samefile(each) for each in self._files)
        return False


def check_not_own(path: Path, home: Path) -> None:
    """Refuses a path that leads to one of Oddie's own files, or to where one would be."""
    real = _real(path)
    if any(_is_same(real, each) for each in (*_database_files(home), *_other_files(home))) or any(
        _is_same(parent, home / name) for parent in (real, *real.parents) for name in _FOLDERS
    ):
        raise _own_file_refusal(path)


def check_replaceable(path: Path, home: Path) -> None:
    """Like `check_not_own`, and refuses a backup or another data folder's database too."""
    check_not_own(path, home)
    if _is_part_of_a_database(_real(path), home):
        raise _own_file_refusal(path)


def _own_file_refusal(path: Path) -> Refusal:
    return Refusal(
        f"{path} is one of Oddie's own files, which it never overwrites. Choose another name."
    )


def _database_files(home: Path) -> Iterator[Path]:
    for database in {home / DATABASE, _real(home / DATABASE)}:
        yield database
        yield from (Path(f"{database}{suffix}") for suffix in _SQLITE_SUFFIXES)


def _other_files(home: Path) -> Iterator[Path]:
    yield from (home / name for name in _FILES)
    if settings := os.environ.get("ODDIE_CONFIG"):
        yield Path(os.path.expanduser(settings))  # noqa: PTH111
    for name in _FOLDERS:
        for parent, _, names in os.walk(home / name):
            yield from (Path(parent, each) for each in names)


def _is_part_of_a_database(path: Path, home: Path) -> bool:
    for suffix in ("", *_SQLITE_SUFFIXES):
        database = Path(str(path).removesuffix(suffix))
        with suppress(OSError):
            if database.is_file() and database not in LiveDatabase(home):
                with database.open("rb") as file:
                    head = file.read(_HEAD_BYTES)
                if head.startswith(_SQLITE_START) and head.endswith(APPLICATION_ID):
                    return True
    return False


def _is_same(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, or would once it is made, on a disk that ignores case."""
    with suppress(OSError):
        return one.samefile(other)
    one, other = _real(one), _real(other)
    if one.name.casefold() != other.name.casefold() or one == one.parent:
        return False
    return _is_same(one.parent, other.parent)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises at a loop of links.
