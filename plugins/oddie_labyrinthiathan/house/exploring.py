"""Going deeper into the House, and resting."""

from oddie import (
    Aside,
    Direction,
    Refusal,
    Story,
    Styled,
    Who,
    advice,
    arg,
    command,
    counted,
    listed,
)
from oddie_labyrinthiathan import fatigue, stand_ins
from oddie_labyrinthiathan.house import clock, defeat, doors, guards, prizes, rooms
from oddie_labyrinthiathan.house.state import KINDS, Bond, Promise, Room, Visit
from oddie_labyrinthiathan.mystery import evidence, truth
from oddie_labyrinthiathan.state import Turn, View
from oddie_labyrinthiathan.travellers import characters, trust
from oddie_labyrinthiathan.wording import sentences, with_article


def _require_able(view: View) -> None:
    guards.require_unsolved(view)
    if not view.state.able("traveller"):
        raise Refusal("No traveller can walk. Type `rest` first.", "rest")


def _doors(view: View) -> dict[str, str]:
    visit = view.state.visit
    beyond = visit.plan.destinations() if visit and visit.plan.rooms else {}
    return {way: room.name if room else "unexplored" for way, room in beyond.items()}


@command(
    "Go on by the likeliest door, and meet what is behind it.",
    aliases=["x"],
    who=Who.PARTY,
    paced=True,
    guard=_require_able,
    prominence=1,
)
def explore(turn: Turn) -> None:
    _move_on(turn, None)


@command(
    "Go through a door of your choice.",
    arg.Choice("door", _doors),
    examples=["go north"],
    who=Who.PARTY,
    paced=True,
    guard=_require_able,
    gives_way=True,
    prominence=1,
)
def go(turn: Turn, door: Direction) -> None:
    _move_on(turn, door)


def _move_on(turn: Turn, door: Direction | None) -> None:
    house, visit = turn.state, turn.state.visit
    if visit is None:
        _begin_visit(turn)
        return
    evidence.prepare(turn)
    if not visit.room.faced:
        visit.clock += 1
        turn.tell("You back out, and look for another way.")
        clock.tell_hour(turn, visit, "It takes an hour.")
    clock.attack_if_due(turn, visit)
    if not (house.fight or house.lost):
        rooms.leave(turn, visit)
        doors.deal(turn, visit)
        _enter(turn, visit, door or doors.way_on(turn, visit))
    defeat.check(turn)


def _enter(turn: Turn, visit: Visit, way: Direction) -> None:
    plan = visit.plan
    promise = plan.room.prospects.get(way)
    plan.go(way, turn.pick)
    if promise:
        if promise.captive and promise.captive not in visit.captives:
            promise = Promise("servant", promise.kind, promise.foe)
        doors.add(turn, plan)
        rooms.furnish(turn, visit, promise)
        rooms.introduce(turn, visit.room)
        if visit.rooms > doors.DEPTH:
            _go_deep(turn, visit)
        return
    visit.room = Room(plan.room.name, faced=True)
    visit.clock += 1
    rooms.describe(turn, visit.room)
    clock.tell_hour(turn, visit, "It is further than it was, and takes an hour.")
    clock.attack_if_due(turn, visit)
    if not (turn.state.fight or turn.state.lost):
        doors.deal(turn, visit)
        doors.tell(turn, visit)
    turn.data |= {"room": visit.room.name, "foe": None}


def _go_deep(turn: Turn, visit: Visit) -> None:
    """The last hour is left on the clock, so that the party can face the room that it came to."""
    hours = min(doors.DEEP_HOURS, clock.of(turn, visit).segments - 1 - visit.clock)
    if hours > 0:
        visit.clock += hours
        clock.tell_hour(
            turn, visit, f"This deep in the House, the door takes {counted(hours, 'hour')}."
        )


def _begin_visit(turn: Turn) -> None:
    house = turn.state
    house.last = None
    if not house.mystery.suspects:
        truth.fix_possible_answers(turn)
    evidence.prepare(turn)
    visit = house.visit = Visit(Room(""), next_news=trust.FIRST_NEWS)
    for name in house.mystery.suspects:
        if name != house.mystery.unmasked:
            characters.make_companion(turn, name)
    for each in stand_ins.some(turn, house.with_role("companion"), 1):
        visit.bonds[each.name] = Bond(trust=trust.TALKS)
    visit.plan.begin()
    doors.add(turn, visit.plan)
    remains, party = house.remains, house.able("traveller")
    # Nobody chose the first door, so it calls for nobody's Flaw if that can be helped.
    kinds = [kind for kind in KINDS if all(each.fit(kind) >= 0 for each in party)] or list(KINDS)
    rooms.furnish(
        turn, visit, Promise("servant", turn.pick(kinds)), remains.room if remains else ""
    )
    if remains:
        visit.room.dead = (
            f"What is left of {remains.party} has been tidied against the wall, and is dusted "
            f"weekly. A note is pinned on: “{stand_ins.line(turn, 'house-last-notes')}”"
        )
        visit.note("death", f"{remains.party}, years ago")
    introduce(turn)
    rooms.introduce(turn, visit.room)


def introduce(turn: Turn) -> None:
    """Tells of the companions and the mystery, as a visit begins."""
    house = turn.state
    met = house.with_role("companion")
    if house.generation > 1:
        names = listed(each.name for each in met)
        turn.tell(f"{names} wait in the hall, not a day older. None of them knows you.")
        turn.tell("On the table is a ledger, in a hand that gets worse as it goes.")
    else:
        turn.tell("Others have come in out of the same rain.")
        turn.tell(*(Story([Styled(each.name), sentences(".", each.about)]) for each in met))
    natures = listed(map(with_article, house.mystery.natures), "or")
    servant = "One of these companions serves the House, and always lies."
    aim = "Work out both from your `clues`, and then `solve` it."
    if house.mystery.unmasked:
        servant = f"{house.mystery.unmasked} serves the House, and keeps out of sight."
        aim = "Work out which from your `clues`, and then `solve` it."
    turn.tell(advice(f"{servant} The House is {natures}. {aim}"))
    turn.tell(Aside(clock.THREAT))


@command(
    "Look round the room again, and at its doors.",
    reads=True,
    guard=guards.require_inside,
    gives_way=True,
)
def look(turn: Turn) -> None:
    visit = turn.state.current_visit
    rooms.describe(turn, visit.room)
    doors.tell(turn, visit)


@command(
    "Rest: each heals a wound, and is less tired.",
    who=Who.PARTY,
    paced=True,
    guard=guards.require_party,
    prominence=1,
)
def rest(turn: Turn) -> None:
    house = turn.state
    if house.open_visit:
        clock.attack_if_due(turn, house.open_visit)
    if not (house.fight or house.lost):
        _rest(turn)
    defeat.check(turn)


def _rest(turn: Turn) -> None:
    turn.tell("You rest." if turn.refereed else stand_ins.line(turn, "rests"))
    party = turn.state.with_role("traveller", "companion")
    prizes.mend(turn, 1)
    for each in party:
        each.has_aided = False
    fatigue.ease(turn, party)
    if visit := turn.state.open_visit:
        quarrel = visit.room.quarrel
        rooms.leave(turn, visit)
        visit.room.quarrel = quarrel
        visit.weary = False
        visit.clock += clock.REST_HOURS
        clock.tell_hour(turn, visit)
        clock.attack_if_due(turn, visit)
