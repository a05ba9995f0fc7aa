"""Matrix, registered like any front end."""

from collections.abc import Iterable, Sequence
from functools import partial

import oddie
from oddie._declarations.front_end import Service

NETWORK = "matrix"


def _prepared(host: oddie.Host, args: Sequence[str]) -> Service:
    from oddie_adapters.chat.settings import read_settings
    from oddie_adapters.matrix.settings import Settings

    settings = read_settings(Settings, NETWORK, host.home, args)
    from oddie_adapters.matrix.service import serve

    return partial(serve, host, settings)


def _run(host: oddie.Host, args: Sequence[str]) -> int:
    from oddie_adapters.chat.running import run_until_stopped

    return run_until_stopped(_prepared(host, args))


def _service(host: oddie.Host) -> Service | None:
    from oddie_adapters.chat.settings import is_configured

    return _prepared(host, ()) if is_configured(NETWORK, host.home) else None


@oddie.hookimpl
def oddie_front_ends() -> Iterable[oddie.FrontEnd]:
    summary = "Serve Matrix rooms, encrypted or not."
    return [oddie.FrontEnd(NETWORK, summary, _run, service=_service)]
