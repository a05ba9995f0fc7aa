"""The bot's device: its keys, and who is given the key to each room.

A room's key counts as shared only once it has been sent, so a lost connection leaves nobody unable
to read. nio's own sharing ignores a failed send, and cannot keep a key to one member.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import closing
from uuid import uuid4

import nio
from msgspec import convert, to_builtins
from nio.store import SqliteStore

from oddie_adapters.matrix.events import ENCRYPTED, Event, Json
from oddie_adapters.matrix.homeserver import Homeserver, path
from oddie_adapters.matrix.key_folder import KeyFolder, Login

_log = logging.getLogger(__name__)


class KeysLost(Exception):
    """The key store is missing, is damaged, or is not the one that this login made."""


class Device:
    def __init__(self, folder: KeyFolder, login: Login) -> None:
        """Loads the device's keys, or makes them if there are none."""
        self.user, self.id = login.user, login.device
        config = nio.AsyncClientConfig(
            store=SqliteStore, store_name=folder.device_keys.name, pickle_key=login.passphrase
        )
        self.server = Homeserver(login.homeserver, store_path=str(folder.path), config=config)
        self.server.restore_login(login.user, login.device, login.token)
        self.key_arrived = asyncio.Event()
        """Is set, and replaced, when the key to any room's messages arrives."""
        self._olm = self.server.olm
        self._changes: Counter[str] = Counter()
        """How many changes to each user's devices the syncs have reported."""
        self._changes_at_last_query: dict[str, int] = {}
        self._key_holders: dict[str, set[tuple[str, str]]] = {}
        """The devices for which each room's current key was made."""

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
        self._olm.uploaded_key_count = sync.device_key_count.signed_curve25519 or 0
        decrypted = [self._decrypt_to_device(event) for event in sync.to_device_events]
        if any(isinstance(event, nio.RoomKeyEvent) for event in decrypted):
            self.key_arrived.set()
            self.key_arrived = asyncio.Event()

    @property
    def needs_maintenance(self) -> bool:
        olm = self._olm
        return bool(olm.should_upload_keys or olm.wedged_devices or olm.outgoing_to_device_messages)

    async def maintain(self) -> None:
        """Publishes the device and more one-time keys, and replaces broken sessions."""
        server = self.server
        if server.should_upload_keys:
            await server.keys_upload()
        if server.should_claim_keys:
            await self._start_sessions(server.get_users_for_key_claiming())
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

    async def share_room_key(self, room: str, readers: Collection[str]) -> None:
        """Ensures that the room's key is one that only the current devices of `readers` have.

        Calls for one room must not overlap.
        """
        olm, devices = self._olm, await self.devices_of(readers)
        if devices == self._key_holders.get(room) and not olm.should_share_group_session(room):
            return
        self._key_holders.pop(room, None)
        await self._start_sessions(olm.get_missing_sessions(list(readers)))
        olm.create_outbound_group_session(room)
        batches = olm.share_group_session_parallel(room, readers, ignore_unverified_devices=True)
        for _, messages in list(batches):
            await self.server.request("PUT", path("sendToDevice", ENCRYPTED, uuid4().hex), messages)
        olm.outbound_group_sessions[room].shared = True
        self._key_holders[room] = devices

    async def devices_of(self, users: Collection[str]) -> set[tuple[str, str]]:
        """Their devices that take encrypted messages, each as a user and a device id."""
        queried = self._changes_at_last_query
        stale = {u: self._changes[u] for u in users if queried.get(u) != self._changes[u]}
        if stale:
            answer = await self.server.published_keys({user: [] for user in stale})
            self._store_keys(nio.KeysQueryResponse, answer.get("device_keys", {}))
            queried |= {user: stale[user] for user in stale.keys() & answer.get("device_keys", {})}
        active = self.server.device_store.active_user_devices
        return {(user, device.id) for user in users for device in active(user)}

    async def _start_sessions(self, devices: Mapping[str, Collection[str]]) -> None:
        if devices:
            claimed = await self.server.keys_claim(devices)
            self._store_keys(nio.KeysClaimResponse, claimed.one_time_keys)

    def _store_keys(self, response_type: type[nio.Response], keys_by_user: Json) -> None:
        """Takes one user at a time, so that one member's malformed keys do not silence a room."""
        for user, keys in keys_by_user.items():
            try:
                self._olm.handle_response(response_type({user: keys}, {}))
            except Exception:
                _log.warning("The devices of %r have malformed keys.", user)

    def _decrypt_to_device(self, event: nio.ToDeviceEvent) -> object:
        try:
            return self._olm.handle_to_device_event(event)
        except Exception as error:  # Anyone can send one, and it must not stop the sync.
            _log.warning(
                "A key from %r could not be read (%s).", event.sender, type(error).__name__
            )
            return None
