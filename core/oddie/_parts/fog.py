"""Fog: the rooms of a floor plan as the players know them."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from oddie._parts.room import Door, Room

R = TypeVar("R", bound=Room)


def is_explored_in_order(rooms: Sequence[Room], region: int) -> bool:
    """Whether players know every room by its true id. That is the usual case, and the quick one."""
    return [room.visit for room in rooms if room.region == region] == [*range(1, len(rooms) + 1)]


def renumbered(rooms: Sequence[R], region: int) -> dict[int, R]:
    """Copies of a region's explored rooms, by true id.

    They are numbered and placed from the first of them, so that neither an id nor a position
    tells of a prepared room, or of where a lost party is.
    """
    explored = [room for room in rooms if room.visit and room.region == region]
    explored.sort(key=attrgetter("visit"))
    ids: dict[int | None, int] = {room.id: number for number, room in enumerate(explored, 1)}
    floor, x, y = explored[0].cell
    return {
        room.id: replace(
            room,
            id=ids[room.id],
            floor=room.floor - floor,
            x=room.x - x,
            y=room.y - y,
            doors={
                way: Door(ids.get(door.to), door.far, door.secret, door.unnoticed)
                for way, door in room.doors.items()
            },
        )
        for room in explored
    }


def without_hidden_doors(rooms: Iterable[R]) -> list[R]:
    """Only a room that has such a door is copied."""
    known = list(rooms)
    for index, room in enumerate(known):
        for door in room.doors.values():
            if door.secret or door.unnoticed:  # Quicker than `hidden`, and every view runs this.
                doors = {way: each for way, each in room.doors.items() if not each.hidden}
                known[index] = replace(room, doors=doors)
                break
    return known
