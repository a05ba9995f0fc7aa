"""Unpacks an export into a folder of the user's, and keeps it up to date without harming it."""

from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated
from zipfile import BadZipFile, ZipFile

from msgspec import Meta, MsgspecError, Struct, json

from oddie import File, Refusal
from oddie_adapters.own_files import LiveDatabase, check_not_own
from oddie_adapters.terminal.files import cannot_write, replace_file

MANIFEST = ".oddie-export.json"
"""For each thing that was copied to the folder, the digest of each file as it was written."""

_UNTOUCHABLE = ""
_Manifest = dict[str, dict[str, Annotated[str, Meta(min_length=1)]]]


class Update(Struct):
    folder: Path
    written: list[str] = []
    left: list[str] = []
    """The files that differ from the export, and are the user's."""


def update(export: File, home: Path) -> Update:
    try:
        folder = Path(export.name).expanduser().resolve()
        check_not_own(folder, home)
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"{export.name} is a file. Give the name of a folder.")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with ZipFile(BytesIO(export.data)) as archive:
            return _Folder(folder, home).update(export, archive)
    except (OSError, ValueError, RuntimeError, BadZipFile) as error:
        raise cannot_write(export.name, error) from None


class _Folder:
    def __init__(self, root: Path, home: Path) -> None:
        self._root = root
        self._database = LiveDatabase(home)

    def update(self, export: File, archive: ZipFile) -> Update:
        manifest, result = self._manifest(), Update(self._root)
        ours = manifest.setdefault(export.folder, {})
        try:
            for name in archive.namelist():
                data, found = archive.read(name), self._digest(name)
                if found not in (None, ours.get(name), _digest(data)):
                    result.left.append(name)
                    continue
                if found != _digest(data):
                    (self._root / name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    replace_file(self._root / name, data)
                    result.written.append(name)
                ours[name] = _digest(data)
            for name in [] if export.partial else sorted(ours.keys() - archive.namelist()):
                found = self._digest(name)
                if found == ours.pop(name):
                    (self._root / name).unlink()
                elif found is not None:
                    result.left.append(name)
        finally:  # What has been written must not pass for the user's next time.
            replace_file(self._root / MANIFEST, json.encode(manifest))
        return result

    def _manifest(self) -> _Manifest:
        """Without it, every file that is there is taken to be the user's."""
        if self._is_an_ordinary_file(MANIFEST):
            with suppress(MsgspecError, UnicodeDecodeError, RecursionError):
                return json.decode((self._root / MANIFEST).read_bytes(), type=_Manifest)
        return {}

    def _digest(self, name: str) -> str | None:
        """None if the name is free. What may not be touched gets a digest that no file has."""
        if self._is_an_ordinary_file(name):
            return _digest((self._root / name).read_bytes())
        return None if self._is_inside(name) and not (self._root / name).exists() else _UNTOUCHABLE

    def _is_an_ordinary_file(self, name: str) -> bool:
        path = self._root / name
        return self._is_inside(name) and path.is_file() and path not in self._database

    def _is_inside(self, name: str) -> bool:
        """Whether the way to it goes only through this folder's own folders, and by no link."""
        if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts or "\0" in name:
            return False
        path = self._root / name
        parents = [self._root / each for each in PurePosixPath(name).parents]
        is_blocked = any(each.exists() and not each.is_dir() for each in parents)
        is_linked = any(each.is_symlink() for each in (path, *parents))
        return not (is_blocked or is_linked) and path.resolve().is_relative_to(self._root)


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
