"""Discord, registered like any front end."""

from collections.abc import Iterable

import oddie
from oddie_chat import chat_front_end

ODDIE_BUILT_IN = True


NETWORK = "discord"


@oddie.hookimpl
def oddie_front_ends() -> Iterable[oddie.FrontEnd]:
    return [chat_front_end(NETWORK, "Serve Discord channels and direct messages.", __name__)]
