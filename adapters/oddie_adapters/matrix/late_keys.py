"""Waits for the keys to encrypted messages that came before them."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from oddie_adapters.matrix.device import Device
from oddie_adapters.matrix.events import Event

MAX_WAITING_BATCHES = 200
"""Past this, a key is not waited for, so that the inbox cannot fill."""
MAX_WAITING_PER_ROOM = 50
MAX_WAITING_PER_SENDER = 10


class LateKeys:
    def __init__(self, device: Device, seconds: int) -> None:
        self._device = device
        self._seconds = seconds
        self._batches_by_room: Counter[str] = Counter()
        self._batches_by_sender: Counter[str] = Counter()
        self.stopped = False

    def stop(self) -> None:
        self.stopped = True
        for room in self._batches_by_room:
            self._device.next_key(room).set()

    async def decrypt(self, room: str, encrypted: list[Event]) -> AsyncIterator[Event]:
        """Yields messages as their keys arrive. The rest are left in `encrypted`."""
        deadline = time.monotonic() + self._seconds
        senders = {event.sender for event in encrypted if self._may_wait(room, event.sender)}
        self._batches_by_room[room] += 1
        self._batches_by_sender += Counter(senders)
        try:
            while not self.stopped:
                key_arrived = self._device.next_key(room)
                tried = [pair async for pair in self._device.decrypt_each(room, encrypted)]
                encrypted[:] = [event for event, clear in tried if clear is None]
                for _, clear in tried:
                    if clear:
                        yield clear
                waits = any(event.sender in senders for event in encrypted)
                if not (waits and await _is_set_by(deadline, key_arrived)):
                    return
        finally:
            self._batches_by_room -= Counter([room])
            self._batches_by_sender -= Counter(senders)

    def _may_wait(self, room: str, sender: str) -> bool:
        return (
            self._batches_by_room.total() < MAX_WAITING_BATCHES
            and self._batches_by_room[room] < MAX_WAITING_PER_ROOM
            and self._batches_by_sender[sender] < MAX_WAITING_PER_SENDER
        )


async def _is_set_by(deadline: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), deadline - time.monotonic())
    return event.is_set()
