"""Going in, getting about, and getting out."""

from oddie import Aside, Direction, Refusal, Story, Styled, Who, arg, command, counted, listed
from oddie_palace_run import charting, entering, floorplan, foes, harm, telling
from oddie_palace_run.commands.characters import actor, check_odds
from oddie_palace_run.flavour import flavour
from oddie_palace_run.state import FULL_STAT, Turn, View

_SHORT_FORMS = {form for way in floorplan.DIRECTIONS for form in (way, way[0])}


def report_room(turn: Turn) -> None:
    turn.data |= telling.room_data(turn.state, turn.viewer)


@command("Enter the palace.", who=Who.PARTY)
def begin(turn: Turn) -> None:
    palace = turn.state
    if not palace.party:
        raise Refusal("Someone must join first. Type join and a name.")
    if not turn.refereed:
        palace.goal = flavour(turn, "goals")
        turn.tell(Story([Styled(palace.goal, "soft")]))
    entering.enter(turn, palace.rooms[0] if palace.rooms else floorplan.add_room(palace, (0, 0, 0)))
    report_room(turn)


def _doors(view: View) -> dict[str, str]:
    beyond = floorplan.destinations(view.state)
    return {way: room.name if room else "unexplored" for way, room in beyond.items()}


def _check_not_barred(view: View) -> None:
    foe = view.state.foe
    if foe and foe.hostile:
        raise Refusal(f"Your way is barred by {foe.name}. Attack, talk or flee.")


@command(
    "Lead the party through a door. A bare n, e, s, w, u or d does too.",
    arg.Choice("door", _doors),
    examples=["go north", "go s"],
    who=Who.PARTY,
    paced=True,
    guard=_check_not_barred,
    shorthand=lambda line: line.lower() in _SHORT_FORMS,
)
def go(turn: Turn, door: Direction) -> None:
    entering.walk(turn, door)
    report_room(turn)


@command("Look round the room again.", aliases=["l"], reads=True)
def look(turn: Turn) -> None:
    palace = turn.state
    if palace.here is None:
        raise Refusal("You are still at the gate. Join, then begin.")
    turn.tell(*telling.room_again(palace, in_full=True))
    if foe := palace.foe:
        stance = "barring the doors" if foe.hostile else "content to let you pass"
        turn.tell(Story([Styled(str(foe)), f", STAT {foe.stat}, {stance}."]))
    if palace.living and not palace.escaped:
        turn.tell(telling.doors(palace))
    if hidden := [way for way, door in palace.room.doors.items() if door.secret]:
        turn.tell(Aside(f"A secret door leads {listed(hidden)}."))
    report_room(turn)


@command("Draw this floor, or all of them.", arg.Flag("all"), aliases=["m"], reads=True)
def map_(turn: Turn, all: bool) -> None:
    palace, keyed = turn.state, turn.viewer.secrets
    turn.data |= charting.map_data(palace)
    if not palace.rooms:
        turn.tell(Aside("The map is blank until you begin."))
        return
    chart = charting.chart(palace, keyed=keyed, floor=_floor(turn, all))
    turn.tell(chart)
    if keyed:
        turn.tell(charting.key([r for r in palace.rooms if chart.floor in (None, r.floor)]))
    if others := {room.floor for room in palace.rooms if chart.floor not in (None, room.floor)}:
        turn.tell(Aside(f"Type “map all” for {counted(len(others), 'other floor')}."))


def _floor(turn: Turn, every: bool) -> int | None:
    return None if every or turn.state.here is None else turn.state.room.floor


@command("Look for a secret door. Failing wastes time.", who=Who.CHARACTER, odds=check_odds)
def search(turn: Turn) -> None:
    room = turn.state.room
    success = turn.data["success"] = harm.passes(turn, actor(turn), "CHECK", "searching")
    if not success:
        turn.tell("You tap and pry, and the minutes go by.")
        turn.data["encounter"] = foes.risk_encounter(turn)
        return
    found = [way for way, door in room.doors.items() if door.secret]
    room.searched = True
    for way in found:
        floorplan.uncover(turn.state, room, way)
        room.hinted = True
        what = "A hidden stair" if way in floorplan.STAIRS else "A secret door"
        turn.tell(Story([Styled(f"{what} leads {way}.", "good")]))
    if not found:
        turn.tell("You are sure of it: these walls hide nothing more.")


@command("Restore everyone's STAT. Someone may come.", who=Who.PARTY, paced=True)
def rest(turn: Turn) -> None:
    for character in turn.state.living:
        character.stat = FULL_STAT
    turn.tell("You rest." if turn.refereed else flavour(turn, "rests"))
    turn.tell(Aside(f"STAT is back to {FULL_STAT}."))
    turn.data["encounter"] = foes.risk_encounter(turn)


@command("Let time pass. Someone may come.", who=Who.PARTY)
def dawdle(turn: Turn) -> None:
    turn.tell("You linger. Somewhere, a clock strikes the wrong hour.")
    turn.data["encounter"] = foes.risk_encounter(turn)


@command("Make a noise. Someone may come.", aliases=["clamour"], who=Who.PARTY)
def clamor(turn: Turn) -> None:
    turn.tell("The din rolls away through room after room.")
    turn.data["encounter"] = foes.risk_encounter(turn)


def _check_at_the_exit(view: View) -> None:
    if view.state.room.twist != "exit":
        raise Refusal("The way out is not in this room. Find the exit first.")
    _check_not_barred(view)


@command(
    "Leave by the palace exit, and end the run.",
    who=Who.PARTY,
    paced=True,
    guard=_check_at_the_exit,
)
def escape(turn: Turn) -> None:
    palace = turn.state
    palace.escaped, palace.foe = True, None
    if not turn.refereed:
        turn.tell(flavour(turn, "escapes"))
    turn.tell(*telling.summary(palace))


COMMANDS = [begin, go, look, map_, search, rest, dawdle, clamor, escape]
