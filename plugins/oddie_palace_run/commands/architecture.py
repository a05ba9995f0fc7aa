"""The referee's word on rooms, and preparing them ahead of play."""

from collections.abc import Iterator

from oddie import REFEREE, TABLE, Aside, Audience, Direction, Refusal, Who, arg, command, counted
from oddie_palace_run import charting, entering, floorplan
from oddie_palace_run.building import build
from oddie_palace_run.commands.characters import thing_from
from oddie_palace_run.commands.exploring import report_room
from oddie_palace_run.state import Room, Turn

PREPARED_AT_ONCE = 500
PREPARED_IN_ALL = 2_000

_ROOM = arg.Number("room", option=True)


def _chosen(turn: Turn, number: int | None) -> tuple[Room, Audience]:
    """The party's room, or one by its number in the key; and who may hear of a change to it."""
    palace = turn.state
    if number is not None and not turn.viewer.secrets:
        raise Refusal(
            "room= takes a number from a seated referee's key. Leave it off for this room."
        )
    number = number or palace.here
    if number is None or number > len(palace.rooms):
        raise Refusal("Say which room with room= and a number from your map's key.")
    return palace.rooms[number - 1], TABLE if number == palace.here else REFEREE


@command(
    "Roll rooms ahead in secret, and see the keyed map.",
    arg.Number("rooms", high=PREPARED_AT_ONCE),
    examples=["prep 12"],
    who=Who.REFEREE,
)
def prep(turn: Turn, rooms: int) -> None:
    palace, before = turn.state, len(turn.state.rooms)
    if before + rooms > PREPARED_IN_ALL:
        raise Refusal(f"A palace can be prepared up to {PREPARED_IN_ALL:,} rooms. Ask for fewer.")
    for _ in range(rooms):
        build(turn, _next_empty_room(turn))
    turn.data["prepared"] = rooms
    told = f"Prepared {counted(rooms, 'room')}."
    if turn.refereed:
        chart = charting.chart(palace, keyed=True)
        turn.tell(Aside(told), chart, charting.key(palace.rooms[before:]), to=REFEREE)
    else:
        turn.tell(Aside(f"{told} Only “peek map” will show them before you get there."))


def _next_empty_room(turn: Turn) -> Room:
    palace = turn.state
    if not palace.rooms:
        return floorplan.add_room(palace, (0, 0, 0))
    for room in palace.rooms:
        for direction, door in room.doors.items():
            if door.to is None:
                return floorplan.add_room_beyond(turn, room, direction)
    room, side = next(_blank_sides(turn))
    floorplan.open_door(palace, room, side)
    room.doors[side].unnoticed = bool(room.visit)
    return floorplan.add_room_beyond(turn, room, side)


def _blank_sides(turn: Turn) -> Iterator[tuple[Room, Direction]]:
    for room in sorted(turn.state.rooms, key=lambda room: (room.visit > 0, -room.id)):
        for side in floorplan.DIRECTIONS:
            if side not in room.doors and not floorplan.neighbour(turn.state, room, side):
                yield room, side


@command(
    "Rename a room.",
    arg.Text("name", longest=60, verbatim=True),
    _ROOM,
    examples=["rename Hall of Mirrors"],
    who=Who.REFEREE,
)
def rename(turn: Turn, name: str, room: int | None) -> None:
    chosen, audience = _chosen(turn, room)
    name = " ".join(name.split())
    turn.tell(Aside(f"The {chosen.name} is now the {name}."), to=audience)
    chosen.name, chosen.description = name, ""


@command("Roll a room again. Its ways to other rooms stay.", _ROOM, who=Who.REFEREE)
def reroll(turn: Turn, room: int | None) -> None:
    palace, (chosen, audience) = turn.state, _chosen(turn, room)
    if chosen.visit and audience != TABLE:
        raise Refusal("The party has been there. Reroll the room they are in, or a prepared one.")
    chosen.doors = {way: door for way, door in chosen.doors.items() if door.to}
    chosen.things = [thing for thing in chosen.things if not thing.treasure]
    chosen.feature = chosen.twist = chosen.lurking = None
    chosen.description, chosen.hinted, chosen.searched = "", False, False
    dice = build(turn, chosen)
    if audience != TABLE:
        turn.tell(dice, charting.key([chosen]), to=REFEREE)
        return
    palace.foe = None
    turn.retract()
    entering.unfold(turn, chosen, dice)
    entering.settle(turn)
    report_room(turn)


@command(
    "Make a door, or bring a secret one to light.",
    arg.Choice("direction", floorplan.DIRECTIONS),
    arg.Flag("secret"),
    _ROOM,
    examples=["door up", "door down secret"],
    who=Who.REFEREE,
)
def door(turn: Turn, direction: Direction, secret: bool, room: int | None) -> None:
    palace, (chosen, audience) = turn.state, _chosen(turn, room)
    hidden = direction in chosen.doors and not chosen.doors[direction].usable
    if not (floorplan.can_open(palace, chosen, direction) or (hidden and not secret)):
        raise Refusal(f"A door cannot be made {direction}: there is one on that side already.")
    floorplan.open_door(palace, chosen, direction, secret=secret)
    if secret:
        turn.tell(Aside(f"A secret door now leads {direction} from the {chosen.name}."), to=REFEREE)
        return
    if hidden:
        floorplan.uncover(palace, chosen, direction)
    turn.tell(f"There is a way {direction} from the {chosen.name}.", to=audience)


@command(
    "Put a treasure in a room.",
    arg.Text("item", longest=60, verbatim=True),
    _ROOM,
    examples=["place Silver key", "place Pearls (12)"],
    who=Who.REFEREE,
)
def place(turn: Turn, item: str, room: int | None) -> None:
    chosen, audience = _chosen(turn, room)
    thing = thing_from(" ".join(item.split()))
    thing.treasure = True
    chosen.things.append(thing)
    turn.tell(f"In the {chosen.name}: {thing}.", to=audience)


COMMANDS = [prep, rename, reroll, door, place]
