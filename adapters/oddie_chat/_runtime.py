"""A network's way in to the engine: a queue for each chat, the limits, and the outbox worker."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any, TypeVar, TypeVarTuple

from msgspec.structs import replace

from oddie import (
    Aside,
    Block,
    File,
    Host,
    Letter,
    Message,
    Moment,
    Origin,
    Place,
    Player,
    Refusal,
    Reply,
    Request,
    StoreError,
    limits,
)
from oddie_chat._chat_queues import ChatQueues
from oddie_chat._command_runner import CommandRunner, SetAside
from oddie_chat._editor import Editor
from oddie_chat._letters import SECRET_MARK
from oddie_chat._origins import Origins
from oddie_chat._outbox_worker import OutboxWorker
from oddie_chat._process import GRACE_SECONDS
from oddie_chat._sender import Sender
from oddie_chat._settings import ChatSettings
from oddie_chat._shares import Shares
from oddie_chat._thread_pool import ThreadPool
from oddie_chat._token_bucket import TokenBuckets, Verdict
from oddie_chat._uploads import fetched

T = TypeVar("T")
Args = TypeVarTuple("Args")

_log = logging.getLogger(__name__)

_SWEEP_SECONDS = 60 * 60
_TIMER_SECONDS = 1
_FORGOTTEN = Origin("forgotten")
_THREADS = 16
_SMALL_UPLOADS_AT_ONCE = 64
_LARGE_UPLOADS_AT_ONCE = 4


class ChatRuntime:
    """Runs one network's commands off the event loop, and sends their replies."""

    host: Host
    """The program's engine, store and data folder."""
    network: str
    """The name that starts the ids of this network's players and places."""

    def __init__(self, host: Host, network: str, settings: ChatSettings) -> None:
        self.host = host
        self.network = network
        self._engine, self._store = host.engine, host.store
        self._settings = settings
        self._outbox = host.engine.outbox(network)
        self._origins = Origins(host.store)
        self._worker = OutboxWorker(self._outbox, host, self._origins)
        self._queues = ChatQueues()
        self._threads = ThreadPool(_THREADS, host.store)
        self._runner = CommandRunner(host, self._threads, self._worker)
        self._small_uploads = Shares(_SMALL_UPLOADS_AT_ONCE, each=1)
        self._large_uploads = Shares(_LARGE_UPLOADS_AT_ONCE, each=1)
        self._commands = TokenBuckets(settings.rate)
        # With no tokens, all that a bucket does is to space refusals a minute apart.
        self._upload_refusals = TokenBuckets(0)
        self._other_refusals = TokenBuckets(0)

    @asynccontextmanager
    async def running(
        self, sender: Sender[Any], editor: Editor | None = None
    ) -> AsyncIterator[None]:
        """Sends letters and nudges, inside `async with`. With an editor, it keeps chats tidy too.

        Leaving finishes the jobs, and sends what it can.
        """
        sending = asyncio.create_task(self._worker.run(sender, editor))
        chores = [asyncio.create_task(each) for each in (self._sweep(), self._run_timers())]
        try:
            yield
        finally:
            await self.finish_jobs()
            self._worker.finish()
            for task in chores:
                task.cancel()
            await _finish(sending, *chores)
            await self._threads.close()

    def enqueue(self, chat: str, job: Callable[[], Awaitable[object]]) -> asyncio.Task[bool]:
        """Runs a job after the earlier ones with the same `chat`. An error in it is logged.

        The task gives False, or is cancelled, if the bot stopped first and the job must be redone.
        """
        return self._queues.add(chat, job)

    async def finish_jobs(self) -> None:
        """Starts the stop: waits for the queued jobs, and cancels any that take too long."""
        self._threads.stopping.set()
        await _finish(*self._queues.unfinished)

    async def handle(self, request: Request) -> Reply:
        """Runs a command. Give the request a `delivery`, and what it says is sent for you.

        A refused button is the exception: show the reply to whoever pressed it, or set
        `posts_refusal`. A command that is over a limit of time, or crashes, is refused too.
        """
        since = time.time()
        try:
            reply = await self._runner.run(request)
        except SetAside as reason:
            reply = await self._set_aside(request, str(reason))
        self._worker.wake(since)
        return reply

    async def handle_with_file(
        self, request: Request, size: int, fetch: Callable[[], Awaitable[File]]
    ) -> Reply:
        """Fetches a player's file inside `uploading`, and runs the command with it.

        `fetch` should stop reading just past `upload_bytes`, and may raise a `Refusal`. The player
        is told of that, and of a file that is too large or too slow.
        """
        async with self.uploading(request.player, size):
            try:
                file = await fetched(fetch, self._settings)
            except Refusal as refusal:
                return await self._set_aside(request, refusal.reason)
            return await self.handle(replace(request, attachment=file))

    async def origin(self, player: Player, place: Place, message: str, text: str) -> Origin | None:
        """`Request.origin` for a reply to one of the bot's messages.

        `message` is the id that `Sender.send` gave it, and `text` is what it says.
        """
        if not place.private:
            return None
        addresses = {place.id, player.id}
        found = self._origins.latest(addresses, message)
        found = found or await self.run_blocking(self._origins.stored, addresses, message)
        # The answer to a secret must not go to whatever game this chat has open.
        return found or (_FORGOTTEN if text.startswith(SECRET_MARK) else None)

    async def overhears(self, place: Place) -> bool:
        """Whether a group's talk is wanted, as `overheard` requests. Keep none that is not."""
        return await self.run_blocking(self._engine.overhears, place)

    async def member_left(self, player: Player, place: Place, delivery: str) -> None:
        """Says that someone has left a group, so that its game waits for them no longer."""
        await self.handle(Request(player, place, "away", delivery=delivery, form="event"))

    async def post(
        self,
        address: str,
        *blocks: Block | str,
        next: Sequence[str] = (),
        delivery: str | None = None,
        moment: Moment | None = None,
    ) -> None:
        """Sends the bot's own words to a place or player. With a `delivery`, it does so only once.

        `next` are steps to offer, and `moment` is the state of the game that they are good for.
        Without one, the message is `passing`.
        """
        words = [Aside(b) if isinstance(b, str) else b for b in blocks]
        message = Message(None, words, next, passing=moment is None)
        now = time.time()
        await self.run_blocking(self._outbox.post, address, message, now, delivery, moment)
        self._worker.wake(now - 1)

    async def announce_secret(self, letter: Letter, advice: str, next: Sequence[str] = ()) -> None:
        """Tells a reader who is `Unreachable`, once and in the open, that a letter waits.

        `advice` is a sentence on how to get it. Only a place on this network that already knows
        of the letter is told, so this gives nothing away.
        """
        reader, place = letter.message.to, letter.known_at
        if reader and place and place.startswith(f"{self.network}:"):
            notice = f"{reader.name}, I have something for your eyes only. {advice}"
            await self.post(place, notice, next=next, delivery=f"held:{letter.id}")

    async def requeue(self, address: str) -> None:
        """Tries again the letters of a player or place that was `Unreachable`."""
        now = time.time()
        await self.run_blocking(self._outbox.requeue, address, now)
        self._worker.wake(now - 1)

    async def admit(
        self, player: Player, place: Place, delivery: str, at: float, upload_bytes: int = 0
    ) -> bool:
        """Whether a command sent at the time `at` is within the limits on rate and on uploads.

        If it is not, the place is told why, at most once a minute for each player.
        """
        verdict, refusal = self._take_token(player, at), self._too_fast(player)
        if verdict is Verdict.ADMIT and upload_bytes > self._settings.upload_bytes:
            verdict = self._upload_refusals.take(player.id, at)
            refusal = self._settings.upload_refusal
        if verdict is Verdict.REFUSE:
            await self.post(place.id, refusal, delivery=delivery)
        return verdict is Verdict.ADMIT

    def rate_refusal(self, player: Player, at: float) -> str | None:
        """Counts a command as `admit` does, but gives the refusal, if any, and posts nothing."""
        return None if self._take_token(player, at) is Verdict.ADMIT else self._too_fast(player)

    async def refuse(self, place: Place, reason: str, delivery: str, at: float) -> None:
        """Posts the front end's own refusal, unless the place has had one in the last minute."""
        if self._other_refusals.take(place.id, at) is Verdict.REFUSE:
            await self.post(place.id, reason, delivery=delivery)

    async def file_command(self, request: Request) -> str | None:
        """The first word of the request's text that names a command with a use for a file.

        Ask before you fetch a file that a message only replies to, so no other command waits.
        """
        view = await self.run_blocking(self._engine.view, request.player, request.place)
        names = {name for name, command in view.commands.items() if command.takes_file}
        return next((w for w in re.findall(r"\w+", request.text) if w.lower() in names), None)

    def uploading(self, player: Player, size: int) -> AbstractAsyncContextManager[None]:
        """Fetch a player's file and handle its command inside this, so that few are in memory.

        `size` is in bytes, or 0 if the network does not say.
        """
        shares = self._small_uploads if 0 < size <= limits.MEGABYTE else self._large_uploads
        return shares.one_for(player.id)

    async def run_blocking(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Calls a blocking function in a thread, and again for as long as the store is away.

        It is stopped, with an exception, if it works for longer than a command may.
        """
        return await self._threads.run(work, *args)

    async def _set_aside(self, request: Request, reason: str) -> Reply:
        reply = Reply(False, [Message(None, [Aside(reason)])])
        is_posted = request.posts_refusal or not request.offered
        if not (request.delivery and is_posted) or request.form == "overheard":
            return reply
        await self.post(request.place.id, reason, delivery=request.delivery)
        return replace(reply, answered_at=[request.place.id] if request.unseen else ())

    def _take_token(self, player: Player, at: float) -> Verdict:
        return self._commands.take(player.id, at) if self._settings.rate else Verdict.ADMIT

    def _too_fast(self, player: Player) -> str:
        return (
            f"Steady, {player.name}: I take {self._settings.rate} commands a minute from each "
            "player, and skip the rest. Wait a moment, then send that again."
        )

    async def _run_timers(self) -> None:
        while True:
            await asyncio.sleep(_TIMER_SECONDS)
            try:
                await self._threads.run_once(self._engine.run_timers)
            except StoreError:
                continue
            except Exception:
                _log.exception("A nudge or a deadline failed.")

    async def _sweep(self) -> None:
        while True:
            with suppress(StoreError):
                await self._threads.run_once(self._store.sweep, time.time())
            await asyncio.sleep(_SWEEP_SECONDS)


async def _finish(*tasks: asyncio.Task[Any]) -> None:
    if tasks:
        _, late = await asyncio.wait(tasks, timeout=GRACE_SECONDS)
        for task in late:
            task.cancel()
        await asyncio.wait(tasks)
