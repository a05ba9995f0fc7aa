"""Encrypted messages that came before their keys."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from oddie_adapters.matrix.device import Device
from oddie_adapters.matrix.events import Event

MOST_WAITING = 200
"""Batches of messages. Past this, a key is not waited for, so that the inbox cannot fill."""


class LateKeys:
    def __init__(self, device: Device, seconds: int) -> None:
        self._device = device
        self._seconds = seconds
        self._waiting = 0
        self.stopped = False

    def stop(self) -> None:
        self.stopped = True
        self._device.next_key.set()

    async def unlock(self, room: str, locked: list[Event]) -> AsyncIterator[list[Event]]:
        """Gives messages as their keys arrive. Those that never open are left in `locked`."""
        deadline = time.monotonic() + (self._seconds if self._waiting < MOST_WAITING else 0)
        self._waiting += 1
        try:
            while locked and not self.stopped:
                next_key = self._device.next_key
                tried = [(event, self._device.decrypted(room, event)) for event in locked]
                locked[:] = [event for event, opened in tried if opened is None]
                if opened := [opened for _, opened in tried if opened]:
                    yield opened
                if locked and not await _is_set_by(deadline, next_key):
                    return
        finally:
            self._waiting -= 1


async def _is_set_by(deadline: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), deadline - time.monotonic())
    return event.is_set()
