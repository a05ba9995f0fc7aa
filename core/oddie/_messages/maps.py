"""A map as data. Any plugin can make one, and each front end draws it in its own way."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Direction = Literal["north", "east", "south", "west", "up", "down"]
"""A side of a room."""

COMPASS_STEPS: dict[Direction, tuple[int, int]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}
"""The change in x and y for a step through each wall: x runs east and y runs south."""

COMPASS = COMPASS_STEPS  # The former name, until oddie_chat imports from oddie.formats.


class MapDoor(Struct, frozen=True, omit_defaults=True):
    """A way out of a room. `to` is a room's id, or None while it is unexplored."""

    to: int | None = None
    far: bool = False
    secret: bool = False


class MapRoom(Struct, frozen=True, omit_defaults=True):
    """One cell of one floor. `feature` is a word or two; `key` is its entry in a keyed map."""

    id: int
    name: str
    floor: int
    x: int
    y: int
    doors: dict[Direction, MapDoor]
    feature: str = ""
    key: str = ""


class Map(Struct, frozen=True, tag="map"):
    """Rooms on a grid with floors. `floor` is the one to draw where only one fits."""

    title: str
    rooms: Sequence[MapRoom]
    here: int | None = None
    floor: int | None = None
