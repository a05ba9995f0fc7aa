"""Fog: the rooms of a floor plan as the players know them."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from oddie._parts.room import Door, Room

R = TypeVar("R", bound=Room)


def is_all_known(rooms: Sequence[Room], region: int) -> bool:
    """Whether the fog would change nothing. That is the usual case, and needs no copies."""
    for room in rooms:
        if room.visit != room.id or room.region != region:
            return False
        for door in room.doors.values():
            if door.secret or door.unnoticed:
                return False
    return True


def known_rooms(rooms: Sequence[R], region: int) -> dict[int, R]:
    """Copies of a region's explored rooms, by true id, without their hidden doors.

    They are numbered and placed from the first of them, so that neither an id nor a position
    tells of a prepared room, or of where a lost party is.
    """
    explored = [room for room in rooms if room.visit and room.region == region]
    explored.sort(key=attrgetter("visit"))
    ids: dict[int | None, int] = {room.id: number for number, room in enumerate(explored, 1)}
    floor, x, y = explored[0].cell
    known = {}
    for room in explored:
        doors = {
            way: Door(ids.get(door.to), door.far)
            for way, door in room.doors.items()
            if not door.hidden
        }
        known[room.id] = replace(
            room, id=ids[room.id], floor=room.floor - floor, x=room.x - x, y=room.y - y, doors=doors
        )
    return known
