"""The palace as the players know it."""

from msgspec.structs import replace

from oddie import Viewer
from oddie_palace_run.state import Door, Palace, Room


def view(palace: Palace, viewer: Viewer) -> Palace:
    return palace if viewer.secrets else seen(palace)


def seen(palace: Palace) -> Palace:
    """Only the rooms on the party's present chart, numbered and placed from the first of them."""
    if palace.here is None:
        return replace(palace, rooms=[], omen=None)
    chart = palace.room.chart
    rooms = sorted((r for r in palace.rooms if r.visit and r.chart == chart), key=lambda r: r.visit)
    ids: dict[int | None, int] = {room.id: number for number, room in enumerate(rooms, 1)}
    known = [_seen_room(room, rooms[0], ids) for room in rooms]
    return replace(palace, rooms=known, here=ids[palace.here], omen=None)


def _seen_room(room: Room, origin: Room, ids: dict[int | None, int]) -> Room:
    unsuspected = room.twist == "secret door" and not room.hinted
    return replace(
        room,
        id=ids[room.id],
        floor=room.floor - origin.floor,
        x=room.x - origin.x,
        y=room.y - origin.y,
        doors={way: Door(ids.get(d.to), d.far) for way, d in room.doors.items() if d.usable},
        feature=None if unsuspected else room.feature,
        twist=None if unsuspected else room.twist,
    )
