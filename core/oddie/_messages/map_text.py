"""Draws a map with box characters."""

import unicodedata
from collections.abc import Iterator, Sequence
from math import ceil

from oddie._messages.map_layout import bearing, faces, far_letters, floor_name, floors, hides, wings
from oddie._messages.maps import COMPASS, Direction, Map, MapRoom
from oddie._messages.wording import printable

_TINY = 4
_INSIDES = (11, 10, 9, 8, 7)
"""Widths inside a named room's walls. A tiny room has only a number, and is listed below."""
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
    "7": "door to that room",
}


def draw_map(chart: Map, width: int) -> list[str]:
    """The lines of one floor, or of all if the map names none, at most `width` columns wide."""
    storeyed = any(room.floor for room in chart.rooms)
    artist = _Artist(chart)
    lines: list[str] = []
    for floor, rooms in floors(chart).items():
        lines += [""] * bool(lines)
        lines += _packed([chart.title, *[floor_name(floor)] * storeyed], width, " · ")
        main, *others = wings(rooms)
        lines += artist.wing(main, width)
        for wing in others:
            lines += ["", f"Apart, to the {bearing(wing, main)}:", *artist.wing(wing, width)]
    legend = [f"{sign} {meaning}" for sign, meaning in _LEGEND.items() if sign in artist.signs]
    lines = [*lines, *_packed(legend, width)] or _packed([chart.title], width)
    return ["".join(_cut(_cells(line), width)) for line in lines]


class _Artist:
    def __init__(self, chart: Map) -> None:
        self._here = chart.here
        self._letters = far_letters(chart)
        self._rooms: dict[tuple[int, int], MapRoom] = {}
        self._canvas: dict[tuple[int, int], str] = {}
        self.signs: set[str] = set()

    def wing(self, rooms: Sequence[MapRoom], width: int) -> Iterator[str]:
        """A wing too wide even for tiny rooms is drawn in strips, from west to east."""
        west, east = min(room.x for room in rooms), max(room.x for room in rooms)
        span = east - west + 1
        columns = ceil(span / ceil(span / _rooms_across(width, _TINY)))
        # A room's number stands in its north wall, to the left of the door.
        digits = max(len(str(room.id)) for room in rooms)
        fitting = (n for n in _INSIDES if columns <= _rooms_across(width, n) and digits <= n // 2)
        inside = next(fitting, _TINY)
        for start in range(west, east + 1, columns):
            if start > west:
                yield from ("", "…and further east:")
            strip = [room for room in rooms if start <= room.x < start + columns]
            yield from self._strip(strip, inside)
            if inside == _TINY:
                yield from _packed([_entry(r) for r in sorted(strip, key=lambda r: r.id)], width)

    def _strip(self, rooms: Sequence[MapRoom], inside: int) -> Iterator[str]:
        self._rooms, self._canvas = {(room.x, room.y): room for room in rooms}, {}
        west = min(room.x for room in rooms)
        for room in rooms:
            left = _GAP + (room.x - west) * (inside + 2 + _GAP)
            self._room(room, left, room.y * _PITCH_Y, inside)
        columns = range(max(x for x, _ in self._canvas) + 1)
        rows = {y for _, y in self._canvas}
        # A run of empty rows closes up to one.
        for y in sorted(rows | {y + 1 for y in rows})[:-1]:
            yield "".join(self._canvas.get((x, y), " ") for x in columns).rstrip()

    def _room(self, room: MapRoom, left: int, top: int, inside: int) -> None:
        here = room.id == self._here
        corners, level, wall = ("┏┓┗┛", "━", "┃") if here else ("┌┐└┘", "─", "│")
        you = self._sign("@") if here else ""
        up, down = (self._stair(room, direction) for direction in _STAIRS)
        if inside == _TINY:
            above, rows, below = you, (str(room.id), up + down), level * inside
        else:
            above = str(room.id)
            rows = room.name, f"{you} {room.feature}"
            below = up + down.rjust(inside - len(up), level)
        self._write(left, top, corners[0] + above.ljust(inside, level)[:inside] + corners[1])
        for y, text in enumerate(rows, top + 1):
            self._write(left, y, [wall, *_centred(text, inside), wall])
        self._write(left, top + 3, corners[2] + below[:inside] + corners[3])
        for direction in COMPASS:
            if direction in room.doors:
                self._door(room, direction, left, top, inside)

    def _stair(self, room: MapRoom, direction: Direction) -> str:
        if direction not in room.doors:
            return ""
        return self._sign(_STAIRS[direction]) + self._door_sign(room, direction)

    def _door(self, room: MapRoom, direction: Direction, left: int, top: int, inside: int) -> None:
        dx, dy = COMPASS[direction]
        behind = self._rooms.get((room.x + dx, room.y + dy))
        joined = faces(room, direction, behind)
        if behind and joined:
            sign = self._sign("§") if hides(room, behind) else "─" if dx else "│"
            sign = sign.center(_GAP, "─") if dx else sign
        else:
            sign = self._door_sign(room, direction) or self._onward(room, direction)
        # Neighbours share the gap between them, so signs that do not join them stand apart.
        aside = behind is not None and not joined
        middle, right = left + 1 + inside // 2, left + inside + 1
        here = room.id == self._here
        match direction:
            case "north":
                self._write(middle, top, "┴┷"[here])
                self._write(middle + aside, top - 1, sign)
            case "south":
                self._write(middle, top + 3, "┬┯"[here])
                self._write(middle - aside * len(sign), top + 4, sign)
            case "east":
                self._write(right, top + 1, "├┠"[here] + sign)
            case _:
                self._write(left - len(sign), top + 1 + aside, sign + "┤┨"[here])

    def _door_sign(self, room: MapRoom, direction: Direction) -> str:
        door = room.doors[direction]
        letter = self._letters.get((room.id, direction), "")
        if letter:
            self.signs.add("A")
        if door.secret:
            return self._sign("§") + letter
        return self._sign("?") if door.to is None else letter

    def _onward(self, room: MapRoom, direction: Direction) -> str:
        """The number of a room that is drawn elsewhere. One too long for the gap keeps its end."""
        self.signs.add("7")
        number = str(room.doors[direction].to)
        return number if len(number) <= _GAP else "…" + number[1 - _GAP :]

    def _sign(self, sign: str) -> str:
        self.signs.add(sign)
        return sign

    def _write(self, left: int, y: int, cells: Sequence[str]) -> None:
        self._canvas.update(((x, y), cell) for x, cell in enumerate(cells, left))


def _rooms_across(width: int, inside: int) -> int:
    return max(1, (width - _GAP) // (inside + 2 + _GAP))


def _entry(room: MapRoom) -> str:
    return f"{room.id} {room.name}" + f" ({room.feature})" * bool(room.feature)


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
    return [*cells[: width - 1 - (cells[width - 1] == "")], "…"]


def _centred(text: str, width: int) -> list[str]:
    cells = _cut(_cells(_one_line(text)), width)
    spare = width - len(cells)
    return [" "] * (spare // 2) + cells + [" "] * (spare - spare // 2)


def _packed(items: Sequence[str], width: int, between: str = "   ") -> list[str]:
    lines: list[str] = []
    for item in map(_one_line, items):
        if lines and len(_cells(lines[-1] + between + item)) <= width:
            lines[-1] += between + item
        else:
            lines.append(item)
    return lines
