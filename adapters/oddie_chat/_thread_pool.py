"""Blocking work, kept off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from oddie import StoreError
from oddie_chat._retry import RetryPolicy, retry

T = TypeVar("T")
Args = TypeVarTuple("Args")

_log = logging.getLogger(__name__)


class ThreadPool:
    def __init__(self, size: int) -> None:
        self._pool = ThreadPoolExecutor(size)
        self._failing = False
        self.stopping = asyncio.Event()
        """Once this is set, `run` raises a `StoreError` and does not wait for the store."""
        self._policy = RetryPolicy(on=(StoreError,), max_backoff_seconds=2, give_up=self.stopping)

    async def run_once(self, work: Callable[[*Args], T], *args: *Args) -> T:
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._pool, work, *args)
        except StoreError as error:
            if not self._failing:
                _log.warning("Waiting for the database: %s", error)
            self._failing = True
            raise
        self._failing = False
        return result

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Tries for as long as the store fails."""
        return await retry(self._policy, lambda: self.run_once(work, *args))

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.shutdown)
