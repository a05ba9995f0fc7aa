"""Palace Run 0.2, by Ian McDougall. `system` says which file holds each heading of the rules."""

from collections.abc import Iterable
from typing import Any

import oddie
from oddie_palace_run import listing

ODDIE_BUILT_IN = True


def _load() -> oddie.System[Any]:
    from oddie_palace_run.system import PALACE_RUN

    return PALACE_RUN


@oddie.hookimpl
def oddie_systems() -> Iterable[oddie.LazySystem]:
    return [oddie.LazySystem(listing.NAME, _load, listing.TITLE, listing.SUMMARY)]
