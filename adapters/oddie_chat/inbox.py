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
from oddie.ports import Drop, Put, Store, Write
from oddie_chat.desk import Desk

_log = logging.getLogger(__name__)

MOST_IN_HAND = 500
"""Past this, the rest is left with the network for the moment."""
_KEPT_SECONDS = 7 * 24 * 60 * 60
_TIDY_SECONDS = 1


class Inbox:
    """`start(item)` queues an item at the desk. Entering starts those left from the last run."""

    def __init__(
        self, desk: Desk, store: Store, network: str, start: Callable[[bytes], asyncio.Task[bool]]
    ) -> None:
        self._desk = desk
        self._store = store
        self._shelf = f"{network}/inbox"
        self._start = start
        self._in_hand: set[asyncio.Task[bool]] = set()
        self._done: list[Write] = []

    async def __aenter__(self) -> Self:
        for record in await self._desk.off_loop(self._store.scan, self._shelf):
            try:
                self._begin(record.name, record.value)
            except MsgspecError as error:
                _log.warning("A saved message is damaged, and was skipped: %s", error)
                self._done.append(Drop(self._shelf, record.name))
        self._tidying = asyncio.create_task(self._tidy())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._tidying.cancel()
        await self._desk.close_queues()
        with suppress(StoreError):
            await self._commit([])

    async def take(self, items: Sequence[bytes], *also: Write) -> None:
        """Saves items, with any other writes, and starts them. One may be started again later."""
        while len(self._in_hand) >= MOST_IN_HAND:
            await asyncio.wait(self._in_hand, return_when=asyncio.FIRST_COMPLETED)
        now = time.time()
        named = {f"{now:017.6f}-{order:06}": item for order, item in enumerate(items)}
        puts = (Put(self._shelf, name, named[name], None, now + _KEPT_SECONDS) for name in named)
        await self._commit([*puts, *also])
        for name, item in named.items():
            self._begin(name, item)

    def _begin(self, name: str, item: bytes) -> None:
        task = self._start(item)
        self._in_hand.add(task)
        task.add_done_callback(partial(self._end, name))

    def _end(self, name: str, task: asyncio.Task[bool]) -> None:
        self._in_hand.discard(task)
        if not task.cancelled() and task.result():
            self._done.append(Drop(self._shelf, name))

    async def _commit(self, writes: list[Write]) -> None:
        done, self._done = self._done, []
        if done or writes:
            await self._desk.off_loop(self._store.commit, [*done, *writes])

    async def _tidy(self) -> None:
        with suppress(StoreError):
            while True:
                await asyncio.sleep(_TIDY_SECONDS)
                await self._commit([])
