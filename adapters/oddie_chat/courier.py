"""Empties the outbox: each address in order, and no address waiting for another."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from oddie import Letter, Outbox, StoreError
from oddie_chat.carrier import Carrier, Closed, Later, Undeliverable
from oddie_chat.lease import Lease
from oddie_chat.pacing import Pacer, delays, pause
from oddie_chat.threads import Threads

_log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
"""How often to look for letters that another process or network wrote."""
_LETTERS_AT_ONCE = 10
_THREADS = 4
_LAST_SEND_SECONDS = 2


class _Ousted(Exception):
    """Another process has had the lease, so the letters in hand may have been sent."""


class Courier:
    def __init__(self, outbox: Outbox, carrier: Carrier[Any]) -> None:
        self._outbox = outbox
        self._carrier = carrier
        self._pacer = Pacer()
        self._lease = Lease(outbox)
        self._threads = Threads(_THREADS)
        self._woken = asyncio.Event()
        self._since = 0.0
        self._finishing = False
        self._bells: dict[str, set[str]] = {}
        """For each address that has a round under way, the bells that it is answering."""
        self._rounds: set[asyncio.Task[None]] = set()
        self._sent: list[Letter] = []
        self._striking = asyncio.Lock()

    def wake(self, since: float) -> None:
        """Says that this process has posted letters since a time."""
        self._since = min(self._since, since)
        self._woken.set()

    def finish(self) -> None:
        """Makes `run` end once nothing is left that this process can send."""
        self._finishing = True
        self.wake(0)

    async def run(self) -> None:
        try:
            await self._watch()
        finally:
            self._lease.number += 1  # No more is started; to cut a send short would repeat it.
            if self._rounds:
                await asyncio.wait(self._rounds, timeout=_LAST_SEND_SECONDS)
            for round in self._rounds:
                round.cancel()
            await asyncio.gather(*self._rounds, return_exceptions=True)
            with suppress(StoreError):
                if self._sent:
                    await self._threads.once(self._outbox.strike, self._sent)
                await self._threads.once(self._lease.release)
            await self._threads.close()

    async def _watch(self) -> None:
        looked = 0.0
        while True:
            await pause(looked + LOOK_SECONDS - time.monotonic(), unless=self._woken)
            self._woken.clear()
            since, self._since, last = self._since, float("inf"), self._finishing
            if last or since == float("inf") or time.monotonic() >= looked + LOOK_SECONDS:
                since, looked = 0, time.monotonic()
            try:
                bells = await self._threads.once(self._look, since)
            except StoreError:
                self._lease.doubt()
                bells = {}
            for id, address in bells.items():
                self._answer(address, id)
            if last and not self._rounds:
                return

    def _look(self, since: float) -> dict[str, str]:
        bells = self._outbox.bells(since)
        return bells if self._lease.keep(wanted=bool(bells or self._rounds)) else {}

    def _answer(self, address: str, bell: str) -> None:
        if address not in self._bells:
            self._bells[address] = set()
            round = asyncio.create_task(self._round(address, self._lease.number))
            self._rounds.add(round)
            round.add_done_callback(self._rounds.discard)
        self._bells[address].add(bell)

    async def _round(self, address: str, lease: int) -> None:
        answered: set[str] = set()
        try:
            while bells := self._bells[address] - answered:
                sent = await self._deliver(address, bells, lease)
                if bells - sent:
                    await self._threads.run(self._outbox.strike, (), bells - sent)
                self._bells[address] -= answered
                answered = bells | sent
        except _Ousted:
            pass
        finally:
            del self._bells[address]

    async def _deliver(self, address: str, bells: set[str], lease: int) -> set[str]:
        """Sends all that waits at an address, if it is open, and gives the ids that went."""
        sent: set[str] = set()
        while True:
            letters = await self._threads.run(self._outbox.letters, address, _LETTERS_AT_ONCE)
            for letter in letters:
                try:
                    await self._send(letter, lease)
                except Closed:
                    await self._hold(address, bells - sent)
                    return sent
                except Undeliverable as reason:
                    _log.warning("A message for %s was dropped: %s", address, reason)
                except _Ousted:
                    raise
                except Exception:
                    _log.exception("A message for %s could not be made, and was dropped.", address)
                await self._strike(letter)
                sent.add(letter.id)
            if len(letters) < _LETTERS_AT_ONCE:
                return sent

    async def _hold(self, address: str, bells: set[str]) -> None:
        for id in sorted(bells):
            if letter := await self._threads.run(self._outbox.letter, address, id):
                try:
                    await self._carrier.held(letter)
                except Exception:
                    _log.exception("Nobody could be told of a message for %s.", address)

    async def _send(self, letter: Letter, lease: int) -> None:
        parts = await self._threads.run(self._carrier.parts, letter)
        for number in range(letter.parts_sent, len(parts)):
            await self._send_part(letter, parts[number], number, lease)
            if number + 1 < len(parts):
                progress = replace(letter, parts_sent=number + 1)
                await self._threads.run(self._outbox.update, progress, time.time())

    async def _send_part(self, letter: Letter, part: object, number: int, lease: int) -> None:
        for delay in delays():
            await self._pacer.wait(*self._carrier.paces(letter))
            while lease == self._lease.number and not self._lease.good:
                await asyncio.sleep(LOOK_SECONDS)
            if lease != self._lease.number:
                raise _Ousted
            try:
                await self._carrier.send(letter, part, number)
                return
            except Later as fault:
                _log.info("A message for %s must wait: %s", letter.address, fault)
                await asyncio.sleep(fault.seconds or delay)
            except StoreError:
                await asyncio.sleep(delay)

    async def _strike(self, letter: Letter) -> None:
        """Letters that went at about the same time share one commit."""
        self._sent.append(letter)
        batch = self._sent
        async with self._striking:
            if batch is self._sent:
                self._sent = []
                try:
                    await self._threads.run(self._outbox.strike, batch)
                except asyncio.CancelledError:
                    self._sent += batch
                    raise
