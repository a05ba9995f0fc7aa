"""Threads that can be left behind, which those of `concurrent.futures` cannot be at exit."""

import asyncio
import ctypes
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from traceback import walk_stack
from types import CodeType
from typing import Any

_Call = tuple[Callable[[], Any], "asyncio.Future[Any]"]


class _Interrupted(BaseException):
    """Not an `Exception`, so that no plugin's `except` catches it."""


class CallThread(Thread):
    """Runs one call at a time for an event loop."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self._loop = asyncio.get_running_loop()
        self._calls: SimpleQueue[_Call | None] = SimpleQueue()
        self.start()

    def call(self, work: Callable[[], Any]) -> "asyncio.Future[Any]":
        future = self._loop.create_future()
        self._calls.put((work, future))
        return future

    def retire(self) -> None:
        """Ends the thread once its call has."""
        self._calls.put(None)

    def is_inside(self, functions: Collection[CodeType]) -> bool:
        top = sys._current_frames().get(self.ident or 0)
        return top is not None and any(frame.f_code in functions for frame, _ in walk_stack(top))

    def interrupt(self) -> None:
        """Raises in the thread as soon as it next runs Python code."""
        ident = ctypes.c_ulong(self.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Interrupted))

    def run(self) -> None:
        with suppress(_Interrupted, RuntimeError):  # The loop may have closed meanwhile.
            while self._run_next():
                pass

    def _run_next(self) -> bool:
        call = self._calls.get()
        if call is None:
            return False
        work, future = call
        try:
            self._loop.call_soon_threadsafe(_settle, future, future.set_result, work())
        except BaseException as error:
            self._loop.call_soon_threadsafe(_settle, future, future.set_exception, error)
        return True


def _settle(future: "asyncio.Future[Any]", how: Callable[[Any], None], outcome: object) -> None:
    if not future.done():
        how(outcome)
