"""The map, and the key that goes with the referee's."""

from collections.abc import Iterator
from typing import Any

from oddie import Aside, Block, Grid, Map, MapDoor, MapRoom, listed
from oddie_palace_run import floorplan
from oddie_palace_run.state import Palace, Room, View

_MARKS = {"thorns": "hazard", "oubliette": "pit", "exit": "EXIT"}


def chart(palace: Palace, *, keyed: bool, floor: int | None = None) -> Map:
    rooms = [
        MapRoom(
            room.id,
            room.name,
            room.floor,
            room.x,
            room.y,
            {way: MapDoor(door.to, door.far, door.secret) for way, door in room.doors.items()},
            _mark(room),
            key_entry(room) if keyed else "",
        )
        for room in palace.rooms
    ]
    lost = not keyed and palace.room.chart > 0
    return Map("Lost in the palace" if lost else "The palace", rooms, palace.here, floor)


def whole_chart(view: View) -> Map | None:
    return chart(view.state, keyed=view.viewer.secrets) if view.state.rooms else None


def _mark(room: Room) -> str:
    if room.twist in _MARKS:
        return _MARKS[room.twist]
    if room.feature == "encounter" and not room.visit:
        return "foe"
    return room.things[0].name.lower() if room.things else ""


def key_entry(room: Room) -> str:
    """A room in one line, secrets and all."""
    hidden = [way for way, door in room.doors.items() if door.secret]
    notes = [
        room.contents,
        str(room.lurking or "an encounter")
        if room.feature == "encounter" and not room.visit
        else "",
        "a glint" if room.feature == "glint" else "",
        room.twist if room.twist not in ("secret door", "unique") else "",
        listed(map(str, room.things)),
        f"secret door {listed(hidden)}" if hidden else "",
    ]
    return "; ".join(filter(None, notes))


def key(rooms: list[Room]) -> Grid:
    rows = [(str(room.id), room.name, key_entry(room)) for room in rooms]
    return Grid(rows, ("No.", "Room", "In it"))


def secrets(palace: Palace) -> Iterator[Block]:
    if palace.omen:
        yield Aside(f"The glints point to {palace.omen}, the next encounter.")
    hiding = [r for r in palace.rooms if not r.visit or any(d.secret for d in r.doors.values())]
    if hiding:
        yield key(hiding)


def map_data(palace: Palace) -> dict[str, Any]:
    rooms = [
        {
            "id": room.id,
            "floor": room.floor,
            "x": room.x,
            "y": room.y,
            "doors": {way: room.doors[way].to for way in floorplan.DIRECTIONS if way in room.doors},
        }
        for room in palace.rooms
    ]
    return {"here": palace.here, "rooms": rooms}
