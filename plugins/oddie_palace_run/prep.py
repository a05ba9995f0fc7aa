"""The referee's word on rooms, and preparing them ahead of play."""

from oddie import (
    REFEREE,
    TABLE,
    Aside,
    Audience,
    Direction,
    Refusal,
    Who,
    advice,
    arg,
    command,
    counted,
)
from oddie.parts import DIRECTIONS
from oddie_palace_run import exploring, maps, overruling
from oddie_palace_run.features import clear_feature
from oddie_palace_run.possessions import thing_from
from oddie_palace_run.rooms import roll_room
from oddie_palace_run.state import Room, Turn

PREPARED_AT_ONCE = 500
PREPARED_IN_ALL = 2_000

_ROOM = arg.Number("room", option=True)


def _private_refusal(turn: Turn, reason: str) -> Refusal:
    """For one that would tell the table of a prepared room or a secret door."""
    if turn.refereed:
        turn.keep_private()
    return Refusal(reason)


def _chosen(turn: Turn, number: int | None) -> tuple[Room, Audience]:
    """The party's room, or one by its number in the key; and who may hear of a change to it."""
    palace = turn.state
    if number is not None and not turn.viewer.secrets:
        raise Refusal(
            "Only a seated referee can name a room by its number. Leave out room= to change "
            "the room that the party is in."
        )
    number = number or palace.here
    if number is None or number > len(palace.rooms):
        raise _private_refusal(turn, "Say which room with room= and a number from your map's key.")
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
        raise _private_refusal(
            turn, f"A palace can be prepared up to {PREPARED_IN_ALL:,} rooms. Ask for fewer."
        )
    for _ in range(rooms):
        roll_room(turn, palace.prepare_room(turn.pick))
    turn.data["prepared"] = rooms
    told = f"Prepared {counted(rooms, 'room')}."
    if turn.refereed:
        keyed_map = maps.draw(palace, keyed=True)
        turn.tell(Aside(told, prompt=True), keyed_map, maps.key(palace.rooms[before:]), to=REFEREE)
    else:
        turn.tell(advice(f"{told} Only `peek map` will show them before you get there."))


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
    if audience == TABLE:
        overruling.retell(turn)


@command("Roll a room again. Its ways to other rooms stay.", _ROOM, who=Who.REFEREE)
def reroll(turn: Turn, room: int | None) -> None:
    chosen, audience = _chosen(turn, room)
    if chosen.visit and audience != TABLE:
        raise _private_refusal(
            turn, "The party has been there. Reroll the room they are in, or a prepared one."
        )
    if audience == TABLE and turn.unrevealed:
        overruling.take_back_entry(turn)
    clear_feature(chosen)
    chosen.doors = {way: door for way, door in chosen.doors.items() if door.to}
    chosen.signs = {}
    chosen.description, chosen.hinted, chosen.searched = "", False, False
    dice = roll_room(turn, chosen)
    if audience == TABLE:
        turn.state.foe = None
        exploring.rediscover(turn, chosen, dice)
    else:
        turn.tell(dice, maps.key([chosen]), to=REFEREE)


@command(
    "Make a door, or bring a secret one to light.",
    arg.Choice("direction", DIRECTIONS),
    arg.Flag("secret"),
    _ROOM,
    examples=["door up", "door down secret"],
    who=Who.REFEREE,
)
def door(turn: Turn, direction: Direction, secret: bool, room: int | None) -> None:
    palace, (chosen, audience) = turn.state, _chosen(turn, room)
    if palace.can_add_door(chosen, direction):
        palace.add_door(chosen, direction, secret=secret)
    elif direction in chosen.doors and chosen.doors[direction].hidden:
        if not secret:  # Otherwise it is there already, but a refusal would give it away.
            palace.uncover(chosen, direction)
    else:
        raise _private_refusal(
            turn, f"There is a door {direction} already. Choose another direction."
        )
    if secret:
        turn.tell(Aside(f"A secret door now leads {direction} from the {chosen.name}."), to=REFEREE)
    else:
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
