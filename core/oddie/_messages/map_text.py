"""A map as text: its floors, the key to what happened on each, the route and the legend."""

from collections.abc import Iterator, Sequence

from oddie import limits
from oddie._messages.columns import cells_of, cut, packed, side_by_side, width_of, wrapped
from oddie._messages.map_boxes import EVENT_SIGNS, OUTER_WALL, BoxDrawer, Walls
from oddie._messages.map_layout import (
    compass_bearing,
    floor_name,
    outer_walls,
    room_clusters,
    rooms_by_floor,
    route_steps,
)
from oddie._messages.maps import Map, MapRoom
from oddie._messages.wording import clipped

_ROUTE_LINES = 2
_JUMP = "»"
_LEGEND = {
    "@": "you",
    "?": "unexplored",
    "▲": "stair up",
    "▼": "stair down",
    "§": "secret door",
    "A": "far doors pair by letter",
    "7": "door to that room",
    "═": "your route",
    _JUMP: "jump in the route",
    **{sign: kind for kind, sign in EVENT_SIGNS.items()},
}


def draw_map(chart: Map, width: int) -> list[str]:
    """The lines of one floor, or of all if the map names none, at most `width` columns wide."""
    has_floors = any(room.floor for room in chart.rooms)
    drawer = BoxDrawer(chart)
    lines: list[str] = []
    for floor, rooms in rooms_by_floor(chart).items():
        if lines:
            lines.append("")
        caption = [chart.title, floor_name(floor)] if has_floors else [chart.title]
        lines += packed(caption, width, " · ")
        lines += _floor(drawer, rooms, outer_walls(chart) if floor == 0 else None, width)
        lines += _key(rooms, width, drawer.signs)
    if lines:
        lines += _route(chart, width, drawer.signs)
    legend = [f"{sign} {meaning}" for sign, meaning in _LEGEND.items() if sign in drawer.signs]
    lines = [*lines, *packed(legend, width)] or packed([chart.title], width)
    return ["".join(cut(cells_of(line), width)) for line in lines]


def _floor(
    drawer: BoxDrawer, rooms: Sequence[MapRoom], walls: Walls | None, width: int
) -> Iterator[str]:
    clusters = room_clusters(rooms)
    walled = [c for c in clusters if walls and any(r.x in walls[0] and r.y in walls[1] for r in c)]
    if walled:
        clusters.sort(key=lambda cluster: cluster is not walled[0])
    main, *others = clusters
    yield from drawer.cluster(main, width, walls if walled else None)
    if walls:
        wide, deep = (side.stop - side.start for side in walls)
        yield from wrapped(
            f"{OUTER_WALL} The walls seen from outside: {wide:,} by {deep:,} rooms", width
        )
    apart = (
        [f"Apart, to the {compass_bearing(cluster, main)}:", *drawer.cluster(cluster, width)]
        for cluster in others
    )
    yield from side_by_side(apart, width)


def _key(rooms: Sequence[MapRoom], width: int, signs: set[str]) -> Iterator[str]:
    eventful = sorted((room for room in rooms if room.events), key=lambda room: room.id)
    if not eventful:
        return
    yield ""
    indent = max(len(str(room.id)) for room in eventful) + 1
    space = max(4, width - indent)
    for room in eventful:
        events = room.events[-limits.MAP_ROOM_EVENTS :]
        signs.update(EVENT_SIGNS[event.kind] for event in events)
        items = [f"{EVENT_SIGNS[event.kind]} {clipped(event.text, 120)}" for event in events]
        if earlier := len(room.events) - len(events):
            items.append(f"(and {earlier:,} earlier)")
        number = f"{room.id} "
        for line in packed(items, space):
            first, *rest = wrapped(line, space - 2) if width_of(line) > space else [line]
            yield number.rjust(indent) + first
            yield from (" " * (indent + 2) + piece for piece in rest)
            number = ""


def _route(chart: Map, width: int, signs: set[str]) -> list[str]:
    """The rooms in order. A long route keeps its beginning and its end."""
    if not (steps := route_steps(chart)):
        return []
    start = f"Route: {steps[0][0].id}"
    moves = [f"{'→' if way else _JUMP}{to.id}" for _, way, to in steps[-_ROUTE_LINES * width :]]
    lines = packed([start, *moves], width, "")
    if len(lines) > _ROUTE_LINES:
        # Wrapping may waste the length of a move on each line.
        space = _ROUTE_LINES * (width - max(map(len, moves)) + 1) - len(start) - 2
        kept = len(moves) - 1
        while (space := space - len(moves[kept])) >= len(moves[kept - 1]):
            kept -= 1
        lines = packed([f"{start}→…", *moves[kept:]], width, "")
    if any(_JUMP in line for line in lines):
        signs.add(_JUMP)
    return lines
