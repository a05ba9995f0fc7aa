"""Threads that can be interrupted and left behind, as those of `concurrent.futures` cannot."""

import asyncio
import ctypes
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Lock, Thread
from traceback import walk_stack
from types import CodeType
from typing import Any


class _Interrupted(BaseException):
    """Not an `Exception`, so that no plugin's `except` catches it."""


@dataclass(slots=True)
class Call:
    work: Callable[[], Any]
    future: asyncio.Future[Any]
    seconds_left: float

    def settle(self, how: Callable[[Any], None], outcome: object) -> None:
        if not self.future.done():
            how(outcome)


class CallThread(Thread):
    """Runs calls from a queue, until it takes a None or is interrupted."""

    def __init__(self, calls: SimpleQueue[Call | None]) -> None:
        super().__init__(daemon=True)
        self._calls = calls
        self.call: Call | None = None
        self.between_calls = Lock()
        """While this is held, `call` does not change."""
        self._interrupted = False
        self.start()

    def is_inside(self, functions: Collection[CodeType]) -> bool:
        top = sys._current_frames().get(self.ident or 0)
        return top is not None and any(frame.f_code in functions for frame, _ in walk_stack(top))

    def interrupt(self) -> None:
        """Raises in the thread as soon as it next runs Python code."""
        self._interrupted = True
        ident = ctypes.c_ulong(self.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Interrupted))

    def run(self) -> None:
        with suppress(_Interrupted, RuntimeError):  # The loop may have closed meanwhile.
            while not self._interrupted and self._run_next():
                pass

    def _run_next(self) -> bool:
        call = self._calls.get()
        if call is None:
            return False
        if call.future.cancelled():
            return True
        self.call, future = call, call.future
        try:
            how, outcome = future.set_result, call.work()
        except _Interrupted:
            raise
        except BaseException as error:
            how, outcome = future.set_exception, error
        with self.between_calls:
            self.call = None
        future.get_loop().call_soon_threadsafe(call.settle, how, outcome)
        return True
