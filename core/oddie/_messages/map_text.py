"""Draws a map with box characters."""

import unicodedata
from collections.abc import Iterator, Sequence

from oddie._messages.map_layout import far_letters, floor_name, wings
from oddie._messages.maps import COMPASS, Direction, Map, MapDoor, MapRoom

_ROOMY, _NARROW, _TINY = 11, 8, 4
"""Widths inside a room's walls. The widest that lets a wing fit is used."""
_GAP = 3
_PITCH_Y = 5
_STAIRS: dict[Direction, str] = {"up": "▲", "down": "▼"}
_LEGEND = {
    "@": "you",
    "?": "unexplored",
    "▲": "stair up",
    "▼": "stair down",
    "§": "secret door",
    "A": "far doors pair by letter",
}


def draw_map(chart: Map, width: int) -> list[str]:
    """The lines of one floor, or of all if the map names none, at most `width` columns wide."""
    floors = sorted({room.floor for room in chart.rooms}, reverse=True)
    artist = _Artist(chart)
    lines: list[str] = []
    for floor in floors if chart.floor is None else [chart.floor]:
        lines.append(f"{chart.title} · {floor_name(floor)}" if len(floors) > 1 else chart.title)
        for wing in wings(room for room in chart.rooms if room.floor == floor):
            lines.extend(artist.wing(wing, width))
    legend = [f"{sign} {meaning}" for sign, meaning in _LEGEND.items() if sign in artist.signs]
    return [*lines, *_packed(legend, width)]


class _Artist:
    def __init__(self, chart: Map) -> None:
        self._here = chart.here
        self._letters = far_letters(chart)
        self._canvas: dict[tuple[int, int], str] = {}
        self.signs: set[str] = set()

    def wing(self, rooms: Sequence[MapRoom], width: int) -> Iterator[str]:
        west, east = min(room.x for room in rooms), max(room.x for room in rooms)
        for inside in (_ROOMY, _NARROW, _TINY):
            columns = max(1, (width - _GAP) // (inside + 2 + _GAP))
            if east - west < columns:
                break
        for start in range(west, east + 1, columns):
            if start > west:
                yield "…and further east:"
            yield from self._strip([r for r in rooms if start <= r.x < start + columns], inside)
        if inside == _TINY:
            names = [f"{r.id} {r.name}{f' ({r.feature})' * bool(r.feature)}" for r in rooms]
            yield from _packed(names, width)

    def _strip(self, rooms: Sequence[MapRoom], inside: int) -> Iterator[str]:
        self._canvas = {}
        west = min(room.x for room in rooms)
        for room in rooms:
            self._room(
                room, _GAP + (room.x - west) * (inside + 2 + _GAP), room.y * _PITCH_Y, inside
            )
        rows = [y for _, y in self._canvas]
        columns = range(max(x for x, _ in self._canvas) + 1)
        for y in range(min(rows), max(rows) + 1):
            yield "".join(self._canvas.get((x, y), " ") for x in columns).rstrip()

    def _room(self, room: MapRoom, left: int, top: int, inside: int) -> None:
        here = room.id == self._here
        corners, level, wall = ("┏┓┗┛", "━", "┃") if here else ("┌┐└┘", "─", "│")
        signs = self._sign("@") * here + "".join(
            self._sign(sign) + self._door_sign(room, direction, room.doors[direction])
            for direction, sign in _STAIRS.items()
            if direction in room.doors
        )
        number = f"{room.id} " if room.key else ""
        name = str(room.id) if inside == _TINY else number + room.name
        below = signs if inside == _TINY else f"{signs} {room.feature}".strip()
        self._write(left, top, corners[0] + level * inside + corners[1])
        self._write(left, top + 1, [wall, *_cells(name, inside), wall])
        self._write(left, top + 2, [wall, *_cells(below, inside), wall])
        self._write(left, top + 3, corners[2] + level * inside + corners[3])
        for direction in COMPASS.keys() & room.doors.keys():
            self._door(room, direction, left, top, inside)

    def _door(self, room: MapRoom, direction: Direction, left: int, top: int, inside: int) -> None:
        sign = self._door_sign(room, direction, room.doors[direction])
        here = room.id == self._here
        middle, right = left + 1 + inside // 2, left + inside + 1
        if direction in ("north", "south"):
            wall_y, out_y = (top, top - 1) if direction == "north" else (top + 3, top + 4)
            self._write(middle, wall_y, {"north": "┴┷", "south": "┬┯"}[direction][here])
            # Two rooms share the row between them, so a far door's letter stands aside.
            shift = (1 if direction == "north" else -len(sign)) * room.doors[direction].far
            self._write(middle + shift, out_y, sign or "│")
        elif direction == "east":
            self._write(right, top + 1, "├┠"[here] + (sign or "─" * _GAP))
        else:
            self._write(left - len(sign or "─" * _GAP), top + 1, (sign or "─" * _GAP) + "┤┨"[here])

    def _door_sign(self, room: MapRoom, direction: Direction, door: MapDoor) -> str:
        if door.secret:
            return self._sign("§")
        if door.to is None:
            return self._sign("?")
        if door.far:
            self.signs.add("A")
            return self._letters[room.id, direction]
        return ""

    def _sign(self, sign: str) -> str:
        self.signs.add(sign)
        return sign

    def _write(self, left: int, y: int, cells: Sequence[str]) -> None:
        self._canvas.update(((x, y), cell) for x, cell in enumerate(cells, left))


def _cells(text: str, width: int) -> list[str]:
    """Text centred in exactly `width` columns. A wide letter is followed by an empty cell."""
    cells: list[str] = []
    for letter in " ".join(text.split()):
        if unicodedata.combining(letter) and cells:
            cells[-1] += letter
        else:
            cells += [letter, ""] if unicodedata.east_asian_width(letter) in "WF" else [letter]
    if len(cells) > width:
        cells = [*cells[: width - 1 - (cells[width - 1] == "")], "…"]
    spare = width - len(cells)
    return [" "] * (spare // 2) + cells + [" "] * (spare - spare // 2)


def _packed(items: Sequence[str], width: int) -> list[str]:
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) + 3 <= width:
            lines[-1] += f"   {item}"
        else:
            lines.append(item)
    return lines
