"""A bot as a process: a log with no credential in it, and a clean stop."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any
from urllib.parse import quote

from oddie_chat.desk import GRACE_SECONDS

_hidden: set[str] = set()
_make_record = logging.getLogRecordFactory()


def hide(*secrets: str) -> None:
    """Keeps these out of every log from now on, whichever library writes it."""
    _hidden.update(form for secret in secrets if secret for form in (secret, quote(secret, "")))
    logging.setLogRecordFactory(_redacted_record)


def redacted(text: str) -> str:
    for secret in sorted(_hidden, key=len, reverse=True):
        text = text.replace(secret, "[hidden]")
    return text


def _redacted_record(*args: Any, **options: Any) -> logging.LogRecord:
    record = _make_record(*args, **options)
    try:
        message = record.getMessage()
    except (TypeError, ValueError):
        message = str(record.msg)
    record.msg, record.args = redacted(message), ()
    if record.exc_info:
        record.exc_text = redacted(logging.Formatter().formatException(record.exc_info))
        record.exc_info = None
    return record


def run_until_stopped(serve: Callable[[asyncio.Event], Awaitable[None]]) -> int:
    """Runs `serve(stop)`, with the log on standard error. SIGTERM and Ctrl-C set `stop`."""

    async def main() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        await serve(stop)

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("oddie_adapters").setLevel(logging.INFO)
    asyncio.run(main())
    return 0


async def until(stop: asyncio.Event, work: Coroutine[Any, Any, object]) -> bool:
    """Tells whether the work ended before `stop` was set."""
    task, stopping = asyncio.create_task(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([task, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        while task.cancel():  # The HTTP library can swallow a cancellation.
            await asyncio.wait([task], timeout=GRACE_SECONDS + 1)
    if not task.cancelled():
        task.result()
    return not stop.is_set()
