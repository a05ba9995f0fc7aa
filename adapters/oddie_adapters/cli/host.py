"""The composition root."""

import os
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING

from oddie import Engine, Refusal
from oddie.hosting import Catalogue
from oddie.ports import Dice, SeededDice, Store
from oddie_adapters.cli.plugins import load_catalogue, report_problems
from oddie_adapters.storage import open_store

if TYPE_CHECKING:
    from logging import Logger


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

    @cached_property
    def _logger(self) -> "Logger":
        from logging import getLogger

        from oddie_adapters.cli.fault_log import FaultLog

        logger, faults = getLogger("oddie"), FaultLog(lambda: self.home / "oddie.log")
        logger.addHandler(faults)
        self.callback(logger.removeHandler, faults)
        return logger

    def start_logging(self) -> "Logger":
        """From here on, faults go to `oddie.log`. A single command starts this only at a fault."""
        return self._logger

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
        return self.catalogue.engine(
            self.store, self._dice(), SystemClock(), sleep=time.sleep, logger=self.start_logging
        )

    @staticmethod
    def reopen() -> "Program":
        """The same store and plugins, for a worker process, which keeps them until it dies."""
        program = Program()
        program.start_logging()
        return program

    def _dice(self) -> Dice:
        seed = os.environ.get("ODDIE_SEED") if self.seed is None else self.seed
        try:
            return EntropyDice() if seed is None or seed == "" else SeededDice(int(seed))
        except ValueError:
            raise Refusal("ODDIE_SEED must be a whole number. Unset it for true dice.") from None

    def report_problems(self) -> None:
        report_problems(self.catalogue)
