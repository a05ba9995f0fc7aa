"""A network's way in to the engine: a queue for each chat, the limits, and the courier."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, Self, TypeVar

from oddie import Aside, Block, Host, Message, Moment, Place, Player, Reply, Request, StoreError
from oddie_chat.carrier import Carrier
from oddie_chat.courier import Courier
from oddie_chat.limits import MEGABYTE, Allowance, Verdict
from oddie_chat.settings import ChatSettings
from oddie_chat.threads import Threads

T = TypeVar("T")

_log = logging.getLogger(__name__)

GRACE_SECONDS = 4
"""How long a stop waits for the commands in hand, and then again for their replies."""
_SWEEP_SECONDS = 60 * 60
_THREADS = 16


class Desk:
    """Use it with `async with`. Leaving finishes the queued work, and sends what it can."""

    def __init__(
        self, host: Host, network: str, settings: ChatSettings, carrier: Carrier[Any]
    ) -> None:
        self._engine, self._store = host.engine, host.store
        self._settings = settings
        self._outbox = host.engine.outbox(network)
        self._courier = Courier(self._outbox, carrier)
        self._commands = Allowance(settings.rate)
        self._oversize = Allowance(0)
        self._last: dict[str, asyncio.Task[bool]] = {}
        self._jobs: set[asyncio.Task[bool]] = set()
        self._threads = Threads(_THREADS)
        self.off_loop = self._threads.run
        """Calls a blocking function in a thread, again and again while the store fails."""

    async def __aenter__(self) -> Self:
        self._loop = asyncio.get_running_loop()
        self._sending = asyncio.create_task(self._courier.run())
        self._sweeping = asyncio.create_task(self._sweep())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close_queues()
        self._courier.finish()
        self._sweeping.cancel()
        await _finish(self._sending, self._sweeping)
        await self._threads.close()

    async def close_queues(self) -> None:
        """Finishes the queued jobs, and cancels any that take too long."""
        self._threads.impatient.set()
        await _finish(*self._jobs)

    def queue(self, chat: str, job: Callable[[], Awaitable[object]]) -> asyncio.Task[bool]:
        """Runs a job after the chat's earlier ones. The task gives False if it must be redone.

        That, or its being cancelled, happens only when the bot is stopping.
        """
        task = asyncio.create_task(self._in_turn(chat, self._last.get(chat), job))
        self._last[chat] = task
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        return task

    async def handle(self, request: Request) -> Reply:
        """Runs a command. Give it a `delivery`, and the courier sends what it says."""
        since = time.time()
        reply = await self.off_loop(self._engine.handle, request)
        self._courier.wake(since)
        return reply

    async def tell(
        self,
        place: str,
        *blocks: Block | str,
        next: Sequence[str] = (),
        once: str | None = None,
        moment: Moment | None = None,
    ) -> None:
        """Says something of the bot's own. `once` is a delivery id, which this answers."""
        message = Message(None, [Aside(b) if isinstance(b, str) else b for b in blocks], next)
        now = time.time()
        await self.off_loop(self._outbox.post, place, message, now, once, moment)
        self._courier.wake(now - 1)

    async def ring(self, address: str) -> None:
        """Says that a player or place whose letters were held can now be reached."""
        now = time.time()
        await self.off_loop(self._outbox.ring, address, now)
        self._courier.wake(now - 1)

    def judge(self, player: Player, at: float) -> Verdict:
        """Counts a command, sent at a time, against its sender's rate."""
        return self._commands.judge(player.id, at) if self._settings.rate else Verdict.ADMIT

    def too_fast(self, player: Player) -> str:
        return (
            f"Steady, {player.name}: I take {self._settings.rate} commands a minute from each "
            "player, and skip the rest. Wait a moment, then send that again."
        )

    async def admit(
        self, player: Player, place: Place, delivery: str, at: float, upload: int = 0
    ) -> bool:
        """Applies the limits on rate and on an upload's bytes, with one refusal a minute."""
        verdict, refusal = self.judge(player, at), self.too_fast(player)
        megabytes = self._settings.upload_mb
        if verdict is Verdict.ADMIT and upload > megabytes * MEGABYTE:
            verdict = self._oversize.judge(player.id, at)
            refusal = f"That file is over my limit of {megabytes} MB. Send a smaller one."
        if verdict is Verdict.REFUSE:
            await self.tell(place.id, refusal, once=delivery)
        return verdict is Verdict.ADMIT

    def wait_for(self, question: Coroutine[Any, Any, T]) -> T:
        """Lets the engine's thread ask the network something, as `Request.is_admin` must."""
        return asyncio.run_coroutine_threadsafe(question, self._loop).result()

    async def _in_turn(
        self, chat: str, earlier: asyncio.Task[bool] | None, job: Callable[[], Awaitable[object]]
    ) -> bool:
        try:
            if earlier and not await earlier:
                return False
            del earlier  # Or a busy chat would keep its whole past alive.
            await job()
        except StoreError:
            return False
        except Exception:
            _log.exception("A message in %s could not be handled.", chat)
        finally:
            if self._last.get(chat) is asyncio.current_task():
                del self._last[chat]
        return True

    async def _sweep(self) -> None:
        while True:
            with suppress(StoreError):
                await self._threads.once(self._store.sweep, time.time())
            await asyncio.sleep(_SWEEP_SECONDS)


async def _finish(*tasks: asyncio.Task[Any]) -> None:
    if tasks:
        _, late = await asyncio.wait(tasks, timeout=GRACE_SECONDS)
        for task in late:
            task.cancel()
        await asyncio.wait(tasks)
