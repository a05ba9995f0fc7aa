"""A bot as a process: its log, and a clean stop."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from typing import Any

from oddie import Service

GRACE_SECONDS = 4
"""How long a stop waits for the commands under way, and then again for their replies."""
_SWITCH_SECONDS = 0.0005
"""How long a busy thread keeps the interpreter. A reply waits that long some fifty times."""


def run_services(*services: Service) -> int:
    """Runs services until SIGTERM or Ctrl-C, with the log on standard error. Gives the exit status.

    When one ends, the rest stop cleanly: a supervisor can see an exit, but not half a bot.
    """

    async def run(service: Service, stop: asyncio.Event) -> None:
        try:
            await service(stop)
        finally:
            stop.set()

    async def main() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        running = (run(service, stop) for service in services)
        for error in await asyncio.gather(*running, return_exceptions=True):
            if error:
                raise error

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("oddie_chat").setLevel(logging.INFO)
    sys.setswitchinterval(_SWITCH_SECONDS)
    asyncio.run(main())
    return 0


async def run_until(stop: asyncio.Event, work: Coroutine[Any, Any, object]) -> bool:
    """Runs `work`, and cancels it if `stop` is set. Tells whether it ended before that."""
    task, stopping = asyncio.create_task(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([task, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        while task.cancel():  # An HTTP library can swallow a cancellation.
            await asyncio.wait([task], timeout=GRACE_SECONDS + 1)
    if not task.cancelled():
        task.result()
    return not stop.is_set()
