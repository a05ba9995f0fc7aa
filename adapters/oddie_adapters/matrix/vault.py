"""The folder of the bot's credentials and keys, which only its owner can read.

login.json      the device, its access token, and the passphrase of its keys
device.db       the device's keys, in nio's format
identity.json   the cross-signing keys, which outlive any device
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, Struct, json

from oddie import Refusal

S = TypeVar("S", bound=Struct)

_OWNER_ONLY_FOLDER, _OWNER_ONLY_FILE = 0o700, 0o600


class Login(Struct, frozen=True):
    homeserver: str
    user: str
    device: str
    token: str
    passphrase: str


class Identity(Struct, frozen=True):
    """A pickled signing key for each of Matrix's three uses."""

    user: str
    keys: dict[str, str]


class Vault:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.device_keys = folder / "device.db"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Two processes with one device would each spoil the other's sessions."""
        try:
            self.folder.mkdir(_OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
            self.folder.chmod(_OWNER_ONLY_FOLDER)
            (self.folder / "lock").touch(_OWNER_ONLY_FILE)
        except OSError as error:
            raise self._unwritable(error) from None
        # SQLite's lock works on every system, and ends with the process however that ends.
        with closing(sqlite3.connect(self.folder / "lock", timeout=0)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise Refusal(f"Another Oddie is using {self.folder}. Stop it first.") from None
            yield

    def read(self, kind: type[S]) -> S | None:
        """What is missing or damaged is made afresh."""
        try:
            return json.decode(self._path(kind).read_bytes(), type=kind)
        except (FileNotFoundError, DecodeError, UnicodeDecodeError):
            return None
        except OSError as error:
            raise Refusal(f"{self._path(kind)} cannot be read: {error.strerror}.") from None

    def write(self, value: Struct) -> None:
        """Replaces the file whole, or not at all."""
        path = self._path(type(value))
        draft = path.with_suffix(".new")
        try:
            draft.touch(_OWNER_ONLY_FILE)
            with draft.open("wb") as file:
                file.write(json.encode(value))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            raise self._unwritable(error) from None

    def clear_device(self) -> None:
        self._path(Login).unlink(missing_ok=True)
        for file in self.folder.glob(f"{self.device_keys.name}*"):
            file.unlink()
        self.device_keys.touch(_OWNER_ONLY_FILE)

    def _path(self, kind: type) -> Path:
        return self.folder / f"{kind.__name__.lower()}.json"

    def _unwritable(self, error: OSError) -> Refusal:
        return Refusal(f"Oddie cannot write to {self.folder}: {error.strerror}.")
