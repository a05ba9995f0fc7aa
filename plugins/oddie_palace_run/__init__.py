"""Palace Run 0.2, by Ian McDougall. `system` says which file holds each heading of the rules."""

from collections.abc import Iterable

import oddie
from oddie_palace_run.state import Palace
from oddie_palace_run.system import PALACE_RUN

ODDIE_BUILT_IN = True


@oddie.hookimpl
def oddie_systems() -> Iterable[oddie.System[Palace]]:
    return [PALACE_RUN]
