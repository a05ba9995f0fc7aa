"""Waits for the keys to encrypted messages that came before them."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from oddie_adapters.matrix.device import Device
from oddie_adapters.matrix.events import Event

MAX_WAITING_BATCHES = 200
"""Past this, a key is not waited for, so that the inbox cannot fill."""


class LateKeys:
    def __init__(self, device: Device, seconds: int) -> None:
        self._device = device
        self._seconds = seconds
        self._waiting = 0
        self.stopped = False

    def stop(self) -> None:
        self.stopped = True
        self._device.key_arrived.set()

    async def decrypt(self, room: str, encrypted: list[Event]) -> AsyncIterator[list[Event]]:
        """Yields messages as their keys arrive. The rest are left in `encrypted`."""
        seconds = self._seconds if self._waiting < MAX_WAITING_BATCHES else 0
        deadline = time.monotonic() + seconds
        self._waiting += 1
        try:
            while encrypted and not self.stopped:
                key_arrived = self._device.key_arrived
                tried = [(event, self._device.decrypt(room, event)) for event in encrypted]
                encrypted[:] = [event for event, clear in tried if clear is None]
                if ready := [clear for _, clear in tried if clear]:
                    yield ready
                if encrypted and not await _is_set_by(deadline, key_arrived):
                    return
        finally:
            self._waiting -= 1


async def _is_set_by(deadline: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), deadline - time.monotonic())
    return event.is_set()
