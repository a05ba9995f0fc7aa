"""Publishes the keys by which other devices start a session with the bot's.

The fallback key serves once the one-time keys have run out, as they can while the bot is stopped.
"""

import nio

from oddie_adapters.matrix.events import Json
from oddie_adapters.matrix.homeserver import Homeserver

ALGORITHM = "signed_curve25519"


class OneTimeKeys:
    def __init__(self, server: Homeserver) -> None:
        self._server = server
        self._olm = server.olm
        self._needs_fallback_key: bool = not self._olm.account.shared
        self._published_during_sync = False

    @property
    def are_due(self) -> bool:
        return self._needs_fallback_key or bool(self._olm.should_upload_keys)

    def apply(self, sync: nio.SyncResponse) -> None:
        """Takes in what the homeserver has left. It may omit a count of zero."""
        self._olm.uploaded_key_count = sync.device_key_count.signed_curve25519 or 0
        unused = self._server.unused_fallback_keys
        # Only two fallback keys are kept, so acting twice on one report would lose one in use.
        if unused is not None and not self._published_during_sync:
            self._needs_fallback_key = ALGORITHM not in unused
        self._published_during_sync = False

    async def publish(self) -> None:
        """With the first keys goes the device itself."""
        olm, with_fallback_key = self._olm, self._needs_fallback_key
        body: Json = {} if olm.account.shared else olm.share_keys()
        body["one_time_keys"] = self._one_time_keys()
        if with_fallback_key:
            body["fallback_keys"] = self._fallback_keys()
        olm.save_account()  # A kill must not leave published keys that the bot lacks.
        answer = await self._server.request("POST", "/keys/upload", body)
        count = answer.get("one_time_key_counts", {}).get(ALGORITHM, 0)
        olm.handle_response(nio.KeysUploadResponse(0, count))
        if with_fallback_key:
            self._needs_fallback_key, self._published_during_sync = False, True

    def _one_time_keys(self) -> Json:
        """Keys left by a failed upload are sent again, so that an outage does not pile them up."""
        account = self._olm.account
        in_hand = len(account.one_time_keys["curve25519"]) + (self._olm.uploaded_key_count or 0)
        account.generate_one_time_keys(max(0, account.max_one_time_keys - in_hand))
        keys = account.one_time_keys["curve25519"]
        return {f"{ALGORITHM}:{id}": self._signed({"key": key}) for id, key in keys.items()}

    def _fallback_keys(self) -> Json:
        account = self._olm.account._account  # nio's wrapper of vodozemac has no fallback keys.
        if not account.fallback_key:  # This holds only a key that is not yet published.
            account.generate_fallback_key()
        return {
            f"{ALGORITHM}:{id}": self._signed({"key": key.to_base64(), "fallback": True})
            for id, key in account.fallback_key.items()
        }

    def _signed(self, key: Json) -> Json:
        olm = self._olm
        return key | {"signatures": {olm.user_id: {f"ed25519:{olm.device_id}": olm.sign_json(key)}}}
