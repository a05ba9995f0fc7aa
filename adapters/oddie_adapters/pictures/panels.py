"""Cuts a map into panels: parts of one floor, each small enough to read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from statistics import fmean

from oddie import Map, MapRoom
from oddie._messages.map_layout import floor_name, rooms_shown, wings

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
    floors: dict[int, list[MapRoom]] = defaultdict(list)
    for room in rooms_shown(chart):
        floors[room.floor].append(room)
    storeyed = any(room.floor for room in chart.rooms)
    found = []
    for floor, rooms in sorted(floors.items(), reverse=True):
        parts = [part for wing in wings(rooms, _NEAR) for part in _cut(wing, columns, rows)]
        middle = _middle(rooms)
        for part in sorted(parts, key=len, reverse=True):
            bearing = _bearing(part, middle) if len(parts) > 1 else ""
            caption = filter(None, [floor_name(floor) * storeyed, bearing])
            found.append(Panel(part, " · ".join(caption)))
    return found


def _cut(rooms: Sequence[MapRoom], columns: int, rows: int) -> Iterator[list[MapRoom]]:
    whole = Panel(rooms)
    across, down = ceil(whole.columns / columns), ceil(whole.rows / rows)
    parts: dict[tuple[int, int], list[MapRoom]] = defaultdict(list)
    for room in rooms:
        column = (room.x - whole.west) * across // whole.columns
        parts[column, (room.y - whole.north) * down // whole.rows].append(room)
    yield from parts.values()


def _middle(rooms: Sequence[MapRoom]) -> tuple[float, float]:
    whole = Panel(rooms)
    return whole.west + (whole.columns - 1) / 2, whole.north + (whole.rows - 1) / 2


def _bearing(rooms: Sequence[MapRoom], middle: tuple[float, float]) -> str:
    east, south = fmean(r.x for r in rooms) - middle[0], fmean(r.y for r in rooms) - middle[1]
    ways = [
        ("S" if south > 0 else "N") * (abs(south) * 2 > abs(east)),
        ("E" if east > 0 else "W") * (abs(east) * 2 > abs(south)),
    ]
    return "".join(ways) or "middle"
