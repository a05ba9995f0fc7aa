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
from typing import ClassVar, TypeVar

from msgspec import DecodeError, Struct, json

from oddie import Refusal

_OWNER_ONLY_FOLDER, _OWNER_ONLY_FILE = 0o700, 0o600


class Login(Struct, frozen=True):
    file_name: ClassVar[str] = "login.json"
    homeserver: str
    user: str
    device: str
    token: str
    passphrase: str


class CrossSigningKeys(Struct, frozen=True):
    """A pickled signing key for each of Matrix's three uses."""

    file_name: ClassVar[str] = "identity.json"
    user: str
    keys: dict[str, str]


S = TypeVar("S", Login, CrossSigningKeys)


class KeyFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.device_keys = path / "device.db"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Two processes with one device would each corrupt the other's sessions."""
        try:
            self.path.mkdir(_OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
            self.path.chmod(_OWNER_ONLY_FOLDER)
            (self.path / "lock").touch(_OWNER_ONLY_FILE)
        except OSError as error:
            raise self._unwritable(error) from None
        # SQLite's lock works on every system, and ends with the process however that ends.
        with closing(sqlite3.connect(self.path / "lock", timeout=0)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise Refusal(f"Another Oddie is using {self.path}. Stop it first.") from None
            yield

    def read(self, kind: type[S]) -> S | None:
        """Gives None if the file is missing or damaged."""
        path = self.path / kind.file_name
        try:
            return json.decode(path.read_bytes(), type=kind)
        except (FileNotFoundError, DecodeError, UnicodeDecodeError):
            return None
        except OSError as error:
            raise Refusal(f"{path} cannot be read: {error.strerror}.") from None

    def write(self, value: Login | CrossSigningKeys) -> None:
        """Replaces the file whole, or not at all."""
        path = self.path / value.file_name
        temporary = path.with_suffix(".new")
        try:
            temporary.touch(_OWNER_ONLY_FILE)
            with temporary.open("wb") as file:
                file.write(json.encode(value))
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        except OSError as error:
            raise self._unwritable(error) from None

    def clear_device(self) -> None:
        (self.path / Login.file_name).unlink(missing_ok=True)
        for file in self.path.glob(f"{self.device_keys.name}*"):
            file.unlink()
        self.device_keys.touch(_OWNER_ONLY_FILE)

    def _unwritable(self, error: OSError) -> Refusal:
        return Refusal(f"Oddie cannot write to {self.path}: {error.strerror}.")
