"""Going from room to room, and what the party is told of each."""

from oddie import (
    REFEREE,
    TABLE,
    Aside,
    Audience,
    Direction,
    Heading,
    Refusal,
    Roll,
    Span,
    Story,
    Styled,
    Who,
    arg,
    command,
    listed,
)
from oddie.parts import DIRECTIONS
from oddie_palace_run import encounters, rooms
from oddie_palace_run.features import feature_of
from oddie_palace_run.party import PARTY
from oddie_palace_run.rulebook import Rules, flavour
from oddie_palace_run.state import Palace, Room, Turn, View

RULES = Rules("Rooms")

_SHORT_FORMS = {form for way in DIRECTIONS for form in (way, way[0])}


@command("Enter the palace.", who=Who.PARTY)
def begin(turn: Turn) -> None:
    palace = turn.state
    if not palace.party:
        raise Refusal("Someone must join first. Type join and a name.")
    if not turn.refereed:
        palace.goal = flavour(turn, "goals")
        turn.tell(Story([Styled(palace.goal, "soft")]))
    palace.begin()
    enter_new_room(turn)


def _doors(view: View) -> dict[str, str]:
    beyond = view.state.destinations()
    return {way: room.name if room else "unexplored" for way, room in beyond.items()}


@command(
    "Lead the party through a door. A bare n, e, s, w, u or d does too.",
    arg.Choice("door", _doors),
    examples=["go north", "go s"],
    who=Who.PARTY,
    paced=True,
    guard=encounters.refuse_if_barred,
    shorthand=lambda line: line.lower() in _SHORT_FORMS,
)
def go(turn: Turn, door: Direction) -> None:
    walk(turn, door)


@RULES.ruling("A feature happens once, though treasure waits to be taken.")
def walk(turn: Turn, way: Direction) -> None:
    """Takes the party through a door, leaving any foe behind."""
    palace = turn.state
    palace.foe = None
    feature_of(palace.room).leave(turn, way)
    if not PARTY.living(palace):
        _add_room_data(turn)
        return
    arrival = palace.go(way, turn.pick)
    if arrival == "new":
        enter_new_room(turn)
        return
    if arrival == "recognised":
        turn.tell(Story([Styled("You know this room.", "good"), " The map falls into place."]))
    _describe_again(turn, palace.room)
    _show_ways_on(turn)


def enter_new_room(turn: Turn) -> None:
    room = turn.state.room
    is_prepared = bool(room.name)
    if is_prepared and not turn.powers:
        turn.waive_dice()  # Which dice a prepared room calls for would tell what is in it.
    discover(turn, room, None if is_prepared else rooms.roll_room(turn, room))


def discover(turn: Turn, room: Room, dice: Roll | None) -> None:
    """Describes the party's room for the first time, and lets its feature happen."""
    if dice:
        turn.tell(dice, to=REFEREE if turn.refereed else TABLE)
    if not turn.refereed:
        room.description = _write_description(turn, room)
    turn.tell(_heading(room))
    if room.description:
        turn.tell(room.description)
    for thing in room.things:
        sight = "" if turn.refereed else flavour(turn, "hoards", thing.name)
        turn.tell(Story([Styled(f"Treasure: {thing}.", "good"), f" {sight}".rstrip()]))
    feature_of(room).enter(turn, room)
    _show_secret_doors(turn, room, REFEREE)
    _show_ways_on(turn)


@command("Look round the room again.", aliases=["l"], reads=True)
def look(turn: Turn) -> None:
    palace = turn.state
    if palace.here is None:
        raise Refusal("You are still at the gate. Join, then begin.")
    _describe_again(turn, palace.room, in_full=True)
    if foe := palace.foe:
        stance = "barring the doors" if foe.hostile else "content to let you pass"
        turn.tell(Story([Styled(str(foe)), f", STAT {foe.stat}, {stance}."]))
    if PARTY.living(palace) and not palace.escaped:
        turn.tell(_list_doors(palace))
    _show_secret_doors(turn, palace.room, TABLE)  # Only the referee's view has any.
    _add_room_data(turn)


def describe_as_it_stands(turn: Turn, *, is_new: bool) -> None:
    """Tells of the party's room as on arrival, though nothing in it happens again."""
    palace = turn.state
    _describe_again(turn, palace.room, in_full=is_new)
    if is_new:
        feature_of(palace.room).show(turn, palace.room)
    if palace.foe:
        turn.tell(Heading(str(palace.foe)), encounters.stance(palace.foe))
    if not (palace.foe and palace.foe.hostile):
        turn.tell(_list_doors(palace))


def _heading(room: Room) -> Heading:
    return Heading(f"{room.name} · {room.contents}")


def _write_description(turn: Turn, room: Room) -> str:
    spark = turn.inspiration()
    sentences = (
        room.description or flavour(turn, "looks", room.name),
        flavour(turn, "furnishings", room.contents),
        f"{flavour(turn, 'spark-frames')} “{spark}”." if spark else "",
    )
    return " ".join(filter(None, sentences))


def _describe_again(turn: Turn, room: Room, *, in_full: bool = False) -> None:
    turn.tell(_heading(room))
    if in_full and room.description:
        turn.tell(room.description)
    if room.things:
        turn.tell(Story([Styled("Lying here: "), listed(map(str, room.things)), "."]))
    if advice := feature_of(room).advice:
        turn.tell(Aside(advice))


def _show_secret_doors(turn: Turn, room: Room, audience: Audience) -> None:
    if room.secret_ways:
        turn.tell(Aside(f"A secret door leads {listed(room.secret_ways)}."), to=audience)


def _show_ways_on(turn: Turn) -> None:
    """Ends every arrival, having made sure that there is a way on."""
    palace = turn.state
    if PARTY.living(palace):
        rooms.keep_a_way_open(turn)
        if not (palace.foe and palace.foe.hostile):
            turn.tell(_list_doors(palace))
    _add_room_data(turn)


def _list_doors(palace: Palace) -> Aside:
    beyond = palace.destinations().items()
    new = [way for way, room in beyond if room is None]
    known = [f"{way} to the {room.name}" for way, room in beyond if room]
    spans: list[Span] = [Styled("Unexplored: "), f"{', '.join(new)}. "] if new else []
    if known:
        spans += [Styled("Known: "), f"{', '.join(known)}."]
    return Aside([*spans[:-1], str(spans[-1]).rstrip()])


def _add_room_data(turn: Turn) -> None:
    room = turn.state.room if turn.viewer.secrets else turn.state.room.as_players_know_it()
    turn.data.update(room=room.name, contents=room.contents, doors=room.ways, feature=room.feature)
