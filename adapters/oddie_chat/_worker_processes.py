"""Heavy work, in other processes: they take no time from the bot's threads, and can be killed."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable
from functools import cache
from typing import TypeVar, TypeVarTuple

from oddie_chat._thread_pool import TookTooLong

T = TypeVar("T")
Args = TypeVarTuple("Args")

_NICENESS = 5
_ORPHAN_SECONDS = 5
"""How long past its limit a worker runs on if the bot has died, and cannot kill it."""


class WorkerDied(Exception):
    """The process crashed, or the system killed it."""


async def in_a_worker(work: Callable[[*Args], T], *args: *Args, seconds: float) -> T:
    """The function, its arguments and its result must pickle. The caller limits how many run."""
    from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

    os.environ["PYTHONSAFEPATH"] = "1"  # Or a file in the working folder could stand in for ours.
    try:
        async with asyncio.timeout(seconds):
            return await to_process.run_sync(
                _supervised, work, args, seconds, cancellable=True, limiter=CapacityLimiter(1)
            )
    except TimeoutError:
        raise TookTooLong from None
    except BrokenWorkerProcess:
        raise WorkerDied from None


def _supervised(work: Callable[[*Args], T], args: tuple[*Args], seconds: float) -> T:
    _become_a_worker()
    _alarm(int(seconds) + _ORPHAN_SECONDS)
    try:
        return work(*args)
    finally:
        _alarm(0)
        gc.collect()


@cache
def _become_a_worker() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # The bot gets these too, and has its own way.
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _alarm(seconds: int) -> None:
    if hasattr(signal, "alarm"):
        signal.alarm(seconds)
