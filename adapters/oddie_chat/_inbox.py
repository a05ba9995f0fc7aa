"""What a network has handed over, kept until it has been dealt with.

With this saved, a poller can confirm it and ask for more, however slow one chat is.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Self

from msgspec import MsgspecError

from oddie import StoreError
from oddie.ports import Drop, Put, Write
from oddie_chat._runtime import ChatRuntime

_log = logging.getLogger(__name__)

MOST_UNFINISHED = 500
"""Past this, the rest is left with the network for the moment."""
_KEPT_SECONDS = 7 * 24 * 60 * 60
_FLUSH_SECONDS = 1


class Inbox:
    """Keeps a network's events in the store until each is dealt with, so a crash loses none.

    `start(item)` gives the item's job to `ChatRuntime.enqueue`, and returns that task. Use the
    inbox with `async with`, inside `ChatRuntime.running`: entering starts the items left from the
    last run. An item may so be started twice, so give its command a `delivery`.
    """

    def __init__(self, runtime: ChatRuntime, start: Callable[[bytes], asyncio.Task[bool]]) -> None:
        self._runtime = runtime
        self._store = runtime.host.store
        self._shelf = f"{runtime.network}/inbox"
        self._start = start
        self._unfinished: set[asyncio.Task[bool]] = set()
        self._done: list[Write] = []

    async def __aenter__(self) -> Self:
        for record in await self._runtime.run_blocking(self._store.scan, self._shelf):
            try:
                self._begin(record.name, record.value)
            except MsgspecError as error:
                _log.warning("A saved message is damaged, and was skipped: %s", error)
                self._done.append(Drop(self._shelf, record.name))
        self._flushing = asyncio.create_task(self._flush())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._flushing.cancel()
        await self._runtime.finish_jobs()
        with suppress(StoreError):
            await self._commit([])

    async def add(self, items: Sequence[bytes], *also: Write) -> None:
        """Saves items, in one commit with any other writes, and starts them.

        Once this returns, it is safe to tell the network that they have arrived.
        """
        while len(self._unfinished) >= MOST_UNFINISHED:
            await asyncio.wait(self._unfinished, return_when=asyncio.FIRST_COMPLETED)
        now = time.time()
        named = {f"{now:017.6f}-{index:06}": item for index, item in enumerate(items)}
        puts = (Put(self._shelf, name, named[name], None, now + _KEPT_SECONDS) for name in named)
        await self._commit([*puts, *also])
        for name, item in named.items():
            self._begin(name, item)

    def _begin(self, name: str, item: bytes) -> None:
        task = self._start(item)
        self._unfinished.add(task)
        task.add_done_callback(partial(self._end, name))

    def _end(self, name: str, task: asyncio.Task[bool]) -> None:
        self._unfinished.discard(task)
        if not task.cancelled() and task.result():
            self._done.append(Drop(self._shelf, name))

    async def _commit(self, writes: list[Write]) -> None:
        done, self._done = self._done, []
        if done or writes:
            await self._runtime.run_blocking(self._store.commit, [*done, *writes])

    async def _flush(self) -> None:
        with suppress(StoreError):
            while True:
                await asyncio.sleep(_FLUSH_SECONDS)
                await self._commit([])
