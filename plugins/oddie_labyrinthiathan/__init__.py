"""Labyrinthiathan, by CodexArcanum."""

from collections.abc import Iterable

import oddie
from oddie_labyrinthiathan.state import House
from oddie_labyrinthiathan.system import LABYRINTHIATHAN

ODDIE_BUILT_IN = True


@oddie.hookimpl
def oddie_systems() -> Iterable[oddie.System[House]]:
    return [LABYRINTHIATHAN]
