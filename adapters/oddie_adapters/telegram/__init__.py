"""Telegram, registered like any front end."""

from collections.abc import Iterable, Sequence

import oddie


def _run(host: oddie.Host, args: Sequence[str]) -> int:
    from oddie_adapters.chat.running import run_until_stopped
    from oddie_adapters.chat.settings import read_settings
    from oddie_adapters.telegram.settings import NETWORK, Settings

    settings = read_settings(Settings, NETWORK, host.home, args)
    from oddie_adapters.telegram.service import serve

    return run_until_stopped(lambda stop: serve(host, settings, stop))


@oddie.hookimpl
def oddie_front_ends() -> Iterable[oddie.FrontEnd]:
    return [oddie.FrontEnd("telegram", "Serve Telegram groups and private chats.", _run)]
