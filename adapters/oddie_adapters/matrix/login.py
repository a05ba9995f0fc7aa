"""Logging in. A token, its device and that device's keys are one unit: lose one, replace all."""

import logging
from contextlib import suppress
from http import HTTPStatus
from secrets import token_urlsafe

import nio
from msgspec.structs import replace

from oddie import Refusal
from oddie_adapters.matrix.device import Device, KeysLost
from oddie_adapters.matrix.errors import LoggedOut, Rejected
from oddie_adapters.matrix.homeserver import Homeserver
from oddie_adapters.matrix.ids import localpart
from oddie_adapters.matrix.key_folder import KeyFolder, Login
from oddie_adapters.matrix.settings import Settings
from oddie_chat import hide_in_logs

_log = logging.getLogger(__name__)

TOKEN_EXPIRED = (
    "The Matrix access token has expired or been revoked. "
    "Start again with ODDIE_MATRIX_PASSWORD, or with a new ODDIE_MATRIX_TOKEN."
)


async def log_in(server: Homeserver, folder: KeyFolder, settings: Settings) -> Device:
    """Resumes the saved device if it can, and otherwise makes a new one."""
    saved = folder.read(Login)
    if saved:
        hide_in_logs(saved.token, saved.passphrase)
    # A token must not go to another server, nor stand in for another account.
    fits = saved and saved.homeserver == server.homeserver and _is_called(saved.user, settings.user)
    login = await _authenticate(server, settings, saved if fits else None)
    if saved and login.device == saved.device and login.user == saved.user:
        login = replace(login, passphrase=saved.passphrase)
        try:
            device = Device.resume(folder, login)
        except KeysLost:
            login = await _replace_device(server, folder, settings, login)
        else:
            folder.write(login)
            return device
    await _check_unused(server, login)
    folder.clear_device()
    device = Device(folder, login)
    folder.write(login)
    return device


def _is_called(user: str, name: str) -> bool:
    return name.lower().lstrip("@") in ("", user[1:].lower(), localpart(user).lower())


async def _authenticate(server: Homeserver, settings: Settings, saved: Login | None) -> Login:
    device, expired = "", False
    for token in dict.fromkeys(filter(None, [settings.token, saved.token if saved else ""])):
        server.access_token = token
        try:
            return _login(server, await server.whoami())
        except LoggedOut as error:
            expired = True
            device = saved.device if saved and error.soft else ""
    if settings.password:
        return await _with_password(server, settings, settings.user or _user_of(saved), device)
    raise Refusal(
        TOKEN_EXPIRED if expired else "To log in, set ODDIE_MATRIX_PASSWORD or ODDIE_MATRIX_TOKEN."
    )


def _user_of(saved: Login | None) -> str:
    if saved is None:
        raise Refusal("Set ODDIE_MATRIX_USER to the bot's account, such as @oddie:example.org.")
    return saved.user


async def _with_password(server: Homeserver, settings: Settings, user: str, device: str) -> Login:
    server.user, server.device_id, server.access_token = user, device, ""
    try:
        return _login(server, await server.login(settings.password, device_name="Oddie"))
    except Rejected as error:
        if error.status != HTTPStatus.FORBIDDEN:
            raise
        raise Refusal(
            f"{server.homeserver} refused the password for {user}. "
            "Check ODDIE_MATRIX_USER and ODDIE_MATRIX_PASSWORD."
        ) from None


def _login(server: Homeserver, answer: nio.LoginResponse | nio.WhoamiResponse) -> Login:
    if not answer.device_id:
        raise Refusal("That token has no device, which encryption needs. Use the password.")
    passphrase = token_urlsafe(32)
    login = Login(
        server.homeserver, answer.user_id, answer.device_id, server.access_token, passphrase
    )
    hide_in_logs(login.token, login.passphrase)
    return login


async def _replace_device(
    server: Homeserver, folder: KeyFolder, settings: Settings, old: Login
) -> Login:
    if not settings.password:
        raise Refusal(
            f"The keys in {folder.device_keys} are missing or damaged. Restore them, or start a "
            "new device with ODDIE_MATRIX_PASSWORD or a new ODDIE_MATRIX_TOKEN."
        )
    _log.warning("The keys in %s are lost, so the bot starts a new device.", folder.device_keys)
    login = await _with_password(server, settings, old.user, "")
    server.access_token = old.token
    with suppress(Rejected, LoggedOut):
        await server.logout()
    server.access_token = login.token
    return login


async def _check_unused(server: Homeserver, login: Login) -> None:
    """A device's keys cannot change: clients would stop talking to it."""
    published = await server.published_keys({login.user: [login.device]})
    if login.device in published["device_keys"].get(login.user, {}):
        raise Refusal(
            "That access token belongs to a device whose keys are elsewhere, such as in Element. "
            "Use ODDIE_MATRIX_PASSWORD instead, or a token from a login that nothing else has used."
        )
