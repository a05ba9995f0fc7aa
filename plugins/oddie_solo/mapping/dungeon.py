"""A floor plan that people draw and mend by hand. Every field here is part of the save format."""

from collections.abc import Iterator
from itertools import count, groupby
from operator import attrgetter
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from oddie import Direction
from oddie.parts import OPPOSITE, Door, FloorPlan, Room, Secret

MarkKind = Literal["contents", "foe", "friend", "treasure", "clue", "harm", "death", "goal"]


class Mark(Struct, omit_defaults=True):
    """Something that stands in a room, or happened there."""

    kind: MarkKind
    text: str
    maker: str = ""
    secret: bool = False

    @property
    def label(self) -> str:
        return f"{self.text} (secret)" if self.secret else self.text


class MappedRoom(Room, omit_defaults=True):
    maker: str = ""
    marks: list[Mark] = []
    found: list[Direction] = []
    """Secret doors that the party knows of. They work as any other, and keep their sign."""
    door_makers: dict[Direction, str] = {}
    """Who last drew each door in the open."""

    @property
    def label(self) -> str:
        return self.name or f"Room {self.visit or self.id}"


class Dungeon(FloorPlan[MappedRoom], omit_defaults=True):
    """The referee numbers its rooms by `id`, and players by `visit`."""

    room_type: ClassVar[type[Room]] = MappedRoom

    title: str = ""
    maker: str = ""
    preparing: Annotated[int | None, Secret()] = None
    """The id of the room that the referee's prep has reached, if it has left the party's."""

    def without_secrets(self) -> Self:
        known = super().without_secrets()
        rooms = [
            replace(room, marks=[each for each in room.marks if not each.secret])
            if room.marks
            else room
            for room in known.rooms
        ]
        return replace(known, rooms=rooms)

    def beyond(self, room: MappedRoom, way: Direction) -> MappedRoom | None:
        door = room.doors.get(way)
        return self.rooms[door.to - 1] if door and door.to else None

    def sides(self, room: MappedRoom, way: Direction) -> Iterator[tuple[MappedRoom, Direction]]:
        """A door as each of its rooms has it."""
        yield room, way
        if other := self.beyond(room, way):
            yield other, OPPOSITE[way]

    def ways_to(self, goal: MappedRoom) -> list[Direction] | None:
        """The shortest walk through explored rooms, if there is one."""
        walks: dict[int, list[Direction]] = {self.room.id: []}
        for room, _ in self.reachable():
            if room is goal:
                return walks[room.id]
            for way in room.ways:
                if other := self.beyond(room, way):
                    walks.setdefault(other.id, [*walks[room.id], way])
        return None

    # Drawing

    def extend(self, room: MappedRoom, way: Direction) -> MappedRoom:
        """A new room behind a door. A far one leads to the first free cell past the next."""
        from oddie.formats import COMPASS_STEPS

        x, y = COMPASS_STEPS.get(way, (0, 0))
        floor = room.floor + {"up": 1, "down": -1}.get(way, 0)
        if floor != room.floor:
            x = 1  # A stair climbs one floor however long it is, so it comes out to one side.
        taken = {each.cell for each in self.rooms}
        cells = ((floor, room.x + x * far, room.y + y * far) for far in count(2))
        cell = next(each for each in cells if each not in taken)
        if room.doors[way].far:
            self._clear_the_far_side(cell, way)
        secret, found = room.doors[way].secret, way in room.found
        new = self.add_room_beyond(room, way, lambda _: cell)
        new.doors[OPPOSITE[way]].secret = secret
        if found:
            new.found.append(OPPOSITE[way])
        return new

    def _clear_the_far_side(self, cell: tuple[int, int, int], way: Direction) -> None:
        """A far door takes one wall of its new room, so a door that faces that wall turns far."""
        facing = self.neighbour(MappedRoom(0, *cell), OPPOSITE[way])
        if facing and way in facing.doors:
            facing.doors[way].far = True

    def link(self, room: MappedRoom, way: Direction, other: MappedRoom) -> None:
        """Joins two rooms wherever they are, in place of any door in either wall."""
        far = self.neighbour(room, way) is not other
        self.remove_door(room, way)
        self.remove_door(other, OPPOSITE[way])
        room.doors[way] = Door(other.id, far=far)
        other.doors[OPPOSITE[way]] = Door(room.id, far=far)

    # Mending

    def remove_door(self, room: MappedRoom, way: Direction) -> None:
        for each, side in list(self.sides(room, way)):
            each.doors.pop(side, None)
            each.door_makers.pop(side, None)
            each.found = [other for other in each.found if other != side]

    def remove_room(self, room: MappedRoom) -> None:
        """Doors that led to it become unexplored. If the party is in it, it steps back."""
        for way in room.doors:
            if other := self.beyond(room, way):
                other.doors[OPPOSITE[way]].to = None
        self.rooms = [each for each in self.rooms if each is not room]
        self.route = [id for id, _ in groupby(id for id in self.route if id != room.id)]
        if self.here == room.id:
            earlier = self.route or [each.id for each in self.rooms if each.visit]
            self.here, self.came_by = earlier[-1] if earlier else None, None
        self.renumber()

    def renumber(self) -> None:
        """Follows every change: closes gaps in the numbers, and puts the first room at 0, 0."""
        explored = sorted((room for room in self.rooms if room.visit), key=attrgetter("visit"))
        for visit, room in enumerate(explored, 1):
            room.visit = visit
        ids: dict[int | None, int] = {room.id: id for id, room in enumerate(self.rooms, 1)}
        floor, x, y = (explored or self.rooms)[0].cell if self.rooms else (0, 0, 0)
        for room in self.rooms:
            room.id = ids[room.id]
            room.floor, room.x, room.y = room.floor - floor, room.x - x, room.y - y
            for door in room.doors.values():
                door.to = ids.get(door.to)
        self.explored = len(explored)
        self.here, self.preparing = ids.get(self.here), ids.get(self.preparing)
        self.route = [ids[id] for id in self.route]
        if self.here is None or self.came_by not in self.room.ways:
            self.came_by = None
