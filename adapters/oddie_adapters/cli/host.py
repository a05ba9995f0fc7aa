"""The composition root."""

import logging
import os
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from random import SystemRandom
from typing import Self

from oddie import Engine, Refusal
from oddie.hosting import Catalogue
from oddie.ports import Dice, SeededDice, Store
from oddie_adapters.cli.plugins import load_catalogue, report_problems
from oddie_adapters.own_files import keep_private
from oddie_adapters.storage import open_store

_LOG_BYTES = 1_000_000


class EntropyDice:
    def __init__(self) -> None:
        self._below = SystemRandom().randrange

    def roll(self, sides: int) -> int:
        return self._below(sides) + 1


class SystemClock:
    def now(self) -> float:
        return time.time()


class Program(ExitStack):
    """The running program. Each part is made on first use, and closed on leaving."""

    seed: int | None = None

    def __enter__(self) -> Self:
        faults = _FaultLog(lambda: self.home / "oddie.log")
        logging.getLogger("oddie").addHandler(faults)
        self.callback(logging.getLogger("oddie").removeHandler, faults)
        return self

    @cached_property
    def home(self) -> Path:
        if chosen := os.environ.get("ODDIE_HOME"):
            return Path(chosen).expanduser()
        from platformdirs import user_data_path

        return user_data_path("oddie", appauthor=False)

    @property
    def database_url(self) -> str | None:
        return os.environ.get("ODDIE_DATABASE_URL") or None

    @cached_property
    def catalogue(self) -> Catalogue:
        return load_catalogue(self.home)

    @cached_property
    def store(self) -> Store:
        store = open_store(self.home, self.database_url)
        self.callback(store.close)
        return store

    @cached_property
    def engine(self) -> Engine:
        return self.catalogue.engine(self.store, self._dice(), SystemClock(), sleep=time.sleep)

    @staticmethod
    def reopen() -> "Program":
        """The same store and plugins, for a worker process, which keeps them until it dies."""
        return Program().__enter__()

    def _dice(self) -> Dice:
        seed = os.environ.get("ODDIE_SEED") if self.seed is None else self.seed
        try:
            return EntropyDice() if seed is None or seed == "" else SeededDice(int(seed))
        except ValueError:
            raise Refusal("ODDIE_SEED must be a whole number. Unset it for true dice.") from None

    def report_problems(self) -> None:
        report_problems(self.catalogue)


class _FaultLog(logging.Handler):
    """Keeps tracebacks in a file, off the player's screen, even when the file cannot be written."""

    def __init__(self, path: Callable[[], Path]) -> None:
        super().__init__(logging.ERROR)
        self._path = path
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        try:
            path = self._path()
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            keep_private(path)
            full = path.stat().st_size > _LOG_BYTES
            with path.open("w" if full else "a", encoding="utf-8", errors="replace") as log:
                print(self.format(record), file=log)
        except OSError:
            pass
