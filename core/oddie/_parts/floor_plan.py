"""Rooms on a grid with floors, the doors between them, and where the party is."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from oddie._messages.maps import Direction, Map, MapDoor, MapEvent, MapRoom
from oddie._parts.fog import is_explored_in_order, renumbered, without_hidden_doors
from oddie._parts.grid import DIRECTIONS, OPPOSITE, Cell, far_cells, step
from oddie._parts.hidden import HasSecrets
from oddie._parts.room import Door, Room

R = TypeVar("R", bound=Room)

Pick = Callable[[Sequence[Cell]], Cell]

_ROUTE_KEPT = 200


class FloorPlan(Struct, HasSecrets, Generic[R], omit_defaults=True):
    """A map that grows as a party explores it: one room to a cell, and every door works both ways.

    Players see only what they have explored. A method that may place a far room takes `turn.pick`.
    """

    room_type: ClassVar[type[Room]] = Room
    """The class of new rooms. A subclass of `FloorPlan[Cave]` sets it to `Cave`."""
    far_distance: ClassVar[int] = 3
    """A far door, or getting lost, takes the party at least this many cells away."""

    rooms: list[R] = []
    """Every room, explored or only prepared, in the order of their ids."""
    here: int | None = None
    """The id of the party's room, or None before `begin`."""
    came_by: Direction | None = None
    """The side of that room by which the party came in, if it used a door."""
    explored: Annotated[int, Meta(ge=0)] = 0
    """How many rooms the party has entered."""
    route: list[int] = []
    """The ids of the rooms that the party has been in, in order: the latest 200."""

    # Finding rooms

    @property
    def room(self) -> R:
        """The party's room. There is none before `begin`."""
        if self.here is None:
            raise LookupError("the party is in no room until `begin` is called")
        return self.rooms[self.here - 1]

    @property
    def lost(self) -> bool:
        """Whether the party has no known way back to the first room since it got lost."""
        return self.here is not None and self.room.region > 0

    def neighbour(self, room: R, way: Direction) -> R | None:
        """The room in the next cell, whether or not a door leads there."""
        floor, x, y = step(room.cell, way)
        return next((r for r in self.rooms if r.x == x and r.y == y and r.floor == floor), None)

    def destinations(self) -> dict[Direction, R | None]:
        """Each way out of the party's room, with the room beyond if the party knows it."""
        here = self.room
        found: dict[Direction, R | None] = {}
        for way in here.ways:
            other = self._beyond(here, way)
            found[way] = other if other and other.visit and other.region == here.region else None
        return found

    def has_unexplored_way(self, room: R) -> bool:
        """Whether a door that the party can use leads to a room that it has never entered."""
        for door in room.doors.values():
            if not (door.hidden or (door.to and self.rooms[door.to - 1].visit)):
                return True
        return False

    def reachable(self) -> Iterator[tuple[R, Direction | None]]:
        """The explored rooms that the party can walk to, nearest first, each with the first step.

        The party's own room comes first, with no step.
        """
        queue: list[tuple[R, Direction | None]] = [(self.room, None)]
        seen = {self.room.id}
        for room, first in queue:
            yield room, first
            doors = room.doors
            for way in DIRECTIONS:  # Not `ways`: a game's steps may run this for every command.
                if way not in doors or (to := doors[way].to) is None or to in seen:
                    continue
                if not doors[way].hidden and self.rooms[to - 1].visit:
                    seen.add(to)
                    queue.append((self.rooms[to - 1], first or way))

    def _beyond(self, room: R, way: Direction) -> R | None:
        to = room.doors[way].to
        return self.rooms[to - 1] if to else None

    # Making doors and rooms

    def can_add_door(self, room: R, way: Direction) -> bool:
        """Whether a side is blank, both here and in any room behind it."""
        if way in room.doors:
            return False
        other = self.neighbour(room, way)
        return not (other and OPPOSITE[way] in other.doors)

    def add_door(self, room: R, way: Direction, *, secret: bool = False) -> None:
        """Makes a door, through to any room behind it. Does nothing unless `can_add_door`."""
        if self.can_add_door(room, way):
            other = self.neighbour(room, way)
            room.doors[way] = Door(other.id if other else None, secret=secret)
            if other:
                unnoticed = bool(other.visit and not room.visit)
                other.doors[OPPOSITE[way]] = Door(room.id, secret=secret, unnoticed=unnoticed)

    def uncover(self, room: R, way: Direction) -> None:
        """Makes a hidden door plain to see, from both sides."""
        sides = [room.doors[way]]
        if other := self._beyond(room, way):
            sides.append(other.doors[OPPOSITE[way]])
        for door in sides:
            door.secret = door.unnoticed = False

    def prepare_room(self, pick: Pick) -> R:
        """Adds an empty room ahead of play, behind the oldest door that has none, or a new door."""
        if not self.rooms:
            return self._add_room((0, 0, 0))
        for room in self.rooms:
            for way, door in room.doors.items():
                if door.to is None:
                    return self.add_room_beyond(room, way, pick)
        room, way = next(self._outer_sides())
        room.doors[way] = Door(unnoticed=bool(room.visit))
        return self.add_room_beyond(room, way, pick)

    def _outer_sides(self) -> Iterator[tuple[R, Direction]]:
        """Blank sides with no room behind them. Prepared rooms come first, and the newest."""
        for room in sorted(self.rooms, key=lambda room: (room.visit > 0, -room.id)):
            for way in DIRECTIONS:
                if way not in room.doors and not self.neighbour(room, way):
                    yield room, way

    def _add_room(self, cell: Cell) -> R:
        """An empty room, joined to each neighbour that has a door pointing at it."""
        room = cast(R, self.room_type(len(self.rooms) + 1, *cell))
        self.rooms.append(room)
        for way in DIRECTIONS:
            other = self.neighbour(room, way)
            door = other.doors.get(OPPOSITE[way]) if other else None
            if other and door and not door.far:
                door.to = room.id
                room.doors[way] = Door(other.id, secret=door.secret)
        return room

    def add_room_beyond(self, room: R, way: Direction, pick: Pick) -> R:
        """Adds an empty room behind a door that has none, without entering it."""
        if not room.doors[way].far:
            return self._add_room(step(room.cell, way))
        new = self._add_far_room(room, pick)
        room.doors[way].to = new.id
        new.doors[OPPOSITE[way]] = Door(room.id, far=True)
        return new

    def _add_far_room(self, room: R, pick: Pick) -> R:
        return self._add_room(self._far_cell(room, pick))

    def _far_cell(self, room: R, pick: Pick) -> Cell:
        taken = {each.cell for each in self.rooms}
        return pick(far_cells(room.cell, self.far_distance, taken))

    def move(self, room: R, pick: Pick) -> None:
        """Moves a room far away on its floor. Its doors lead where they did, as far doors."""
        room.floor, room.x, room.y = self._far_cell(room, pick)
        for way, door in room.doors.items():
            if other := self._beyond(room, way):
                door.far = other.doors[OPPOSITE[way]].far = True

    # Moving the party

    def begin(self) -> None:
        """Puts the party in the first room, which is empty unless it was prepared."""
        self._explore(self.rooms[0] if self.rooms else self._add_room((0, 0, 0)), region=0)

    def go(self, way: Direction, pick: Pick) -> Literal["new", "known", "recognised"]:
        """Takes the party through one of its room's `ways`, adding an empty room if there is none.

        Gives `new` on a first entry, `recognised` for a room that the party knew before it got
        lost, and otherwise `known`.
        """
        left = self.room
        room = self._beyond(left, way) or self.add_room_beyond(left, way, pick)
        self.came_by = OPPOSITE[way]
        if not room.visit:
            self._explore(room, left.region)
            return "new"
        self._enter(room)
        if room.region == left.region:
            return "known"
        regions = (room.region, left.region)
        for each in self.rooms:
            if each.visit and each.region in regions:
                each.region = min(regions)
        return "recognised"

    def jump_to(self, room: R) -> None:
        """Puts the party in any room, by no door. One that was only prepared is then explored."""
        self.came_by = None
        if room.visit:
            self._enter(room)
        else:
            self._explore(room, self.room.region if self.here else 0)

    def get_lost(self, pick: Pick) -> None:
        """Puts the party in an empty room far away. The players' map starts afresh from there."""
        room = self._add_far_room(self.room, pick)
        self.came_by = None
        self._explore(room, 1 + max(each.region for each in self.rooms))

    def _explore(self, room: R, region: int) -> None:
        self.explored += 1
        room.visit, room.region = self.explored, region
        self._enter(room)
        for way in room.doors:
            if other := self._beyond(room, way):
                other.doors[OPPOSITE[way]].unnoticed = False

    def _enter(self, room: R) -> None:
        self.here, self.route = room.id, [*self.route[1 - _ROUTE_KEPT :], room.id]

    # Checking a loaded plan

    def validate(self) -> None:
        """Raises `ValueError` if no play could lead to this plan: for `System.validate`."""
        if [room.id for room in self.rooms] != list(range(1, len(self.rooms) + 1)):
            raise ValueError("the rooms are not numbered in order")
        cells = {room.cell for room in self.rooms}
        if len(cells) < len(self.rooms):
            raise ValueError("two rooms share a cell")
        visits = {room.id: room.visit for room in self.rooms if room.visit}
        if len(visits) != self.explored or set(visits.values()) != set(range(1, len(visits) + 1)):
            raise ValueError("the explored rooms do not match their count")
        if self.here not in (visits or [None]):
            raise ValueError("the party is not in an explored room")
        if not visits.keys() >= set(self.route):
            raise ValueError("the party's route leads through a room that it has not explored")
        if self.came_by and (self.here is None or self.came_by not in self.room.ways):
            raise ValueError("the party came in by no door")
        for room in self.rooms:
            for way in room.doors:
                if not self._is_sound(room, way, cells):
                    raise ValueError(f"the door {way} of room {room.id} does not work both ways")

    def _is_sound(self, room: R, way: Direction, cells: set[Cell]) -> bool:
        door = room.doors[way]
        if door.to is None:
            return door.far or step(room.cell, way) not in cells
        if not 1 <= door.to <= len(self.rooms):
            return False
        back = self.rooms[door.to - 1].doors.get(OPPOSITE[way])
        return back is not None and back.to == room.id

    # Showing the plan

    def without_secrets(self) -> Self:
        """The plan as players know it: the rooms explored in the party's region, renumbered."""
        if self.here is None:
            return replace(self, rooms=[])
        if is_explored_in_order(self.rooms, self.room.region):
            return replace(self, rooms=without_hidden_doors(self.rooms))
        known = renumbered(self.rooms, self.room.region)
        route = [known[id].id for id in self.route if id in known]
        rooms = without_hidden_doors(known.values())
        return replace(self, rooms=rooms, here=known[self.here].id, route=route)

    def map(
        self,
        title: str,
        *,
        mark: Callable[[R], str] | None = None,
        key: Callable[[R], str] | None = None,
        floor: int | None = None,
        contents: Callable[[R], str] | None = None,
        events: Callable[[R], Sequence[MapEvent]] | None = None,
    ) -> Map:
        """The plan as a block to tell. `mark` gives each `MapRoom`'s feature; so too the others."""
        rooms = [
            MapRoom(
                room.id,
                room.name,
                *room.cell,
                {way: MapDoor(door.to, door.far, door.secret) for way, door in room.doors.items()},
                mark(room) if mark else "",
                key(room) if key else "",
                contents(room) if contents else "",
                tuple(events(room)) if events else (),
            )
            for room in self.rooms
        ]
        return Map(title, rooms, self.here, floor, self.route)

    def map_data(self) -> dict[str, Any]:
        """The plan for a reply's `data`: `here`, and `rooms` with their ids, cells and doors."""
        rooms = [
            {
                "id": room.id,
                "floor": room.floor,
                "x": room.x,
                "y": room.y,
                "doors": {way: room.doors[way].to for way in DIRECTIONS if way in room.doors},
            }
            for room in self.rooms
        ]
        return {"here": self.here, "rooms": rooms}
