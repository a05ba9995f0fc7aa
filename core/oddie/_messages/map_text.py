"""Draws a map with box characters."""

import unicodedata
from collections.abc import Iterator, Sequence
from math import ceil

from oddie._messages.map_layout import (
    compass_bearing,
    door_opens_into,
    far_door_letters,
    floor_name,
    has_secret_door_between,
    room_clusters,
    rooms_by_floor,
)
from oddie._messages.maps import COMPASS_STEPS, Direction, Map, MapRoom
from oddie._messages.wording import printable

_INNER_WIDTHS = (11, 10, 9, 8, 7)
"""The widths to try between the walls of a room that shows its name, widest first."""
_TINY_WIDTH = 4
"""The width of a room that shows only its number. Its name is listed under the map."""
_GAP = 3
"""Columns between two rooms."""
_ROW_HEIGHT = 5
"""Lines for one row of rooms, with the gap below it."""
_STAIRS: dict[Direction, str] = {"up": "▲", "down": "▼"}
_LEGEND = {
    "@": "you",
    "?": "unexplored",
    "▲": "stair up",
    "▼": "stair down",
    "§": "secret door",
    "A": "far doors pair by letter",
    "7": "door to that room",
}


def draw_map(chart: Map, width: int) -> list[str]:
    """The lines of one floor, or of all if the map names none, at most `width` columns wide."""
    has_floors = any(room.floor for room in chart.rooms)
    drawer = _MapDrawer(chart)
    lines: list[str] = []
    for floor, rooms in rooms_by_floor(chart).items():
        if lines:
            lines.append("")
        caption = [chart.title, floor_name(floor)] if has_floors else [chart.title]
        lines += _packed(caption, width, " · ")
        main, *others = room_clusters(rooms)
        lines += drawer.cluster(main, width)
        for cluster in others:
            lines += ["", f"Apart, to the {compass_bearing(cluster, main)}:"]
            lines += drawer.cluster(cluster, width)
    legend = [f"{sign} {meaning}" for sign, meaning in _LEGEND.items() if sign in drawer.signs]
    lines = [*lines, *_packed(legend, width)] or _packed([chart.title], width)
    return ["".join(_cut(_cells(line), width)) for line in lines]


