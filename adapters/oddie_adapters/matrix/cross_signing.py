"""Signs the bot's device with the account's keys, as strict clients require. nio cannot.

master key → signs → self-signing key → signs → device
"""

import logging
from http import HTTPStatus

from nio import Api
from nio.crypto import OlmAccount

from oddie_adapters.matrix.device import Device
from oddie_adapters.matrix.errors import Rejected
from oddie_adapters.matrix.events import Json, text_at
from oddie_adapters.matrix.homeserver import Homeserver
from oddie_adapters.matrix.key_folder import CrossSigningKeys, KeyFolder

_log = logging.getLogger(__name__)

_USES = ("master", "self_signing", "user_signing")
_UPLOAD = "/keys/device_signing/upload"


class _SigningKey:
    """An Ed25519 key. An Olm account is the one way that nio has to make and keep one."""

    def __init__(self, user: str, use: str, pickle: str) -> None:
        self._user = user
        self._account = OlmAccount.from_pickle(pickle.encode())
        public = self._account.identity_keys["ed25519"]
        self.id = f"ed25519:{public}"
        self.published: Json = {"user_id": user, "usage": [use], "keys": {self.id: public}}

    def sign(self, keys: Json) -> Json:
        signed = {k: v for k, v in keys.items() if k not in ("signatures", "unsigned")}
        signature = self._account.sign(Api.to_canonical_json(signed))
        return signed | {"signatures": {self._user: {self.id: signature}}}


async def cross_sign(device: Device, folder: KeyFolder, password: str) -> None:
    """Does only what is not done yet. If the homeserver refuses, logs why and carries on."""
    server, user = device.server, device.user
    keys = _load_or_make_keys(folder, user)
    signer = keys["self_signing"]
    published = await server.published_keys({user: [device.id]})
    device_keys = published["device_keys"][user][device.id]
    if text_at(device_keys, "keys", f"ed25519:{device.id}") != device.signing_key:
        _log.warning("The homeserver lists other keys for this device, so it is not signed.")
        return
    try:
        if not text_at(published, "self_signing_keys", user, "keys", signer.id):
            await _publish(server, keys, user, password)
        if not text_at(device_keys, "signatures", user, signer.id):
            signed = {user: {device.id: signer.sign(device_keys)}}
            await server.request("POST", "/keys/signatures/upload", signed)
    except Rejected as error:
        _log.warning("Strict clients cannot play until the bot is cross-signed. %s", _advice(error))


def _load_or_make_keys(folder: KeyFolder, user: str) -> dict[str, _SigningKey]:
    saved = folder.read(CrossSigningKeys)
    if saved is None or saved.user != user:
        saved = CrossSigningKeys(user, {use: OlmAccount().pickle().decode() for use in _USES})
        folder.write(saved)
    return {use: _SigningKey(user, use, pickle) for use, pickle in saved.keys.items()}


async def _publish(
    server: Homeserver, keys: dict[str, _SigningKey], user: str, password: str
) -> None:
    master = keys["master"]
    body = {
        f"{use}_key": key.published if key is master else master.sign(key.published)
        for use, key in keys.items()
    }
    try:
        await server.request("POST", _UPLOAD, body)
    except Rejected as challenge:
        if challenge.status != HTTPStatus.UNAUTHORIZED or not password or _approval_url(challenge):
            raise
        proof = {
            "type": "m.login.password",
            "identifier": {"type": "m.id.user", "user": user},
            "password": password,
            "session": challenge.body.get("session"),
        }
        await server.request("POST", _UPLOAD, body | {"auth": proof})
        _log.info("The account's cross-signing keys were replaced with Oddie's own.")


def _approval_url(error: Rejected) -> str:
    """Where a server with OAuth wants the account's owner to approve new keys."""
    stages = ("m.oauth", "org.matrix.cross_signing_reset")
    return next(filter(None, (text_at(error.body, "params", s, "url") for s in stages)), "")


def _advice(error: Rejected) -> str:
    if url := _approval_url(error):
        return f"Approve new keys at {url} and start again."
    if error.status == HTTPStatus.UNAUTHORIZED:
        return "The account has other keys; start once with ODDIE_MATRIX_PASSWORD to replace them."
    return f"The homeserver said: {error}"
