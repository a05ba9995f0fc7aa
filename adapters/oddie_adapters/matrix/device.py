"""The bot's device: its keys, and its sessions with other people's devices."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import closing
from itertools import islice
from typing import NamedTuple
from weakref import WeakValueDictionary

import nio
from msgspec import convert, to_builtins
from nio.store import SqliteStore

from oddie_adapters.matrix.events import ENCRYPTED, Event, Json, value_at
from oddie_adapters.matrix.homeserver import Homeserver
from oddie_adapters.matrix.ids import server_of
from oddie_adapters.matrix.key_folder import KeyFolder, Login
from oddie_adapters.matrix.one_time_keys import ALGORITHM, OneTimeKeys

_log = logging.getLogger(__name__)

MAX_DEVICES = 500
"""Of one user. Their signatures are checked in one go, on the event loop."""


class KeysLost(Exception):
    """The key store is missing, is damaged, or is not the one that this login made."""


class DeviceId(NamedTuple):
    user: str
    id: str


class Device:
    def __init__(self, folder: KeyFolder, login: Login) -> None:
        """Loads the device's keys, or makes them if there are none."""
        self.user, self.id = login.user, login.device
        config = nio.AsyncClientConfig(
            store=SqliteStore, store_name=folder.device_keys.name, pickle_key=login.passphrase
        )
        self.server = Homeserver(login.homeserver, store_path=str(folder.path), config=config)
        self.server.restore_login(login.user, login.device, login.token)
        self._olm = self.server.olm
        self._one_time_keys = OneTimeKeys(self.server)
        self._next_keys: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._changes: Counter[str] = Counter()
        """How many changes to each user's devices the syncs have reported."""
        self._changes_at_last_query: dict[str, int] = {}

    @classmethod
    def resume(cls, folder: KeyFolder, login: Login) -> "Device":
        """Raises `KeysLost` rather than make new keys, which clients would not accept."""
        file = folder.device_keys
        if not file.exists():
            raise KeysLost
        try:
            store = SqliteStore(login.user, login.device, folder.path, login.passphrase, file.name)
            with closing(store.database):
                account = store.load_account()
            if account:
                return cls(folder, login)
        except Exception as error:  # Damage shows as an error of peewee's, SQLite's or vodozemac's.
            raise KeysLost from error
        raise KeysLost

    async def close(self) -> None:
        await self.server.close()
        self.server.store.database.close()

    @property
    def signing_key(self) -> str:
        key: str = self._olm.account.identity_keys["ed25519"]
        return key

    def apply(self, sync: nio.SyncResponse) -> None:
        """Takes in a sync's room keys, changed devices and count of one-time keys."""
        self._changes.update(sync.device_list.changed + sync.device_list.left)
        self._one_time_keys.apply(sync)
        for event in sync.to_device_events:
            key = self._decrypt_to_device(event)
            if isinstance(key, nio.RoomKeyEvent) and (
                awaited := self._next_keys.pop(key.room_id, None)
            ):
                awaited.set()

    def next_key(self, room: str) -> asyncio.Event:
        """An event that is set when a key to the room's messages next arrives."""
        return self._next_keys.setdefault(room, asyncio.Event())

    @property
    def needs_maintenance(self) -> bool:
        olm = self._olm
        has_broken_sessions = bool(olm.wedged_devices or olm.outgoing_to_device_messages)
        return self._one_time_keys.are_due or has_broken_sessions

    async def maintain(self) -> None:
        """Publishes the device and more one-time keys, and replaces broken sessions."""
        server = self.server
        if self._one_time_keys.are_due:
            await self._one_time_keys.publish()
        if server.should_claim_keys:
            users = server.get_users_for_key_claiming()
            await self._claim_keys({DeviceId(user, id) for user in users for id in users[user]})
            self._olm.wedged_devices.clear()
        while server.outgoing_to_device_messages:
            await server.to_device(server.outgoing_to_device_messages.pop(0))

    def decrypt(self, room: str, event: Event) -> Event | None:
        """The event in the clear, or None if it is malformed or its key has not come."""
        if event.type != ENCRYPTED or not event.content:  # A redacted one has no content.
            return event
        try:
            source = to_builtins(event) | {"room_id": room}
            clear = self.server.decrypt_event(nio.MegolmEvent.from_dict(source)).source
            return convert(source | {"type": clear["type"], "content": clear["content"]}, Event)
        except Exception:  # A missing key is nio's own error; malformed content can raise any.
            return None

    async def decrypt_each(
        self, room: str, events: Iterable[Event]
    ) -> AsyncIterator[tuple[Event, Event | None]]:
        """Each event with what `decrypt` gives. Other rooms have a turn between two."""
        for event in events:
            yield event, self.decrypt(room, event)
            await asyncio.sleep(0)

    def encrypt_for(self, device: DeviceId, type: str, content: Json) -> Json:
        """The device must be one that `start_sessions` gave."""
        keys = self.server.device_store[device.user][device.id]
        session = self._olm.session_store.get(keys.curve25519)
        encrypted: Json = self._olm._olm_encrypt(session, keys, type, content)
        return encrypted

    async def devices_of(self, users: Collection[str]) -> set[DeviceId]:
        """Their devices that take encrypted messages, as far as their servers have said."""
        if stale := {u: self._changes[u] for u in users if not self.knows_devices_of(u)}:
            answer = await self.server.published_keys({user: [] for user in stale})
            listed, failures = answer.get("device_keys", {}), answer.get("failures", {})
            for user, changes in stale.items():
                if listed.get(user) or server_of(user) not in failures:
                    await self._store_devices(user, listed.get(user))
                    self._changes_at_last_query[user] = changes
        active = self.server.device_store.active_user_devices
        return {DeviceId(user, device.id) for user in users for device in active(user)}

    def knows_devices_of(self, user: str) -> bool:
        """Whether the user's server has listed their devices since those last changed."""
        return self._changes_at_last_query.get(user) == self._changes[user]

    async def start_sessions(self, devices: set[DeviceId]) -> set[DeviceId]:
        """Gives those that now have one. The rest have run out of keys, or their server is away."""
        if missing := {device for device in devices if not self._has_session(device)}:
            await self._claim_keys(missing)
        return set(filter(self._has_session, devices))

    def _has_session(self, device: DeviceId) -> bool:
        keys = self.server.device_store[device.user][device.id]
        return self._olm.session_store.get(keys.curve25519) is not None

    async def _claim_keys(self, devices: set[DeviceId]) -> None:
        """nio's `keys_claim` fails whole on one malformed key."""
        wanted: Json = {device.user: {} for device in devices}
        for user, id in devices:
            wanted[user][id] = ALGORITHM
        answer = await self.server.request("POST", "/keys/claim", {"one_time_keys": wanted})
        for user, id in devices:
            if key := value_at(answer, "one_time_keys", user, id):
                await self._store_keys(nio.KeysClaimResponse, user, {id: key})

    async def _store_devices(self, user: str, devices: object) -> None:
        if isinstance(devices, dict) and len(devices) > MAX_DEVICES:
            _log.warning("%r has over %d devices, and the rest get no keys.", user, MAX_DEVICES)
            devices = dict(islice(devices.items(), MAX_DEVICES))
        await self._store_keys(nio.KeysQueryResponse, user, devices or {})

    async def _store_keys(self, response_type: type[nio.Response], user: str, keys: object) -> None:
        """Takes one user at a time, so that one member's malformed keys do not silence a room."""
        try:
            self._olm.handle_response(response_type({user: keys}, {}))
        except Exception:
            _log.warning("The devices of %r have malformed keys.", user)
        await asyncio.sleep(0)  # Each is written to disk, and a room can have thousands.

    def _decrypt_to_device(self, event: nio.ToDeviceEvent) -> object:
        try:
            return self._olm.handle_to_device_event(event)
        except Exception as error:  # Anyone can send one, and it must not stop the sync.
            _log.warning(
                "A key from %r could not be read (%s).", event.sender, type(error).__name__
            )
            return None
