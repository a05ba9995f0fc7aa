"""Registers a chat network, and imports none of its code until it is started."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from oddie import FrontEnd, Host, Service


def chat_front_end(network: str, summary: str, package: str) -> FrontEnd:
    """The package has `settings.Settings`, and `service.serve(host, settings, stop)`."""

    def prepared(host: Host, args: Sequence[str]) -> Service:
        from oddie_chat.settings import read_settings

        kind = import_module(f"{package}.settings").Settings
        settings = read_settings(kind, network, host.home, args)
        return partial(import_module(f"{package}.service").serve, host, settings)

    def run(host: Host, args: Sequence[str]) -> int:
        from oddie_chat.running import run_until_stopped

        return run_until_stopped(prepared(host, args))

    def service(host: Host) -> Service | None:
        from oddie_chat.settings import is_configured

        return prepared(host, ()) if is_configured(network, host.home) else None

    return FrontEnd(network, summary, run, service=service)
