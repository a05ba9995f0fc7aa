"""Has the account vouch for the bot's device, which strict clients insist on. nio does not.

master key → signs → self-signing key → signs → device
"""

import logging
from http import HTTPStatus

from nio import Api
from nio.crypto import OlmAccount

from oddie_adapters.matrix.device import Device
from oddie_adapters.matrix.events import Json, text_at
from oddie_adapters.matrix.homeserver import Homeserver, Rejected
from oddie_adapters.matrix.login import password_proof
from oddie_adapters.matrix.vault import Identity, Vault

_log = logging.getLogger(__name__)

_USES = ("master", "self_signing", "user_signing")
_UPLOAD = "/keys/device_signing/upload"


class _Key:
    """An Ed25519 key. An Olm account is the one way that nio has to make and keep one."""

    def __init__(self, user: str, use: str, pickle: str) -> None:
        self._user = user
        self._account = OlmAccount.from_pickle(pickle.encode())
        public = self._account.identity_keys["ed25519"]
        self.id = f"ed25519:{public}"
        self.published: Json = {"user_id": user, "usage": [use], "keys": {self.id: public}}

    def sign(self, thing: Json) -> Json:
        bare = {key: value for key, value in thing.items() if key not in ("signatures", "unsigned")}
        signature = self._account.sign(Api.to_canonical_json(bare))
        return bare | {"signatures": {self._user: {self.id: signature}}}


async def cross_sign(server: Homeserver, vault: Vault, device: Device, password: str) -> None:
    """Does only what is not done yet. If the server will not have it, says so and goes on."""
    user = device.user
    keys = _keys(vault, user)
    signer = keys["self_signing"]
    known = await server.post("/keys/query", {"device_keys": {user: [device.id]}})
    ours = known["device_keys"][user][device.id]
    if text_at(ours, "keys", f"ed25519:{device.id}") != device.signing_key():
        _log.warning("The homeserver lists other keys for this device, so it is not signed.")
        return
    try:
        if not text_at(known, "self_signing_keys", user, "keys", signer.id):
            await _publish(server, keys, user, password)
        if not text_at(ours, "signatures", user, signer.id):
            await server.post("/keys/signatures/upload", {user: {device.id: signer.sign(ours)}})
    except Rejected as error:
        _log.warning("Not cross-signed, so strict clients cannot play. %s", _remedy(error))


def _keys(vault: Vault, user: str) -> dict[str, _Key]:
    identity = vault.read(Identity)
    if identity is None or identity.user != user:
        identity = Identity(user, {use: OlmAccount().pickle().decode() for use in _USES})
        vault.write(identity)
    return {use: _Key(user, use, pickle) for use, pickle in identity.keys.items()}


async def _publish(server: Homeserver, keys: dict[str, _Key], user: str, password: str) -> None:
    master = keys["master"]
    body = {
        f"{use}_key": key.published if key is master else master.sign(key.published)
        for use, key in keys.items()
    }
    try:
        await server.post(_UPLOAD, body)
    except Rejected as challenge:
        if challenge.status != HTTPStatus.UNAUTHORIZED or not password or _approval(challenge):
            raise
        proof = password_proof(user, password) | {"session": challenge.body.get("session")}
        await server.post(_UPLOAD, body | {"auth": proof})
        _log.info("The account's cross-signing keys were replaced with Oddie's own.")


def _approval(error: Rejected) -> str:
    """Where a server with OAuth wants the account's owner to approve new keys."""
    stages = ("m.oauth", "org.matrix.cross_signing_reset")
    return next(filter(None, (text_at(error.body, "params", s, "url") for s in stages)), "")


def _remedy(error: Rejected) -> str:
    if url := _approval(error):
        return f"Approve new keys at {url} and start again."
    if error.status == HTTPStatus.UNAUTHORIZED:
        return "The account has other keys; start once with ODDIE_MATRIX_PASSWORD to replace them."
    return f"The homeserver said: {error}"
