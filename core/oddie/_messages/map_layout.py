"""What every drawing of a map works out alike: its wings, its letters, its floors' names."""

from collections.abc import Iterable
from itertools import count, product
from string import ascii_uppercase

from oddie._messages.maps import Direction, Map, MapRoom


def floor_name(floor: int) -> str:
    if floor == 0:
        return "Starting floor"
    return f"{abs(floor)} floor{'s' * (abs(floor) > 1)} {'up' if floor > 0 else 'down'}"


def rooms_shown(chart: Map) -> list[MapRoom]:
    return [room for room in chart.rooms if chart.floor in (None, room.floor)]


def wings(rooms: Iterable[MapRoom], reach: int = 1) -> list[list[MapRoom]]:
    """Groups of rooms within `reach` steps. Drawn apart, they spare the empty cells between."""
    around = range(-reach, reach + 1)
    steps = [(dx, dy) for dx, dy in product(around, around) if abs(dx) + abs(dy) <= reach]
    left = {(room.floor, room.x, room.y): room for room in rooms}
    found = []
    while left:
        wing = [left.pop(next(iter(left)))]
        for room in wing:
            cells = [(room.floor, room.x + dx, room.y + dy) for dx, dy in steps]
            wing.extend(left.pop(cell) for cell in cells if cell in left)
        found.append(wing)
    return found


def far_letters(chart: Map) -> dict[tuple[int, Direction], str]:
    """A letter for each explored far door, by room and direction, shared by its two ends."""
    names = ("".join(p) for size in count(1) for p in product(ascii_uppercase, repeat=size))
    pairs: dict[frozenset[int], str] = {}
    letters = {}
    for room in chart.rooms:
        for direction, door in room.doors.items():
            if door.far and door.to is not None:
                pair = frozenset((room.id, door.to))
                if pair not in pairs:
                    pairs[pair] = next(names)
                letters[room.id, direction] = pairs[pair]
    return letters
