"""Walking into a room, and what its feature does the first time."""

from oddie import REFEREE, TABLE, Aside, Direction, Roll, Story, Styled, listed
from oddie_palace_run import floorplan, foes, harm, telling
from oddie_palace_run.building import build
from oddie_palace_run.flavour import flavour
from oddie_palace_run.state import Room, Turn

_STAIRS = {"up": "A stair climbs out of sight.", "down": "A stair winds down into the dark."}


def walk(turn: Turn, direction: Direction) -> None:
    """Takes the party through a door, leaving any foe behind."""
    palace, room = turn.state, turn.state.room
    palace.foe = None
    if room.twist == "thorns" and direction != palace.came_by:
        turn.tell("You force a way across.")
        for character in palace.living:
            harm.wound(turn, character, 1)
    if palace.living:
        known = palace.beyond(room.doors[direction])
        target = known or floorplan.add_room_beyond(turn, room, direction)
        if not target.visit:
            target.chart = room.chart
        elif target.chart != room.chart:
            _merge_charts(turn, room.chart, target.chart)
        palace.came_by = floorplan.OPPOSITE[direction]
        enter(turn, target)


def lose_the_way(turn: Turn) -> None:
    palace = turn.state
    room = floorplan.add_room(palace, floorplan.far_cell(turn, palace.room))
    room.chart = 1 + max(other.chart for other in palace.rooms)
    palace.foe = palace.came_by = None
    enter(turn, room)


def _merge_charts(turn: Turn, *charts: int) -> None:
    for room in turn.state.rooms:
        if room.visit and room.chart in charts:
            room.chart = min(charts)
    turn.tell(Story([Styled("You know this room.", "good"), " The map falls into place."]))


def enter(turn: Turn, room: Room) -> None:
    palace = turn.state
    palace.here = room.id
    if room.visit:
        turn.tell(*telling.room_again(palace))
    else:
        if room.name and not turn.powers:
            turn.waive_dice()  # Which dice a prepared room calls for would tell what is in it.
        palace.explored += 1
        room.visit = palace.explored
        unfold(turn, room, None if room.name else build(turn, room))
    settle(turn)


def settle(turn: Turn) -> None:
    """Ends the telling of a room with the ways on, having made sure that there is one."""
    palace = turn.state
    if palace.living:
        _keep_open(turn)
        if not (palace.foe and palace.foe.hostile):
            turn.tell(telling.doors(palace))


def unfold(turn: Turn, room: Room, dice: Roll | None) -> None:
    """Describes a room that is new to the party, and lets its feature happen."""
    palace = turn.state
    for direction, door in room.doors.items():
        if other := palace.beyond(door):
            other.doors[floorplan.OPPOSITE[direction]].unnoticed = False
    if dice:
        turn.tell(dice, to=REFEREE if turn.refereed else TABLE)
    if not turn.refereed:
        _furnish(turn, room)
    turn.tell(*telling.room_anew(room))
    _show_treasure(turn, room)
    if room.feature == "encounter":
        foe, room.lurking = foes.next_foe(turn, room.lurking), None
        foes.meet(turn, foe)
    elif room.feature == "glint":
        foes.glint(turn)
    elif room.feature in _STAIRS and room.feature in floorplan.ways(room):
        turn.tell(_STAIRS[room.feature])
    elif room.twist:
        _twist(turn, room)
    if hidden := [direction for direction, door in room.doors.items() if door.secret]:
        turn.tell(Aside(f"A secret door leads {listed(hidden)}."), to=REFEREE)


def _furnish(turn: Turn, room: Room) -> None:
    spark = turn.inspiration()
    sentences = (
        room.description or flavour(turn, "looks", room.name),
        flavour(turn, "furnishings", room.contents),
        f"{flavour(turn, 'spark-frames')} “{spark}”." if spark else "",
    )
    room.description = " ".join(filter(None, sentences))


def _show_treasure(turn: Turn, room: Room) -> None:
    for thing in room.things:
        sight = "" if turn.refereed else flavour(turn, "hoards", thing.name)
        turn.tell(Story([Styled(f"Treasure: {thing}.", "good"), f" {sight}".rstrip()]))


def _twist(turn: Turn, room: Room) -> None:
    if room.twist == "unique" or (room.twist == "secret door" and turn.refereed):
        return
    room.hinted = room.twist == "secret door"
    sight = flavour(turn, "twist-sights", room.twist)
    turn.tell(Story([Styled(sight)]), *telling.twist_rule(room))
    if room.twist == "oubliette":
        for character in turn.state.living:
            if harm.passes(turn, character, "SAVE", "the oubliette"):
                turn.tell(f"{character.name} leaps clear.")
            else:
                harm.blow(turn, character, f"{character.name} falls")


def _keep_open(turn: Turn) -> None:
    """The palace never seals. The new door is chosen only from what the players know."""
    palace = turn.state
    if any(floorplan.leads_on(palace, room) for room, _ in floorplan.reachable(palace)):
        return
    for sides in (floorplan.WALLS, floorplan.STAIRS):
        for room, _ in floorplan.reachable(palace):
            if blank := [side for side in sides if _seems_blank(turn, room, side)]:
                side = turn.pick(blank)
                floorplan.open_door(palace, room, side)
                floorplan.uncover(palace, room, side)
                where = "here" if room is palace.room else f"back in the {room.name}"
                turn.tell(f"A dead end, until a latch clicks: there is a new way {side}, {where}.")
                return


def _seems_blank(turn: Turn, room: Room, side: Direction) -> bool:
    other = floorplan.neighbour(turn.state, room, side)
    if side in floorplan.ways(room) or (other and other.visit):
        return False
    return side in room.doors or floorplan.can_open(turn.state, room, side)
