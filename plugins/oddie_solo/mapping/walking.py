"""`go`: through a wall, back to a known room, or to another map."""

from typing import Any

from oddie import Direction, Refusal, Turn, View, advice, arg, command, fold, limits, quote
from oddie.parts import DIRECTIONS
from oddie_solo.mapping import doors, showing
from oddie_solo.mapping.dungeon import MappedRoom
from oddie_solo.mapping.mapper import (
    GROUP,
    Mapper,
    checked_name,
    direction,
    first_word,
    refuse_beside_another_map,
)
from oddie_solo.mapping.state import ATLAS

_EXAMPLE = "go north Well"


def _destinations(view: View[Any]) -> dict[str, str]:
    dungeon = view.saved(ATLAS).current
    if dungeon is None:
        return {}
    notes = dict(showing.ways(dungeon, dungeon.room))
    ways = {str(way): notes.get(way, "") for way in DIRECTIONS}
    rooms = {room.name: f"room {room.id}" for room in dungeon.rooms if room.name}
    return ways | {"back": "the room before", "map": "another dungeon"} | rooms


@command(
    "Walk in a direction, mapping as you go; or to a known room, or another map.",
    arg.Text("where", _destinations, default="", keep_quotes=True),
    examples=["go north", _EXAMPLE, "go Gatehouse", "go back", "go map The barrow"],
    guard=refuse_beside_another_map,
    gives_way=True,
    group=GROUP,
)
def go(turn: Turn[Any], where: str) -> None:
    mapper = Mapper(turn)
    word, rest = first_word(where)
    if not word:
        raise Refusal(f"Say which way, or to which room, as in `go north` or `{_EXAMPLE}`.")
    if enter_prepared_map(mapper, where):
        return
    if mapper.begun and rest and mapper.called(mapper.known_rooms(), where):
        _go_to(mapper, mapper.find_room(where))  # Such as “North Tower” or “Map Room”.
    elif word == "map":
        _change_map(mapper, checked_name(rest, "go map The barrow"))
    elif way := direction(word):
        _go_through(mapper, way, rest)
    elif word == "back" and not rest:
        _go_back(mapper)
    else:
        _go_to(mapper, mapper.find_room(rest if word == "to" and rest else where))


def enter_prepared_map(mapper: Mapper, name: str) -> bool:
    """With no map begun, the referee starts a prepared one by naming a room of it."""
    if mapper.begun is None and mapper.turn.viewer.secrets:
        for dungeon in mapper.atlas.dungeons:
            for room in mapper.called(dungeon.rooms, name):
                mapper.jump_to(dungeon, room)
                mapper.describe()
                return True
    return False


def _go_through(mapper: Mapper, way: Direction, text: str) -> None:
    dungeon, left = mapper.dungeon, mapper.room
    word, rest = first_word(text)
    is_to = word == "to" and bool(rest)
    name = checked_name(rest if is_to else text, _EXAMPLE) if text else ""
    namesakes = mapper.called(mapper.known_rooms(), name) if name else []
    if is_to and namesakes:
        doors.join(mapper, way, mapper.find_room(name))
    else:
        doors.open_wall(mapper, way, far=_is_crowded_out(mapper, way, name))
    room = dungeon.beyond(left, way) or _new_room(mapper, way)
    is_known = bool(room.visit) or mapper.in_prep
    if name and room not in namesakes:
        if room.name and is_known:
            raise Refusal(f"The way {way} leads to {room.name}. To go there: `go {way}`")
        if not room.name and not (mapper.in_prep and room.visit):
            room.name = name
    if mapper.in_prep:
        mapper.jump_to(dungeon, room)
    else:
        _walk(mapper, [way])
    mapper.describe(f"{way.capitalize()} to ")
    if namesakes and room not in namesakes:
        line = f"go {way} to {quote(name)}"
        mapper.tell(advice(f"Another room has that name. If it is this one, `undo` and `{line}`."))


def _is_crowded_out(mapper: Mapper, way: Direction, name: str) -> bool:
    """Whether a new room is meant, where the grid already has one of another name."""
    other = mapper.dungeon.neighbour(mapper.room, way)
    if not (name and other and other.name) or way in mapper.room.doors:
        return False
    return bool(other.visit or mapper.in_prep) and not mapper.called([other], name)


def _new_room(mapper: Mapper, way: Direction) -> MappedRoom:
    dungeon = mapper.dungeon
    count = len(dungeon.rooms) - dungeon.explored if mapper.in_prep else dungeon.explored
    if count >= limits.DUNGEON_ROOMS:
        raise Refusal(
            f"A map can have {limits.DUNGEON_ROOMS:,} rooms at most. "
            "Start another, as in: `go map The deeps`"
        )
    room = dungeon.extend(mapper.room, way)
    room.maker = mapper.turn.player.id
    return room


def _walk(mapper: Mapper, ways: list[Direction]) -> None:
    for way in ways:
        mapper.dungeon.go(way, mapper.turn.pick)
    mapper.dungeon.preparing = None


def _go_to(mapper: Mapper, room: MappedRoom) -> None:
    dungeon = mapper.dungeon
    if room is mapper.room and not mapper.in_prep:
        raise Refusal(f"You are in {room.label} already.")
    lead = "Back to " if room.visit else ""
    if not mapper.in_prep and (ways := dungeon.ways_to(room)):
        _walk(mapper, ways)
    else:
        mapper.jump_to(dungeon, room)
    mapper.describe(lead)


def _go_back(mapper: Mapper) -> None:
    """In prep, that is back to the party."""
    dungeon = mapper.dungeon
    if mapper.in_prep and (current := mapper.atlas.current):
        mapper.jump_to(current, current.room)
        mapper.describe()
    elif mapper.in_prep or len(dungeon.route) < 2:
        raise Refusal("The party has been in no other room. Give a direction or a room's name.")
    else:
        _go_to(mapper, dungeon.rooms[dungeon.route[-2] - 1])


def _change_map(mapper: Mapper, title: str) -> None:
    known = [each for each in mapper.atlas.dungeons if each.here or mapper.turn.viewer.secrets]
    if dungeon := next((each for each in known if fold(each.title) == fold(title)), None):
        mapper.jump_to(dungeon, dungeon.room if dungeon.here else dungeon.rooms[0])
    else:
        mapper.begin(title)
    mapper.describe(f"{mapper.dungeon.title}: ")
