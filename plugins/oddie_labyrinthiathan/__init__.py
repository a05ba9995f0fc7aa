"""Labyrinthiathan, by CodexArcanum."""

from collections.abc import Iterable
from typing import Any

import oddie
from oddie_labyrinthiathan import listing

ODDIE_BUILT_IN = True


def _load() -> oddie.System[Any]:
    from oddie_labyrinthiathan.system import LABYRINTHIATHAN

    return LABYRINTHIATHAN


@oddie.hookimpl
def oddie_systems() -> Iterable[oddie.LazySystem]:
    return [oddie.LazySystem(listing.NAME, _load, listing.TITLE, listing.SUMMARY)]
