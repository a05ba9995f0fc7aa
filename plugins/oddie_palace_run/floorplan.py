"""The palace's geometry: one room to a cell, and every door works both ways."""

from collections.abc import Iterator
from itertools import count

from oddie import Direction
from oddie_palace_run.state import Door, Palace, Room, Turn

Cell = tuple[int, int, int]

WALLS: tuple[Direction, ...] = ("north", "east", "south", "west")
STAIRS: tuple[Direction, ...] = ("up", "down")
DIRECTIONS = WALLS + STAIRS
OPPOSITE = dict(zip(DIRECTIONS, (*WALLS[2:], *WALLS[:2], *STAIRS[::-1]), strict=True))
FAR = 5

_STEPS = ((0, 0, -1), (0, 1, 0), (0, 0, 1), (0, -1, 0), (1, 0, 0), (-1, 0, 0))


def cell_of(room: Room) -> Cell:
    return room.floor, room.x, room.y


def step(cell: Cell, direction: Direction) -> Cell:
    floor, x, y = _STEPS[DIRECTIONS.index(direction)]
    return cell[0] + floor, cell[1] + x, cell[2] + y


def neighbour(palace: Palace, room: Room, direction: Direction) -> Room | None:
    floor, x, y = step(cell_of(room), direction)
    return next((r for r in palace.rooms if r.x == x and r.y == y and r.floor == floor), None)


def add_room(palace: Palace, cell: Cell) -> Room:
    """An empty room, joined to each neighbour that has a door pointing at it."""
    room = Room(len(palace.rooms) + 1, *cell)
    palace.rooms.append(room)
    for direction in DIRECTIONS:
        other = neighbour(palace, room, direction)
        door = other.doors.get(OPPOSITE[direction]) if other else None
        if other and door and not door.far:
            door.to = room.id
            room.doors[direction] = Door(other.id, secret=door.secret)
    return room


def add_room_beyond(turn: Turn, room: Room, direction: Direction) -> Room:
    door = room.doors[direction]
    if not door.far:
        return add_room(turn.state, step(cell_of(room), direction))
    new = add_room(turn.state, far_cell(turn, room))
    door.to = new.id
    new.doors[OPPOSITE[direction]] = Door(room.id, far=True)
    return new


def far_cell(turn: Turn, room: Room) -> Cell:
    """A cell at least `FAR` away on the same floor, with no room beside, above or below it."""
    taken = set(map(cell_of, turn.state.rooms))
    rings = (
        [
            cell
            for cell in _ring(room, distance)
            if taken.isdisjoint([cell, *(step(cell, direction) for direction in DIRECTIONS)])
        ]
        for distance in count(FAR)
    )
    return turn.pick(next(ring for ring in rings if ring))


def _ring(room: Room, distance: int) -> Iterator[Cell]:
    for along in range(-distance, distance):
        for x, y in (
            (along, -distance),
            (distance, along),
            (-along, distance),
            (-distance, -along),
        ):
            yield room.floor, room.x + x, room.y + y


def can_open(palace: Palace, room: Room, direction: Direction) -> bool:
    """Whether a side is blank, both here and in any room behind it."""
    other = neighbour(palace, room, direction)
    return direction not in room.doors and not (other and OPPOSITE[direction] in other.doors)


def open_door(palace: Palace, room: Room, direction: Direction, *, secret: bool = False) -> None:
    """Makes a door in a blank side, and its other face if a room is there."""
    if can_open(palace, room, direction):
        other = neighbour(palace, room, direction)
        room.doors[direction] = Door(other.id if other else None, secret=secret)
        if other:
            unnoticed = bool(other.visit and not room.visit)
            other.doors[OPPOSITE[direction]] = Door(room.id, secret=secret, unnoticed=unnoticed)


def uncover(palace: Palace, room: Room, direction: Direction) -> None:
    """Makes a hidden door plain to see, from both sides."""
    door = room.doors[direction]
    other = palace.beyond(door)
    for face in (door, other.doors[OPPOSITE[direction]]) if other else (door,):
        face.secret = face.unnoticed = False


def ways(room: Room) -> list[Direction]:
    """The doors that the party can use, in compass order."""
    return [way for way in DIRECTIONS if way in room.doors and room.doors[way].usable]


def destinations(palace: Palace) -> dict[Direction, Room | None]:
    """Each way out of the party's room, with the room beyond if it is on their chart."""
    here = palace.room
    beyond = ((way, palace.beyond(here.doors[way])) for way in ways(here))
    return {way: r if r and r.visit and r.chart == here.chart else None for way, r in beyond}


def is_unexplored(palace: Palace, door: Door) -> bool:
    other = palace.beyond(door)
    return other is None or not other.visit


def reachable(palace: Palace) -> Iterator[tuple[Room, Direction | None]]:
    """The explored rooms that can be walked to, nearest first, each with the first step there."""
    queue: list[tuple[Room, Direction | None]] = [(palace.room, None)]
    seen = {palace.room.id}
    for room, first in queue:
        yield room, first
        for way in ways(room):
            other = palace.beyond(room.doors[way])
            if other and other.visit and other.id not in seen:
                seen.add(other.id)
                queue.append((other, first or way))


def leads_on(palace: Palace, room: Room) -> bool:
    """Whether a room has the exit, or a door yet to try."""
    return room.twist == "exit" or any(is_unexplored(palace, room.doors[w]) for w in ways(room))
