"""The user's own files, which only a terminal may name."""

import os
from collections.abc import Sequence
from pathlib import Path

from oddie import File, Refusal
from oddie.limits import MEGABYTE
from oddie_adapters.own_files import LiveDatabase, check_replaceable

FILES_IN_A_FOLDER = 10_000
_PICTURES = "shown-pictures"
_MEDIA = ("image/", "audio/", "video/", "font/", "application/pdf")


class LocalFiles:
    def __init__(self, home: Path) -> None:
        self._home = home

    def read(self, path: str, limit: int) -> Sequence[File]:
        try:
            return self._read(Path(path).expanduser(), limit)
        except (OSError, ValueError, RuntimeError) as error:
            raise cannot_read(path, error) from None

    def _read(self, root: Path, limit: int) -> list[File]:
        database = LiveDatabase(self._home)
        if root in database:
            raise Refusal(f"{root} is Oddie's database. Name a table file or a save instead.")
        named = {root.name: root} if not root.is_dir() else _within(root)
        files, left = [], limit
        for name, path in named.items():
            if path.exists() and not path.is_file():
                raise Refusal(f"{path} is not an ordinary file. Name a file or a folder.")
            if path in database:
                continue
            with path.open("rb") as opened:
                files.append(File(name, opened.read(left + 1)))
            left -= len(files[-1].data)
            if left < 0:
                raise Refusal(f"{root} is over the limit of {limit // MEGABYTE} MB. Split it up.")
        return files


def _within(folder: Path) -> dict[str, Path]:
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if path.is_file() and not _is_media(path):
                found[path.relative_to(folder).as_posix()] = path
        if len(found) > FILES_IN_A_FOLDER:
            raise Refusal(f"{folder} holds over {FILES_IN_A_FOLDER:,} files. Name a part of it.")
    return found


def _is_media(path: Path) -> bool:
    """A vault or a module is mostly pictures, which should not count against the limit."""
    from mimetypes import guess_type

    kind = guess_type(path.name)[0] or ""
    return kind.startswith(_MEDIA) or path.suffix.lower() == ".webp"


def write(file: File, home: Path) -> Path:
    """Writes a file whole or not at all. Only its owner can read it, as it may hold secrets."""
    try:
        path = Path(file.name).expanduser().resolve()
        if path.exists() and not path.is_file():
            raise Refusal(f"{file.name} is not an ordinary file. Give the name of a file.")
        check_replaceable(Path(file.name).expanduser(), home)
        replace_file(path, file.data)
    except (OSError, ValueError, RuntimeError) as error:
        raise cannot_write(file.name, error) from None
    return path


def write_picture(picture: File, home: Path) -> Path:
    """Puts a copy to look at in the data folder, where it can replace none of the user's files."""
    path = home / _PICTURES / Path(picture.name).name
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    replace_file(path, picture.data)
    return path


def remove_pictures(home: Path) -> None:
    """They are only copies, and showing a page writes its picture again."""
    from shutil import rmtree

    rmtree(home / _PICTURES, ignore_errors=True)


def replace_file(path: Path, data: bytes) -> None:
    from tempfile import mkstemp  # It is slow to import.

    descriptor, name = mkstemp(".part", ".oddie-", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as draft:
            draft.write(data)
            draft.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def cannot_read(path: str, error: Exception) -> Refusal:
    return Refusal(f"Cannot read {path}: {_reason(error)}. Check the path.")


def cannot_write(path: str, error: Exception) -> Refusal:
    return Refusal(f"Cannot write {path}: {_reason(error)}. Try another place.")


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or "that is no path"
