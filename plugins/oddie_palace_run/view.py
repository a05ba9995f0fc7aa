"""The palace as the players know it."""

from operator import attrgetter

from msgspec.structs import replace

from oddie import Viewer
from oddie_palace_run.state import Door, Palace, Room

_VISIT = attrgetter("visit")


def view(palace: Palace, viewer: Viewer) -> Palace:
    return palace if viewer.secrets else seen(palace)


def seen(palace: Palace) -> Palace:
    """Only the rooms on the party's present chart, numbered and placed from the first of them."""
    if palace.here is None:
        return replace(palace, rooms=[], omen=None)
    chart = palace.room.chart
    rooms = sorted((r for r in palace.rooms if r.visit and r.chart == chart), key=_VISIT)
    ids: dict[int | None, int] = {room.id: number for number, room in enumerate(rooms, 1)}
    # Most palaces are explored just as they are built, so most rooms need no copy.
    as_built = list(ids) == list(range(1, len(palace.rooms) + 1))
    known = [r if as_built and _is_plain(r) else _seen_room(r, rooms[0], ids) for r in rooms]
    return replace(palace, rooms=known, here=ids[palace.here], omen=None)


def is_unsuspected(room: Room) -> bool:
    """Whether the room's feature is a secret door that the players know nothing of."""
    return room.twist == "secret door" and not room.hinted


def _is_plain(room: Room) -> bool:
    for door in room.doors.values():
        if door.secret or door.unnoticed:
            return False
    return not is_unsuspected(room)


def _seen_room(room: Room, origin: Room, ids: dict[int | None, int]) -> Room:
    return replace(
        room,
        id=ids[room.id],
        floor=room.floor - origin.floor,
        x=room.x - origin.x,
        y=room.y - origin.y,
        doors={way: Door(ids.get(d.to), d.far) for way, d in room.doors.items() if d.usable},
        feature=None if is_unsuspected(room) else room.feature,
        twist=None if is_unsuspected(room) else room.twist,
    )
