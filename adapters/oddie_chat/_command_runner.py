"""Where a command runs, and for how long, so that nobody's work is anybody else's wait.

It starts on a thread. If it is heavy, or is slow there, it goes to a worker process. If it fails
in that too, it is set aside.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

from msgspec.structs import replace

from oddie import Host, Reply, Request, limits
from oddie_chat._outbox_worker import OutboxWorker
from oddie_chat._remote_requests import Heavy, RemoteRequest, Unanswered, answer_of, stop_if_heavy
from oddie_chat._retry import retry
from oddie_chat._shares import Shares
from oddie_chat._thread_pool import ThreadPool, TookTooLong, is_outage
from oddie_chat._worker_processes import WorkerDied, in_a_worker

_log = logging.getLogger(__name__)

WORKERS = 2
THREAD_SECONDS = 2
"""How long a command may keep a thread before it is moved to a worker."""
_UNSENT_BEFORE_HEAVY = 2
"""Their replies can be large files, which must not pile up behind a stalled one."""

left_over: ContextVar[bool] = ContextVar("left_over", default=False)
"""Set for a job that the last run did not finish. It may be what killed that run."""

_TOO_SLOW = (
    "That ran for over {seconds} seconds, which is my limit, so I stopped it. "
    "Nothing was changed. Try something smaller."
)
_FAILED = (
    "That hit a fault, so I have set it aside. Nothing was changed. "
    "The details are in Oddie's log, for a bug report."
)
_TOO_MANY = (
    f"You already have {limits.HEAVY_COMMANDS} slow commands under way, which is my limit. "
    "Send that again once they are answered."
)


class SetAside(Exception):
    """The command will not be run. The message is for its speaker."""


class CommandRunner:
    def __init__(self, host: Host, threads: ThreadPool, outbox: OutboxWorker) -> None:
        self._engine = host.engine
        self._reopen: Callable[[], Host] | None = getattr(host, "reopen", None)
        self._threads = threads
        self._outbox = outbox
        self._workers = Shares(WORKERS, each=1)

    async def run(self, request: Request) -> Reply:
        """Raises `SetAside`, or `StoreError` if the bot stops while the store is away."""
        try:
            return await self._run(request)
        except SetAside:
            raise
        except Exception as error:
            if is_outage(error):
                raise
            trace = not isinstance(error, WorkerDied)
            _log.error("A command in %s failed: %r", request.place.id, error, exc_info=trace)
            raise SetAside(_FAILED) from None

    async def _run(self, request: Request) -> Reply:
        await self._outbox.until_unsent(request.place.id, at_most=limits.UNSENT_MESSAGES)
        with suppress(Heavy):
            return await self._run_light(replace(request, before_heavy=stop_if_heavy))
        await self._outbox.until_unsent(request.place.id, at_most=_UNSENT_BEFORE_HEAVY)
        return await self._run_apart(request, limits.HEAVY_COMMAND_SECONDS)

    async def _run_light(self, request: Request) -> Reply:
        if not left_over.get():
            with suppress(TookTooLong):
                return await self._threads.run(
                    self._engine.handle, request, seconds=THREAD_SECONDS, owner=request.player.id
                )
        return await self._run_apart(request, limits.COMMAND_SECONDS)

    async def _run_apart(self, request: Request, seconds: int) -> Reply:
        player = request.player.id
        if self._workers.wanted_by(player) >= limits.HEAVY_COMMANDS and not left_over.get():
            raise SetAside(_TOO_MANY)
        try:
            if self._reopen is None:
                async with self._workers.one_for(player):
                    return await self._threads.run(self._engine.handle, request, seconds=seconds)
            return await self._run_remotely(
                request, RemoteRequest.of(request, self._reopen), seconds
            )
        except TookTooLong:
            _log.warning("A command in %s was stopped after %s s.", request.place.id, seconds)
            raise SetAside(_TOO_SLOW.format(seconds=seconds)) from None

    async def _run_remotely(self, request: Request, remote: RemoteRequest, seconds: int) -> Reply:
        """No worker is kept while the store or the network is waited for."""

        async def attempt() -> Reply:
            async with self._workers.one_for(request.player.id):
                return await in_a_worker(remote.handle, seconds=seconds)

        while True:
            try:
                return await retry(self._threads.until_stored, attempt)
            except Unanswered as question:
                asked = question.args
            remote.answers[asked] = await self._threads.run(answer_of, request, *asked)
