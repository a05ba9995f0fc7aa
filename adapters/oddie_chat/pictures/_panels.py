"""Cuts a map into panels: a whole floor if it is small enough to read, or else parts of one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil

from oddie import Map, MapRoom
from oddie.formats import compass_bearing, floor_name, outer_walls, room_clusters, rooms_by_floor
from oddie_chat.pictures._wings import NEAR, Walls, gathered

_BETWEEN_WINGS = 0.5
"""Empty columns or rows close up to this much of a cell."""
_MOST_CELLS_TO_A_ROOM = 4
"""A floor that is sparser is mostly paper, so its wings are drawn side by side instead."""


class Panel:
    def __init__(
        self, rooms: Sequence[MapRoom], caption: str = "", walls: Walls | None = None
    ) -> None:
        self.rooms = rooms
        self.caption = caption
        self.walls = walls
        self.lefts = _offsets((room.x for room in rooms), walls[0] if walls else range(0))
        """How many cells from the panel's edge each column is drawn; so too `tops` for rows."""
        self.tops = _offsets((room.y for room in rooms), walls[1] if walls else range(0))
        self.columns = max(self.lefts.values()) + 1
        self.rows = max(self.tops.values()) + 1

    @cached_property
    def vacant(self) -> tuple[int, int] | None:
        """A cell within the outer walls that has no room, and so has space for their caption."""
        if not self.walls:
            return None
        columns, rows = self.walls
        taken = {(room.x, room.y) for room in self.rooms}
        cells = ((x, y) for y in self.tops if y in rows for x in self.lefts if x in columns)
        return next((cell for cell in cells if cell not in taken), None)

    def fits(self, columns: int, rows: int) -> bool:
        return self.columns <= columns and self.rows <= rows


def _offsets(taken: Iterable[int], walled: range) -> dict[int, float]:
    lines = set(taken)
    if walled:
        # Walls that stand far from any room are brought in, so that a vast building costs nothing.
        beside = (line + step for line in lines for step in (-1, 1))
        lines |= {line for line in (walled[0], walled[-1], *beside) if line in walled}
    offsets: dict[int, float] = {}
    at = -1 - _BETWEEN_WINGS
    for line in sorted(lines):
        at += 1 if line - 1 in lines else 1 + _BETWEEN_WINGS
        offsets[line] = at
    return offsets


def panels(chart: Map, columns: int, rows: int) -> list[Panel]:
    """Panels of at most this size, from the top floor down."""
    storeyed = any(room.floor for room in chart.rooms)
    found = []
    for floor, rooms in rooms_by_floor(chart).items():
        name = floor_name(floor) if storeyed else ""
        walls = outer_walls(chart) if floor == 0 else None
        whole = Panel(gathered(rooms, walls), name, walls)
        if whole.fits(columns, rows) and _reads_as_one(whole):
            found.append(whole)
        else:
            found += _parts(Panel(rooms, name, walls), columns, rows)
    return found


def _reads_as_one(floor: Panel) -> bool:
    if len({(room.x, room.y) for room in floor.rooms}) < len(floor.rooms):
        return False
    is_dense = floor.columns * floor.rows <= _MOST_CELLS_TO_A_ROOM * len(floor.rooms)
    # Only the whole floor shows how far the rooms overflow the outer walls.
    return bool(floor.walls) or is_dense


def _parts(floor: Panel, columns: int, rows: int) -> Iterator[Panel]:
    wings = room_clusters(floor.rooms, NEAR)
    for part in (part for wing in wings for part in _cut(wing, columns, rows)):
        panel = Panel(part)
        if floor.walls and floor.rooms[0] in part:
            walled = Panel(part, walls=floor.walls)
            panel = walled if walled.fits(columns, rows) else panel
        where = "" if part == wings[0] else compass_bearing(part, wings[0])
        if floor.caption and panel.columns == 1 and "-" in where:
            where = "".join(word[0] for word in where.upper().split("-"))
        caption = ", ".join(filter(None, [floor.caption, where]))
        panel.caption = caption[:1].upper() + caption[1:]
        yield panel


def _cut(rooms: Sequence[MapRoom], columns: int, rows: int) -> Iterator[list[MapRoom]]:
    west, north = min(room.x for room in rooms), min(room.y for room in rooms)
    wide, deep = max(room.x for room in rooms) - west + 1, max(room.y for room in rooms) - north + 1
    across, down = ceil(wide / columns), ceil(deep / rows)
    parts: dict[tuple[int, int], list[MapRoom]] = defaultdict(list)
    for room in rooms:
        parts[(room.x - west) * across // wide, (room.y - north) * down // deep].append(room)
    yield from parts.values()
