"""What a network has handed over, kept until it has been dealt with.

With this saved, a poller can confirm it and ask for more, however slow one chat is.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from secrets import token_hex
from typing import Self

from msgspec import MsgspecError

from oddie import StoreError, limits
from oddie.ports import Drop, Put, Write
from oddie_chat._command_runner import left_over
from oddie_chat._runtime import ChatRuntime

_log = logging.getLogger(__name__)

_MOST_UNFINISHED = 2_000
"""Past this, the rest is left with the network for the moment."""
_COUNTED_FOR_EACH = 5
"""How much of one sender's backlog counts towards that, so that a few cannot fill the inbox."""
_KEPT_SECONDS = 7 * 24 * 60 * 60
_FLUSH_SECONDS = 1
_SKIPPED = (
    f"{limits.WAITING_COMMANDS:,} commands are waiting already, which is my limit, so I am "
    "skipping new ones. Send that again once I have caught up."
)


class Inbox:
    """Keeps a network's events in the store until each is dealt with, so a crash loses none.

    `start(item)` gives the item's job to `ChatRuntime.enqueue`, and returns that task. Use the
    inbox with `async with`, inside `ChatRuntime.running`: entering starts the items left from the
    last run. An item may so be started twice, so give its command a `delivery`.

    `sender_of(item)` names whose share of the inbox an item takes. One that is over that share is
    not kept, and is given to `refuse(item, reason)`.
    """

    def __init__(
        self,
        runtime: ChatRuntime,
        start: Callable[[bytes], asyncio.Task[bool]],
        sender_of: Callable[[bytes], str],
        refuse: Callable[[bytes, str], Awaitable[None]],
    ) -> None:
        self._runtime = runtime
        self._store = runtime.host.store
        self._shelf = f"{runtime.network}/inbox"
        self._start = start
        self._sender_of = sender_of
        self._refuse = refuse
        self._unfinished: set[asyncio.Task[bool]] = set()
        self._waiting: Counter[str] = Counter()
        self._done: list[Write] = []
        self._numbers = count()
        self._run_name = ""

    async def __aenter__(self) -> Self:
        records = await self._runtime.run_blocking(self._store.scan, self._shelf)
        # Names sort in order of arrival: by run, after any left from the last, and then by number.
        last_run = float(records[-1].name.partition("-")[0]) if records else 0
        self._run_name = f"{last_run + 1:017.6f}-{token_hex(4)}"
        unmarked = left_over.set(True)
        for record in records:
            try:
                self._begin(record.name, record.value, self._sender_of(record.value))
            except MsgspecError as error:
                _log.warning("A saved message is damaged, and was skipped: %s", error)
                self._done.append(Drop(self._shelf, record.name))
        left_over.reset(unmarked)
        self._flushing = asyncio.create_task(self._flush())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._flushing.cancel()
        await self._runtime.finish_jobs()
        with suppress(StoreError):
            await self._commit([])

    async def add(self, items: Sequence[bytes], *also: Write) -> list[asyncio.Task[bool]]:
        """Saves items, in one commit with any other writes, starts them, and gives their tasks.

        Once this returns, it is safe to tell the network that they have arrived.
        """
        while self._is_full():
            await asyncio.wait(self._unfinished, return_when=asyncio.FIRST_COMPLETED)
        kept: list[tuple[str, bytes, str]] = []
        skipped: dict[str, bytes] = {}
        arriving: Counter[str] = Counter()
        for item in items:
            sender = self._sender_of(item)
            if self._waiting[sender] + arriving[sender] < limits.WAITING_COMMANDS:
                arriving[sender] += 1
                kept.append((f"{self._run_name}-{next(self._numbers):012}", item, sender))
            else:
                skipped[sender] = item
        expires = time.time() + _KEPT_SECONDS
        await self._commit(
            [*(Put(self._shelf, n, item, None, expires) for n, item, _ in kept), *also]
        )
        for sender, item in skipped.items():
            self._runtime.enqueue(f"skipped:{sender}", partial(self._refuse, item, _SKIPPED))
        return [self._begin(*each) for each in kept]

    def _is_full(self) -> bool:
        if len(self._unfinished) < _MOST_UNFINISHED:
            return False
        counted = (min(each, _COUNTED_FOR_EACH) for each in self._waiting.values())
        return sum(counted) >= _MOST_UNFINISHED

    def _begin(self, name: str, item: bytes, sender: str) -> asyncio.Task[bool]:
        task = self._start(item)
        self._unfinished.add(task)
        self._waiting[sender] += 1
        task.add_done_callback(partial(self._end, name, sender))
        return task

    def _end(self, name: str, sender: str, task: asyncio.Task[bool]) -> None:
        self._unfinished.discard(task)
        self._waiting[sender] -= 1
        if not self._waiting[sender]:
            del self._waiting[sender]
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
