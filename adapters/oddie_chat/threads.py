"""Blocking work, kept off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from oddie import StoreError
from oddie_chat.pacing import delays, pause

T = TypeVar("T")
Args = TypeVarTuple("Args")

_log = logging.getLogger(__name__)

_LONGEST_STORE_DELAY_SECONDS = 2


class Threads:
    def __init__(self, count: int) -> None:
        self._pool = ThreadPoolExecutor(count)
        self._failing = False
        self.impatient = asyncio.Event()
        """Once this is set, `run` raises a `StoreError` and does not wait for the store."""

    async def once(self, work: Callable[[*Args], T], *args: *Args) -> T:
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
        waits = delays(_LONGEST_STORE_DELAY_SECONDS)
        while True:
            try:
                return await self.once(work, *args)
            except StoreError:
                if await pause(next(waits), unless=self.impatient):
                    raise

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.shutdown)
