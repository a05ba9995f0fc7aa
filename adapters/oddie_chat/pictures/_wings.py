"""Draws a floor's outlying wings in towards its middle, so that the floor is not mostly paper."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec.structs import replace

from oddie import MapRoom
from oddie.formats import room_clusters

Walls = tuple[range, range]

NEAR = 2
"""Wings this few steps apart keep their true places, since one more room may join them."""

_MOST_WINGS = 24
_FARTHEST = 14


def gathered(rooms: Sequence[MapRoom], walls: Walls | None) -> Sequence[MapRoom]:
    """The rooms, each wing moved as near to the first as it can come on its true bearing.

    No wing touches another, and none crosses the outer walls.
    """
    wings = room_clusters(rooms, NEAR)
    if len(wings) > _MOST_WINGS:
        return rooms
    fixed = [wing for wing in wings if any(is_within(room, walls) for room in wing)] or wings[:1]
    placed = {room.id: room for wing in fixed for room in wing}
    x, y = _middle(fixed[0])
    loose = [wing for wing in wings if wing[0].id not in placed]
    for wing in sorted(loose, key=lambda wing: max(map(abs, _from(x, y, wing)))):
        east, south = _from(x, y, wing)
        distance = max(abs(east), abs(south), 1)
        taken = _around(placed.values())
        for steps in range(1, _FARTHEST):
            dx, dy = (round(span * steps / distance) - span for span in (east, south))
            moved = [replace(room, x=room.x + dx, y=room.y + dy) for room in wing]
            if not any((r.x, r.y) in taken or is_within(r, walls, margin=1) for r in moved):
                placed |= {room.id: room for room in moved}
                break
        else:
            return rooms
    return [placed[room.id] for room in rooms]


def is_within(room: MapRoom, walls: Walls | None, margin: int = 0) -> bool:
    if walls is None:
        return False
    axes = zip((room.x, room.y), walls, strict=True)
    return all(side.start - margin <= at < side.stop + margin for at, side in axes)


def _middle(rooms: Sequence[MapRoom]) -> tuple[int, int]:
    return sum(r.x for r in rooms) // len(rooms), sum(r.y for r in rooms) // len(rooms)


def _from(x: int, y: int, wing: Sequence[MapRoom]) -> tuple[int, int]:
    east, south = _middle(wing)
    return east - x, south - y


def _around(rooms: Iterable[MapRoom]) -> set[tuple[int, int]]:
    steps = list(product((-1, 0, 1), repeat=2))
    return {(room.x + dx, room.y + dy) for room in rooms for dx, dy in steps}
