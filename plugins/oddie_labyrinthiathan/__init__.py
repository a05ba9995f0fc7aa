"""Labyrinthiathan, by CodexArcanum."""

from collections.abc import Iterable
from typing import Any

import oddie

ODDIE_BUILT_IN = True

# These are here so that listing the games does not load this one.
NAME = "labyrinthiathan"
TITLE = "Labyrinthiathan"
SUMMARY = "Civil War travellers, a house larger inside than out, and the Beast who keeps it."


def _load() -> oddie.System[Any]:
    from oddie_labyrinthiathan.system import LABYRINTHIATHAN

    return LABYRINTHIATHAN


@oddie.hookimpl
def oddie_systems() -> Iterable[oddie.LazySystem]:
    return [oddie.LazySystem(NAME, _load, TITLE, SUMMARY)]
