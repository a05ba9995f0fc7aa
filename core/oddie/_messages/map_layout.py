"""What every drawing of a map works out alike: its wings, its letters, its floors' names."""

from collections.abc import Iterable, Sequence
from itertools import count, product
from string import ascii_uppercase

from oddie._messages.maps import Direction, Map, MapRoom


def floor_name(floor: int) -> str:
    if floor == 0:
        return "Starting floor"
    return f"{abs(floor)} floor{'s' * (abs(floor) > 1)} {'up' if floor > 0 else 'down'}"


def floors(chart: Map) -> dict[int, list[MapRoom]]:
    """The rooms to draw, from the top floor down."""
    found: dict[int, list[MapRoom]] = {}
    for room in sorted(chart.rooms, key=lambda room: -room.floor):
        if chart.floor in (None, room.floor):
            found.setdefault(room.floor, []).append(room)
    return found


def wings(rooms: Iterable[MapRoom], reach: int = 1) -> list[list[MapRoom]]:
    """One floor's groups of rooms within `reach` steps, largest first.

    Drawn apart, they spare the empty cells between them. A room on a taken cell stands alone.
    """
    around = range(-reach, reach + 1)
    steps = [(dx, dy) for dx, dy in product(around, around) if abs(dx) + abs(dy) <= reach]
    left: dict[tuple[int, int], MapRoom] = {}
    found = [[room] for room in rooms if left.setdefault((room.x, room.y), room) is not room]
    while left:
        wing = [left.pop(next(iter(left)))]
        for room in wing:
            cells = [(room.x + dx, room.y + dy) for dx, dy in steps]
            wing.extend(left.pop(cell) for cell in cells if cell in left)
        found.append(wing)
    return sorted(found, key=len, reverse=True)


def bearing(rooms: Sequence[MapRoom], origin: Sequence[MapRoom]) -> str:
    """Which way some rooms lie from others, such as `north-east`."""
    east = sum(r.x for r in rooms) / len(rooms) - sum(r.x for r in origin) / len(origin)
    south = sum(r.y for r in rooms) / len(rooms) - sum(r.y for r in origin) / len(origin)
    ways = [
        ("south" if south > 0 else "north") * (abs(south) * 2 > abs(east)),
        ("east" if east > 0 else "west") * (abs(east) * 2 > abs(south)),
    ]
    return "-".join(filter(None, ways)) or "middle"


def faces(room: MapRoom, direction: Direction, behind: MapRoom | None) -> bool:
    """Whether a door simply opens on the room behind its wall."""
    door = room.doors[direction]
    return behind is not None and door.to == behind.id and not door.far


def hides(room: MapRoom, other: MapRoom) -> bool:
    """Whether the door between two neighbours is secret from either side."""
    sides = ((room, other), (other, room))
    return any(d.secret and not d.far and d.to == b.id for a, b in sides for d in a.doors.values())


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
