"""Registers a chat network, and imports none of its code until it is started."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from oddie import FrontEnd, Host, Service


def chat_front_end(network: str, summary: str, package: str) -> FrontEnd:
    """Makes `oddie NETWORK`, with its flags and help, and offers the network to `oddie serve`.

    `package` names a package with two modules, which are imported only when it starts. `settings`
    has `Settings`, a subclass of `ChatSettings`. `service` has `async serve(host, settings, stop)`.
    The package's log is shown from INFO up, and its secret settings are hidden from every log.
    """

    def prepared(host: Host, args: Sequence[str]) -> Service:
        import logging

        from oddie_chat._redaction import hide_in_logs
        from oddie_chat._settings import read_settings

        kind = import_module(f"{package}.settings").Settings
        settings = read_settings(kind, network, host.home, args)
        hide_in_logs(*settings.secrets)
        logging.getLogger(package).setLevel(logging.INFO)
        return partial(import_module(f"{package}.service").serve, host, settings)

    def run(host: Host, args: Sequence[str]) -> int:
        from oddie_chat._process import run_services

        return run_services(prepared(host, args))

    def service(host: Host) -> Service | None:
        from oddie_chat._settings import is_configured

        return prepared(host, ()) if is_configured(network, host.home) else None

    return FrontEnd(network, summary, run, service=service)
