"""A chat network of plain TCP lines: `oddie wire --port 4000`, then `nc 127.0.0.1 4000`.

Every `oddie` command imports this file, so it only registers the network. `settings` and `service`
are imported when the network starts.
"""

from collections.abc import Iterable

import oddie
from oddie_chat import chat_front_end

ODDIE_API = 1

NETWORK = "wire"


@oddie.hookimpl
def oddie_front_ends() -> Iterable[oddie.FrontEnd]:
    return [chat_front_end(NETWORK, "Serve tables over plain TCP, on this machine.", __name__)]
