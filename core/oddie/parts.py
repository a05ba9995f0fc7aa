"""The parts from which games are put together. Each concept exists here once."""

from oddie._parts.floor_plan import FloorPlan
from oddie._parts.grid import DIRECTIONS, STAIRS, WALLS
from oddie._parts.inventory import Inventory, Thing
from oddie._parts.room import Door, Room
from oddie._parts.turn_order import Declaration, TurnOrder

__all__ = [
    "DIRECTIONS",
    "STAIRS",
    "WALLS",
    "Declaration",
    "Door",
    "FloorPlan",
    "Inventory",
    "Room",
    "Thing",
    "TurnOrder",
]
