"""Draws one panel as a floor plan: rooms that share their walls, with doors set in them."""

from collections.abc import Iterator
from math import cos, sin
from random import Random

from oddie import Direction, Map, MapRoom
from oddie.formats import COMPASS_STEPS, door_opens_into, far_door_letters, has_secret_door_between
from oddie_chat.pictures import _signs as signs
from oddie_chat.pictures._panels import Panel
from oddie_chat.pictures._shapes import (
    FLOOR,
    GREEN,
    GROUND,
    HATCHING,
    INK,
    LAMPLIGHT,
    RED,
    SOFT_INK,
    TILES,
    VIOLET,
    Box,
    Point,
    Shape,
    Strokes,
)
from oddie_chat.pictures._text import folded, label

ROOM_WIDTH, ROOM_HEIGHT = 168, 144
NAME_SIZE = 28

_WALL = 7
_TILE = 24
_GROUND = 17
_NAME_WIDTH = ROOM_WIDTH - 36
_ASIDE = 26


class PlanDrawer:
    """Draws the panels of one picture, and notes which signs its legend must explain."""

    def __init__(self, chart: Map) -> None:
        self._here = chart.here
        self._letters = far_door_letters(chart)
        self._cells: dict[tuple[int, int], MapRoom] = {}
        self.used: set[str] = set()

    def plan(self, panel: Panel, left: float, top: float) -> Iterator[Shape]:
        self._cells = {(room.x, room.y): room for room in panel.rooms}
        corners = [
            (r, left + (r.x - panel.west) * ROOM_WIDTH, top + (r.y - panel.north) * ROOM_HEIGHT)
            for r in panel.rooms
        ]
        # Neighbours overlap, so each layer is finished before the next is begun.
        layers = self._ground, self._earth, self._floor, self._walls, self._doors, self._contents
        for layer in layers:
            for room, x, y in corners:
                yield from layer(room, x, y)

    def _ground(self, room: MapRoom, x: float, y: float) -> Iterator[Shape]:
        width, height = ROOM_WIDTH + 2 * _GROUND, ROOM_HEIGHT + 2 * _GROUND
        yield Box(x - _GROUND, y - _GROUND, width, height, GROUND, radius=_GROUND)

    def _earth(self, room: MapRoom, x: float, y: float) -> Iterator[Shape]:
        # Seeded by the cell, so that the hatching holds still as the map grows.
        random = Random(f"{room.x} {room.y}")
        for dx, dy in COMPASS_STEPS.values():
            if (room.x + dx, room.y + dy) not in self._cells:
                yield Strokes(list(_hatching(random, x, y, dx, dy)), HATCHING, 1.2)

    def _floor(self, room: MapRoom, x: float, y: float) -> Iterator[Shape]:
        here = room.id == self._here
        yield Box(x, y, ROOM_WIDTH, ROOM_HEIGHT, LAMPLIGHT if here else FLOOR)
        if not here:
            down = [((x + at, y), (x + at, y + ROOM_HEIGHT)) for at in _joints(ROOM_WIDTH)]
            across = [((x, y + at), (x + ROOM_WIDTH, y + at)) for at in _joints(ROOM_HEIGHT)]
            yield Strokes(down + across, TILES, 1)

    def _walls(self, room: MapRoom, x: float, y: float) -> Iterator[Shape]:
        yield Box(x, y, ROOM_WIDTH, ROOM_HEIGHT, None, INK, _WALL)

    def _doors(self, room: MapRoom, x: float, y: float) -> Iterator[Shape]:
        for way, (dx, dy) in COMPASS_STEPS.items():
            if way in room.doors:
                at = x + (1 + dx) * ROOM_WIDTH / 2, y + (1 + dy) * ROOM_HEIGHT / 2
                yield from self._door(room, way, at)

    def _door(self, room: MapRoom, way: Direction, at: Point) -> Iterator[Shape]:
        door, (dx, dy), (x, y) = room.doors[way], COMPASS_STEPS[way], at
        behind = self._cells.get((room.x + dx, room.y + dy))
        if behind and door_opens_into(room, way, behind):
            if behind.id < room.id and any(
                d.to == room.id and not d.far for d in behind.doors.values()
            ):
                return  # The other room draws the door that they share.
            if has_secret_door_between(room, behind):
                yield from self._noted("secret", signs.secret(x, y))
            else:
                yield from self._noted("door", signs.door(x, y, upright=bool(dx)))
            return
        if behind:
            # The wall has two faces, so the sign keeps to its own side and clear of the other's.
            x, y = x - dx * 9 + dy * _ASIDE / 2, y - dy * 12 + dx * _ASIDE
        beyond = self._beyond(room, way)
        if door.secret:
            yield from self._noted("secret", signs.secret(x, y, beyond))
        elif door.to is None:
            yield from self._noted("unexplored", signs.unexplored(x, y))
        elif door.far:
            yield from self._noted("far doors, paired by letter", signs.far(x, y, beyond))
        else:
            yield from self._noted("door to that room", signs.onward(x, y, beyond))

    def _beyond(self, room: MapRoom, way: Direction) -> str:
        """A far door's letter, or else the number of the room that a door is known to lead to."""
        to = room.doors[way].to
        return "" if to is None else self._letters.get((room.id, way), str(to))

    def _contents(self, room: MapRoom, x: float, y: float) -> Iterator[Shape]:
        yield label(str(room.id), x + 12, y + 21, 22, "Bold", SOFT_INK, within=54, anchor=0)
        if room.id == self._here:
            yield from self._noted("the party", signs.party(x + ROOM_WIDTH - 26, y + 26))
        name = folded(room.name, NAME_SIZE, _NAME_WIDTH)
        pitch = 23 if len(name) > 1 and room.feature else 26
        line = y + ROOM_HEIGHT / 2 - 2 - (len(name) - 1 + bool(room.feature)) * pitch / 2
        middle, size = x + ROOM_WIDTH / 2, NAME_SIZE - 2 * (len(name) - 1)
        for words in name:
            yield label(words, middle, line, size, within=_NAME_WIDTH)
            line += pitch
        if room.feature:
            yield label(room.feature, middle, line, 24, "MediumItalic", RED, within=_NAME_WIDTH)
        yield from self._stair(room, "up", x + 23, y + ROOM_HEIGHT - 22)
        yield from self._stair(room, "down", x + ROOM_WIDTH - 23, y + ROOM_HEIGHT - 22)

    def _stair(self, room: MapRoom, way: Direction, x: float, y: float) -> Iterator[Shape]:
        if (door := room.doors.get(way)) is None:
            return
        up, beyond, colour = way == "up", self._beyond(room, way), INK
        if door.secret:
            beyond, colour = f"S {beyond}", VIOLET
            self.used.add("secret")
        elif door.to is None:
            beyond, colour = "?", GREEN
            self.used.add("unexplored")
        yield from self._noted(f"stair {way}", signs.stair(x, y, up=up, colour=colour))
        beside = x + (15 if up else -15)
        yield label(beyond, beside, y, 20, "Bold", colour, within=38, anchor=0 if up else 1)

    def _noted(self, meaning: str, sign: list[Shape]) -> list[Shape]:
        self.used.add(meaning)
        return sign


def _joints(length: int) -> range:
    return range(_TILE, length, _TILE)


def _hatching(random: Random, x: float, y: float, dx: int, dy: int) -> Iterator[list[Point]]:
    """Tufts of three pen strokes outside one wall, each turned from the last."""
    length = ROOM_HEIGHT if dx else ROOM_WIDTH
    angle = random.random()
    for along in range(-length // 2, length // 2 + 1, 12):
        angle += random.uniform(0.9, 2.2)
        out = random.uniform(8, 12)
        tuft_x = x + (1 + dx) * ROOM_WIDTH / 2 + dx * out + abs(dy) * along
        tuft_y = y + (1 + dy) * ROOM_HEIGHT / 2 + dy * out + abs(dx) * along
        run, rise = cos(angle), sin(angle)
        for aside in (-4, 0, 4):
            start = round(tuft_x - rise * aside - run * 7), round(tuft_y + run * aside - rise * 7)
            yield [start, (start[0] + round(run * 14), start[1] + round(rise * 14))]
