"""Cuts a map into panels: parts of one floor, each small enough to read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from oddie import Map, MapRoom
from oddie.formats import compass_bearing, floor_name, room_clusters, rooms_by_floor

_NEAR = 2
"""Wings this few steps apart keep their true places, since one more room may join them."""


class Panel:
    def __init__(self, rooms: Sequence[MapRoom], caption: str = "") -> None:
        self.rooms = rooms
        self.caption = caption
        self.west = min(room.x for room in rooms)
        self.north = min(room.y for room in rooms)
        self.columns = max(room.x for room in rooms) - self.west + 1
        self.rows = max(room.y for room in rooms) - self.north + 1


def panels(chart: Map, columns: int, rows: int) -> list[Panel]:
    """Panels of at most this size, from the top floor down."""
    storeyed = any(room.floor for room in chart.rooms)
    found = []
    for floor, rooms in rooms_by_floor(chart).items():
        groups = room_clusters(rooms, _NEAR)
        for part in (part for wing in groups for part in _cut(wing, columns, rows)):
            where = "" if part == groups[0] else compass_bearing(part, groups[0])
            if Panel(part).columns == 1 and "-" in where:
                where = "".join(word[0] for word in where.upper().split("-"))
            caption = ", ".join(filter(None, [floor_name(floor) if storeyed else "", where]))
            found.append(Panel(part, caption[:1].upper() + caption[1:]))
    return found


def _cut(rooms: Sequence[MapRoom], columns: int, rows: int) -> Iterator[list[MapRoom]]:
    whole = Panel(rooms)
    across, down = ceil(whole.columns / columns), ceil(whole.rows / rows)
    parts: dict[tuple[int, int], list[MapRoom]] = defaultdict(list)
    for room in rooms:
        column = (room.x - whole.west) * across // whole.columns
        parts[column, (room.y - whole.north) * down // whole.rows].append(room)
    yield from parts.values()
