"""The keys to the bot's own messages, and who has been given each.

A device counts as having a key only once it has been sent there. nio's own sharing ignores a failed
send, skips a device whose server is away, and cannot keep a key to one member.
"""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

from oddie_adapters.matrix.device import Device, DeviceId
from oddie_adapters.matrix.errors import LoggedOut, Rejected, Unavailable
from oddie_adapters.matrix.events import ENCRYPTED, MEGOLM, Json
from oddie_adapters.matrix.homeserver import path
from oddie_adapters.matrix.rooms import Room
from oddie_chat import RetryPolicy, retry

KEYS_KEPT = 10
"""How many of a room's latest keys are still sent to a device that missed them."""

_DEVICES_AT_ONCE = 20
_FOR_ABOUT_A_DAY = RetryPolicy(max_backoffs=300, max_backoff_seconds=300)


@dataclass(frozen=True)
class _Scope:
    """Whom a key is for. Any change to this calls for a new key."""

    readers: frozenset[str]
    devices: frozenset[DeviceId]
    shared_history: bool
    """Whether members may pass the key on to those whom they invite."""
    departures: int
    """Someone who came and went between two messages may have been passed the key."""


@dataclass
class _Key:
    scope: _Scope
    content: Json
    """The key from its first message on, so that a late device can read them all."""
    waiting: set[str]
    """The readers who may have a device that lacks it."""
    holders: set[DeviceId] = field(default_factory=set)


class RoomKeys:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._olm = device.server.olm
        self._keys: dict[str, deque[_Key]] = {}
        """For each room, the current key is the last."""
        self._retries: dict[str, asyncio.Task[None]] = {}

    async def share(self, room: Room, reader: str | None) -> None:
        """Readies a key for the room's members, or for a secret's `reader` alone.

        A room does not wait for a device that cannot be reached, which gets the key later. A secret
        raises `Unavailable` until some device has it. Calls for one room must not overlap.
        """
        readers = frozenset([reader] if reader else room.others_than(self._device.user))
        devices = frozenset(await self._device.devices_of(readers))
        scope = _Scope(readers, devices, room.shares_history and not reader, room.departures)
        keys = self._keys.setdefault(room.id, deque(maxlen=KEYS_KEPT))
        if not keys or keys[-1].scope != scope or self._olm.should_share_group_session(room.id):
            keys.append(self._new_key(room.id, scope))
        if await self._send_missing(room.id):
            if reader and not keys[-1].holders:
                raise Unavailable("none of the reader's devices can be given the key yet")
            if room.id not in self._retries:
                self._retries[room.id] = asyncio.create_task(self._keep_sending(room.id))

    def forget(self, room: str) -> None:
        self._keys.pop(room, None)

    async def close(self) -> None:
        for task in self._retries.values():
            task.cancel()
        await asyncio.gather(*self._retries.values(), return_exceptions=True)

    def _new_key(self, room: str, scope: _Scope) -> _Key:
        self._olm.create_outbound_group_session(room)
        session = self._olm.outbound_group_sessions[room]
        session.mark_as_shared()
        content = {
            "algorithm": MEGOLM,
            "room_id": room,
            "session_id": session.id,
            "session_key": session.session_key,
            "shared_history": scope.shared_history,
        }
        return _Key(scope, content, set(scope.readers))

    async def _keep_sending(self, room: str) -> None:
        async def attempt() -> None:
            if await self._send_missing(room):
                raise Unavailable("a device lacks a key")

        try:
            with suppress(Unavailable, Rejected, LoggedOut):  # The next message tries again.
                await retry(_FOR_ABOUT_A_DAY, attempt)
        finally:
            del self._retries[room]

    async def _send_missing(self, room: str) -> bool:
        """Sends the room's keys wherever they are lacking, and tells whether anyone still waits."""
        keys = [key for key in self._keys.get(room, ()) if key.waiting]
        if not keys:
            return False
        users = {user for key in keys for user in key.waiting}
        devices = await self._device.devices_of(users)
        reachable = await self._device.start_sessions(devices)
        unlisted = {user for user in users if not self._device.knows_devices_of(user)}
        for key in keys:
            lacking = {device for device in devices - key.holders if device.user in key.waiting}
            await self._send(key, sorted(lacking & reachable))
            key.waiting &= unlisted | {device.user for device in lacking - reachable}
        return any(key.waiting for key in keys)

    async def _send(self, key: _Key, devices: list[DeviceId]) -> None:
        for start in range(0, len(devices), _DEVICES_AT_ONCE):
            batch = devices[start : start + _DEVICES_AT_ONCE]
            messages: Json = {device.user: {} for device in batch}
            for device in batch:
                encrypted = self._device.encrypt_for(device, "m.room_key", key.content)
                messages[device.user][device.id] = encrypted
            endpoint = path("sendToDevice", ENCRYPTED, uuid4().hex)
            await self._device.server.request("PUT", endpoint, {"messages": messages})
            key.holders.update(batch)
