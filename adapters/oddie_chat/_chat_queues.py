"""Runs each chat's jobs in order, and different chats' at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from oddie_chat._thread_pool import is_outage

_log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]


class ChatQueues:
    def __init__(self) -> None:
        self._last: dict[str, asyncio.Task[bool]] = {}
        self.unfinished: set[asyncio.Task[bool]] = set()

    def add(self, chat: str, job: Job) -> asyncio.Task[bool]:
        task = asyncio.create_task(self._run(chat, self._last.get(chat), job))
        self._last[chat] = task
        self.unfinished.add(task)
        task.add_done_callback(self.unfinished.discard)
        return task

    async def _run(self, chat: str, earlier: asyncio.Task[bool] | None, job: Job) -> bool:
        try:
            if earlier and not await earlier:
                return False
            del earlier  # Or a busy chat would keep its whole past alive.
            await job()
        except Exception as error:
            if is_outage(error):
                return False
            _log.exception("A message in %s could not be handled.", chat)
        finally:
            if self._last.get(chat) is asyncio.current_task():
                del self._last[chat]
        return True
