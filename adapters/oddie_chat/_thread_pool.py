"""Blocking work, kept off the event loop, and stopped if it runs on."""

import asyncio
import logging
from collections.abc import Callable, Collection
from functools import partial
from types import CodeType
from typing import Any, TypeVar, TypeVarTuple

from oddie import StoreError, StoreRejected, limits
from oddie.ports import Store
from oddie_chat._deferred import NotYetKnown
from oddie_chat._retry import RetryPolicy, retry
from oddie_chat._shares import Shares
from oddie_chat._threads import CallThread

T = TypeVar("T")
Args = TypeVarTuple("Args")

_log = logging.getLogger(__name__)

_TICK_SECONDS = 0.1
_THREADS_EACH = 2


class TookTooLong(Exception):
    """The work was stopped at its time limit."""


def is_outage(error: BaseException) -> bool:
    return isinstance(error, StoreError) and not isinstance(error, StoreRejected)


class ThreadPool:
    def __init__(
        self, size: int, store: Store, final: tuple[type[Exception], ...] = (StoreRejected,)
    ) -> None:
        self._shares = Shares(size, each=_THREADS_EACH)
        self._idle: list[CallThread] = []
        self._left_behind: list[CallThread] = []
        methods = (store.get, store.scan, store.commit, store.sweep)
        self._store_code = {method.__code__ for method in methods}
        self._failing = False
        self.stopping = asyncio.Event()
        """Once this is set, `run` raises a `StoreError` and does not wait for the store."""
        self.until_stored = RetryPolicy(
            on=(StoreError,),
            never_on=final,
            max_backoff_seconds=2,
            give_up=self.stopping,
        )
        """Tries for as long as the store is away."""

    async def run(
        self,
        work: Callable[[*Args], T],
        *args: *Args,
        seconds: float = limits.COMMAND_SECONDS,
        owner: str | None = None,
    ) -> T:
        """Starts again after each outage of the store, and each `deferred` answer that it needs."""
        while True:
            try:
                return await retry(
                    self.until_stored,
                    lambda: self.run_once(work, *args, seconds=seconds, owner=owner),
                )
            except NotYetKnown as unknown:
                await unknown.find_out()

    async def run_once(
        self,
        work: Callable[[*Args], T],
        *args: *Args,
        seconds: float = limits.COMMAND_SECONDS,
        owner: str | None = None,
    ) -> T:
        try:
            async with self._shares.one_for(owner):
                result = await self._on_a_thread(partial(work, *args), seconds)
        except StoreError as error:
            if is_outage(error) and not self._failing:
                _log.warning("Waiting for the database: %s", error)
                self._failing = True
            raise
        self._failing = False
        return result

    async def close(self) -> None:
        """Waits only for calls to the store, which is about to be closed."""
        for thread in self._idle:
            thread.retire()
        self._idle.clear()
        while any(thread.is_inside(self._store_code) for thread in self._left_behind):
            await asyncio.sleep(_TICK_SECONDS)

    async def _on_a_thread(self, work: Callable[[], T], seconds: float) -> T:
        thread = self._idle.pop() if self._idle else CallThread()
        future: asyncio.Future[T] = thread.call(work)
        limit = _TimeLimit(thread, future, seconds, self._store_code)
        try:
            return await future
        finally:
            limit.cancel()
            if limit.reached or future.cancelled():
                self._leave_behind(thread)
            else:
                self._idle.append(thread)

    def _leave_behind(self, thread: CallThread) -> None:
        thread.retire()
        self._left_behind = [each for each in (*self._left_behind, thread) if each.is_alive()]


class _TimeLimit:
    """Time in the store is not counted, and to interrupt the store could break a transaction."""

    def __init__(
        self,
        thread: CallThread,
        future: asyncio.Future[Any],
        seconds: float,
        store_code: Collection[CodeType],
    ) -> None:
        self._thread = thread
        self._future = future
        self._left = seconds
        self._store_code = store_code
        self._timer = future.get_loop().call_later(_TICK_SECONDS, self._tick)

    @property
    def reached(self) -> bool:
        return self._left <= 0

    def cancel(self) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        if self._future.done():
            return
        if not self._thread.is_inside(self._store_code):
            self._left -= _TICK_SECONDS
        if self.reached:
            self._thread.interrupt()
            self._future.set_exception(TookTooLong())
        else:
            self._timer = self._future.get_loop().call_later(_TICK_SECONDS, self._tick)
