"""Palace Run 0.2, by Ian McDougall. `system` says which file holds each heading of the rules."""

from collections.abc import Iterable
from typing import Any

import oddie

ODDIE_BUILT_IN = True

# These are here so that listing the games does not load this one.
NAME = "palace-run"
TITLE = "Palace Run"
SUMMARY = "Slip into an endless palace, pocket what you can, and find the way out."


def _load() -> oddie.System[Any]:
    from oddie_palace_run.system import PALACE_RUN

    return PALACE_RUN


@oddie.hookimpl
def oddie_systems() -> Iterable[oddie.LazySystem]:
    return [oddie.LazySystem(NAME, _load, TITLE, SUMMARY)]
