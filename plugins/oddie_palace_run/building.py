"""Rolls a room: its type, contents, exits and feature. Entering it is another matter."""

from itertools import chain, repeat

from oddie import Die, Direction, Result, Roll, Span
from oddie_palace_run import floorplan
from oddie_palace_run.foes import roll_foe
from oddie_palace_run.settings import LENGTH
from oddie_palace_run.state import Feature, Room, Thing, Turn, Twist

# In the order of the author's tables. Going by the number lets a theme reword them.
_EXITS: tuple[tuple[Direction, Direction], ...] = (
    ("north", "east"),
    ("north", "south"),
    ("north", "west"),
    ("south", "east"),
    ("south", "west"),
    ("east", "west"),
)
_FEATURES: tuple[Feature, ...] = ("encounter", "glint", "treasure", "twist", "up", "down")
_TWISTS: tuple[Twist, ...] = ("thorns", "secret door", "oubliette", "far doors", "unique", "exit")
_REROLLS = 50


def build(turn: Turn, room: Room) -> Roll:
    """Fills an empty room, and gives the dice that did it."""
    results = [_roll(turn, "rooms", "Room"), _roll(turn, "rooms", "Contents")]
    room.name, room.contents = results[0].text, results[1].text
    if room.id == 1:
        exits = floorplan.WALLS
    else:
        results += [_roll(turn, "exits", "Exits"), _roll(turn, "exits", "Feature")]
        exits = _EXITS[(results[2].number - 1) % 6]
        room.feature = _FEATURES[(results[3].number - 1) % 6]
    for direction in exits:
        floorplan.open_door(turn.state, room, direction)
    results += _roll_the_feature(turn, room)
    if _exit_is_due(turn, room):
        room.feature, room.twist, room.lurking = "twist", "exit", None
        room.things = [thing for thing in room.things if not thing.treasure]
    _shape(turn, room)
    return Roll("Dice", _faces(results))


def _roll(turn: Turn, table: str, column: str | None = None) -> Result:
    return turn.roll_on(table, column, hand="referee")


def _roll_the_feature(turn: Turn, room: Room) -> list[Result]:
    if room.feature == "treasure":
        treasure = _roll(turn, "treasure")
        room.things.append(Thing(treasure.text, treasure=True))
        return [treasure]
    if room.feature == "encounter" and turn.state.omen is None:
        room.lurking, results = roll_foe(turn, hand="referee")
        return results
    twists: list[Result] = []
    while room.feature == "twist" and len(twists) < _REROLLS:
        twists.append(_roll(turn, "twists"))
        room.twist = _TWISTS[(twists[-1].number - 1) % 6]
        if room.twist != "exit" or room.id > turn.setting(LENGTH) // 2:
            break
    return twists


def _exit_is_due(turn: Turn, room: Room) -> bool:
    """An exit that the party has lost the way to does not count."""
    exits = [other for other in turn.state.rooms if other.twist == "exit"]
    within_reach = any(not other.visit or other.chart == room.chart for other in exits)
    return 0 < turn.setting(LENGTH) <= room.id and not within_reach


def _shape(turn: Turn, room: Room) -> None:
    """Makes the doors, or the room's very nature, what its feature calls for."""
    palace = turn.state
    if room.feature == "up" or room.feature == "down":
        floorplan.open_door(palace, room, room.feature)
    elif room.twist == "secret door":
        for sides in (floorplan.WALLS, floorplan.STAIRS):
            if blank := [side for side in sides if floorplan.can_open(palace, room, side)]:
                floorplan.open_door(palace, room, turn.pick(blank), secret=True)
                break
    elif room.twist == "far doors":
        for door in room.doors.values():
            door.far |= door.to is None
    elif room.twist == "unique":
        room.name, *sights = turn.draw("unique-rooms").cells.values()
        room.description = " ".join(sights)


def _faces(results: list[Result]) -> list[Span]:
    """`room 6, contents 5, exits 1, feature 3 2`: the description says what they mean."""
    labels = chain(("room ", ", contents ", ", exits ", ", feature "), repeat(" "))
    faces = ([span for span in result.dice if isinstance(span, Die)] for result in results)
    spans: list[Span] = []
    for dice, label in zip(faces, labels, strict=False):
        spans += [label, *dice]
    return spans