class _MapDrawer:
    """Draws clusters of rooms, and collects the signs that it used for the legend."""

    def __init__(self, chart: Map) -> None:
        self._here = chart.here
        self._letters = far_door_letters(chart)
        self._rooms: dict[tuple[int, int], MapRoom] = {}
        self._canvas: dict[tuple[int, int], str] = {}
        self.signs: set[str] = set()

    def cluster(self, rooms: Sequence[MapRoom], width: int) -> Iterator[str]:
        """A cluster too wide even for tiny rooms is drawn in strips, from west to east."""
        west, east = min(room.x for room in rooms), max(room.x for room in rooms)
        span = east - west + 1
        columns = ceil(span / ceil(span / _rooms_across(width, _TINY_WIDTH)))
        # A room's number stands in its north wall, to the left of the door.
        digits = max(len(str(room.id)) for room in rooms)
        fitting = (
            n for n in _INNER_WIDTHS if columns <= _rooms_across(width, n) and digits <= n // 2
        )
        inner_width = next(fitting, _TINY_WIDTH)
        for start in range(west, east + 1, columns):
            if start > west:
                yield from ("", "…and further east:")
            strip = [room for room in rooms if start <= room.x < start + columns]
            yield from self._strip(strip, inner_width)
            if inner_width == _TINY_WIDTH:
                strip.sort(key=lambda room: room.id)
                yield from _packed([_key_entry(room) for room in strip], width)

    def _strip(self, rooms: Sequence[MapRoom], inner_width: int) -> Iterator[str]:
        self._rooms, self._canvas = {(room.x, room.y): room for room in rooms}, {}
        west = min(room.x for room in rooms)
        for room in rooms:
            left = _GAP + (room.x - west) * (inner_width + 2 + _GAP)
            self._room(room, left, room.y * _ROW_HEIGHT, inner_width)
        columns = range(max(x for x, _ in self._canvas) + 1)
        rows = {y for _, y in self._canvas}
        # Several empty lines in a row become one.
        for y in sorted(rows | {y + 1 for y in rows})[:-1]:
            yield "".join(self._canvas.get((x, y), " ") for x in columns).rstrip()

    def _room(self, room: MapRoom, left: int, top: int, inner_width: int) -> None:
        here = room.id == self._here
        corners, horizontal, vertical = ("┏┓┗┛", "━", "┃") if here else ("┌┐└┘", "─", "│")
        you = self._sign("@") if here else ""
        up, down = (self._stair(room, direction) for direction in _STAIRS)
        if inner_width == _TINY_WIDTH:
            above, rows, below = you, (str(room.id), up + down), horizontal * inner_width
        else:
            above = str(room.id)
            rows = room.name, f"{you} {room.feature}"
            below = up + down.rjust(inner_width - len(up), horizontal)
        above = above.ljust(inner_width, horizontal)
        self._write(left, top, corners[0] + above[:inner_width] + corners[1])
        for y, text in enumerate(rows, top + 1):
            self._write(left, y, [vertical, *_centred(text, inner_width), vertical])
        self._write(left, top + 3, corners[2] + below[:inner_width] + corners[3])
        for direction in COMPASS_STEPS:
            if direction in room.doors:
                self._door(room, direction, left, top, inner_width)

    def _stair(self, room: MapRoom, direction: Direction) -> str:
        if direction not in room.doors:
            return ""
        return self._sign(_STAIRS[direction]) + self._door_sign(room, direction)

    def _door(
        self, room: MapRoom, direction: Direction, left: int, top: int, inner_width: int
    ) -> None:
        dx, dy = COMPASS_STEPS[direction]
        neighbour = self._rooms.get((room.x + dx, room.y + dy))
        joined = door_opens_into(room, direction, neighbour)
        if neighbour and joined:
            passage = "─" if dx else "│"
            sign = self._sign("§") if has_secret_door_between(room, neighbour) else passage
            if dx:
                sign = sign.center(_GAP, "─")
        else:
            sign = self._door_sign(room, direction) or self._destination(room, direction)
        # Neighbours share the gap between them. A door that leads elsewhere has its sign shifted,
        # so that it does not look joined to the neighbour.
        shift = 1 if neighbour is not None and not joined else 0
        middle, right = left + 1 + inner_width // 2, left + inner_width + 1
        here = room.id == self._here
        match direction:
            case "north":
                self._write(middle, top, "┷" if here else "┴")
                self._write(middle + shift, top - 1, sign)
            case "south":
                self._write(middle, top + 3, "┯" if here else "┬")
                self._write(middle - shift * len(sign), top + 4, sign)
            case "east":
                self._write(right, top + 1, ("┠" if here else "├") + sign)
            case _:
                self._write(left - len(sign), top + 1 + shift, sign + ("┨" if here else "┤"))

    def _door_sign(self, room: MapRoom, direction: Direction) -> str:
        door = room.doors[direction]
        letter = self._letters.get((room.id, direction), "")
        if letter:
            self.signs.add("A")
        if door.secret:
            return self._sign("§") + letter
        return self._sign("?") if door.to is None else letter

    def _destination(self, room: MapRoom, direction: Direction) -> str:
        """The number of a room that is drawn elsewhere. One too long for the gap keeps its end."""
        self.signs.add("7")
        number = str(room.doors[direction].to)
        return number if len(number) <= _GAP else "…" + number[1 - _GAP :]

    def _sign(self, sign: str) -> str:
        """Notes the sign for the legend, and returns it."""
        self.signs.add(sign)
        return sign

    def _write(self, left: int, y: int, cells: Sequence[str]) -> None:
        self._canvas.update(((x, y), cell) for x, cell in enumerate(cells, left))


def _rooms_across(width: int, inner_width: int) -> int:
    return max(1, (width - _GAP) // (inner_width + 2 + _GAP))


def _key_entry(room: MapRoom) -> str:
    return f"{room.id} {room.name} ({room.feature})" if room.feature else f"{room.id} {room.name}"


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _cells(text: str) -> list[str]:
    """Text as a terminal's columns. A wide letter is followed by an empty cell."""
    cells: list[str] = []
    for letter in text:
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf"):
            cells += [letter, ""] if unicodedata.east_asian_width(letter) in "WF" else [letter]
        # Terminals disagree on the width of joined or restyled emoji, so those marks are dropped.
        elif cells and letter not in "\u00ad\u200d\ufe0f":
            cells[-1 if cells[-1] else -2] += letter
    return cells


def _cut(cells: list[str], width: int) -> list[str]:
    if len(cells) <= width:
        return cells
    splits_a_wide_letter = cells[width - 1] == ""
    return [*cells[: width - 2 if splits_a_wide_letter else width - 1], "…"]


def _centred(text: str, width: int) -> list[str]:
    cells = _cut(_cells(_one_line(text)), width)
    spare = width - len(cells)
    return [" "] * (spare // 2) + cells + [" "] * (spare - spare // 2)


def _packed(items: Sequence[str], width: int, between: str = "   ") -> list[str]:
    """The items, with as many on each line as fit."""
    lines: list[str] = []
    for item in map(_one_line, items):
        if lines and len(_cells(lines[-1] + between + item)) <= width:
            lines[-1] += between + item
        else:
            lines.append(item)
    return lines
