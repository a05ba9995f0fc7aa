"""The bot's device: nio's Olm machine, and the requests that keep it in step with the server.

Keys are saved before they are published, and a room's key counts as shared only once it has gone,
so neither a kill nor a lost connection leaves anyone unable to read.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection, Mapping
from uuid import uuid4

import nio
from msgspec import convert, to_builtins
from nio.crypto import Olm
from nio.store import SqliteStore

from oddie_adapters.matrix.events import ENCRYPTED, Event, Json, Sync
from oddie_adapters.matrix.homeserver import Homeserver, path
from oddie_adapters.matrix.vault import Login, Vault

_log = logging.getLogger(__name__)

_ONE_TIME_KEY = "signed_curve25519"


class KeysLost(Exception):
    """The key store is not the one that this login made."""


class Device:
    def __init__(self, server: Homeserver, vault: Vault, login: Login, *, new: bool) -> None:
        self.user, self.id = login.user, login.device
        self.next_key = asyncio.Event()
        """Is set, and replaced, when the key to any room's messages arrives."""
        self._server = server
        self._olm = _open(vault, login, new)
        self._changes: Counter[str] = Counter()
        self._looked_up: dict[str, int] = {}
        """How many changes to each user's devices had been heard of at the last look."""
        self._readers: dict[str, set[tuple[str, str]]] = {}
        """The devices for which each room's present key was made."""

    def close(self) -> None:
        self._olm.store.database.close()

    def absorb(self, sync: Sync) -> None:
        """Takes in a sync's keys, and its news of devices."""
        self._changes.update(sync.device_lists.changed + sync.device_lists.left)
        if sync.device_one_time_keys_count is not None:
            self._olm.uploaded_key_count = sync.device_one_time_keys_count.get(_ONE_TIME_KEY, 0)
        opened = [self._open_to_device(event) for event in sync.to_device.get("events", [])]
        if any(isinstance(event, nio.RoomKeyEvent) for event in opened):
            self.next_key.set()
            self.next_key = asyncio.Event()

    @property
    def needs_upkeep(self) -> bool:
        olm = self._olm
        return bool(olm.should_upload_keys or olm.wedged_devices or olm.outgoing_to_device_messages)

    async def upkeep(self) -> None:
        """Publishes the device and more one-time keys, and mends broken sessions."""
        olm = self._olm
        if olm.should_upload_keys:
            keys = olm.share_keys()
            olm.save_account()
            counts = (await self._server.post("/keys/upload", keys))["one_time_key_counts"]
            olm.handle_response(nio.KeysUploadResponse(0, counts.get(_ONE_TIME_KEY, 0)))
        if olm.wedged_devices:
            await self._claim(olm.get_users_for_key_claiming())
            olm.wedged_devices.clear()
        while olm.outgoing_to_device_messages:
            message = olm.outgoing_to_device_messages.pop(0)
            await self._send_to_devices(message.type, message.as_dict())

    def decrypted(self, room: str, event: Event) -> Event | None:
        """The event in the clear, or None if it cannot be read, at least as yet."""
        if event.type != ENCRYPTED or not event.content:  # A redacted one has no content.
            return event
        try:
            source = to_builtins(event)
            opened = self._olm.decrypt_megolm_event(nio.MegolmEvent.from_dict(source), room).source
            return convert(source | {"type": opened["type"], "content": opened["content"]}, Event)
        except Exception:  # A missing key is nio's own error; malformed content can be any.
            return None

    def signing_key(self) -> str:
        key: str = self._olm.account.identity_keys["ed25519"]
        return key

    async def encrypted(self, room: str, readers: Collection[str], type: str, body: Json) -> Json:
        """Content that only the present devices of `readers` can open. One call a room at once."""
        await self._look_up(readers)
        devices = self._devices(readers)
        if devices != self._readers.get(room) or self._olm.should_share_group_session(room):
            self._readers.pop(room, None)
            await self._share_new_key(room, readers)
            self._readers[room] = devices
        content: Json = self._olm.group_encrypt(room, {"type": type, "content": body})
        if "m.relates_to" in body:
            content["m.relates_to"] = body["m.relates_to"]  # The server needs it, to keep threads.
        return content

    async def can_reach(self, user: str) -> bool:
        """Whether they have any device that takes encrypted messages."""
        await self._look_up([user])
        return bool(self._devices([user]))

    def _devices(self, users: Collection[str]) -> set[tuple[str, str]]:
        active = self._olm.device_store.active_user_devices
        return {(user, device.id) for user in users for device in active(user)}

    def _open_to_device(self, event: Json) -> object:
        if event.get("type") != ENCRYPTED:
            return None
        try:
            return self._olm.handle_to_device_event(nio.ToDeviceEvent.parse_event(event))
        except Exception as error:  # Anyone can send one, and it must not stop the sync.
            _log.warning("A key from %r was unreadable (%s).", event.get("sender"), type(error))
            return None

    async def _look_up(self, users: Collection[str]) -> None:
        stale = {u: self._changes[u] for u in users if self._looked_up.get(u) != self._changes[u]}
        if not stale:
            return
        answer = await self._server.post("/keys/query", {"device_keys": {u: [] for u in stale}})
        for user, devices in answer.get("device_keys", {}).items():
            try:
                self._olm.handle_response(nio.KeysQueryResponse({user: devices}, {}))
            except Exception:  # One member's malformed keys must not silence the room.
                _log.warning("The devices of %r have malformed keys.", user)
            self._looked_up[user] = stale.get(user, -1)

    async def _share_new_key(self, room: str, readers: Collection[str]) -> None:
        olm = self._olm
        await self._claim(olm.get_missing_sessions(list(readers)))
        olm.create_outbound_group_session(room)
        for _, messages in list(olm.share_group_session_parallel(room, list(readers), True)):
            await self._send_to_devices(ENCRYPTED, messages)
        olm.outbound_group_sessions[room].shared = True

    async def _claim(self, devices: Mapping[str, Collection[str]]) -> None:
        if not devices:
            return
        wanted = {user: dict.fromkeys(ids, _ONE_TIME_KEY) for user, ids in devices.items()}
        answer = await self._server.post("/keys/claim", {"one_time_keys": wanted})
        for user, keys in answer.get("one_time_keys", {}).items():
            try:
                self._olm.handle_response(nio.KeysClaimResponse({user: keys}, {}))
            except Exception:
                _log.warning("The devices of %r have malformed keys.", user)

    async def _send_to_devices(self, type: str, messages: Json) -> None:
        await self._server.put(path("sendToDevice", type, uuid4().hex), messages)


def _open(vault: Vault, login: Login, new: bool) -> Olm:
    file = vault.device_keys
    if not (new or file.exists()):
        raise KeysLost
    try:
        store = SqliteStore(login.user, login.device, str(file.parent), login.passphrase, file.name)
        if new or store.load_account():
            return Olm(login.user, login.device, store)
    except Exception as error:  # Damage shows as an error of peewee's, SQLite's or vodozemac's.
        if new:
            raise
        raise KeysLost from error
    store.database.close()
    raise KeysLost
