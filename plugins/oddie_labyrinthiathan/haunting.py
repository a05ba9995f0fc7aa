"""The House as an opponent: its rooms, what a test there costs, and the Beast's clock."""

from oddie import Aside, Heading, Refusal, Story, Styled, counted, listed
from oddie_labyrinthiathan import dice, fights, lore, mystery, people, throws
from oddie_labyrinthiathan.lore import Entry
from oddie_labyrinthiathan.settings import PATIENCE
from oddie_labyrinthiathan.state import Character, Role, Room, Test, Turn, View, Visit
from oddie_labyrinthiathan.wording import downfall, sentences, subject

FOE_IN_SIX = 2
GOOD_DEGREE = 1
REST_HOURS = 2
MINION_HEALTH = 2


def check_not_lost(view: View) -> None:
    if view.state.lost:
        raise Refusal(
            "The House has taken this party. Another can follow them in, after generation.",
            "generation",
        )


def enter(turn: Turn) -> Visit:
    house = turn.state
    if not house.mystery.suspects:
        mystery.pose(turn)
    names = [people.unused(turn, name) for name in house.mystery.suspects]
    met = [people.make(turn, n, "companion", lore.named(turn, "travellers", n)) for n in names]
    if house.generation > 1:
        turn.tell(f"{listed(names)} wait in the hall, not a day older. None of them knows you.")
    else:
        turn.tell("Others have come in out of the same rain.")
        turn.tell(*(Story([Styled(each.name), sentences(".", each.about)]) for each in met))
    turn.tell(
        Aside(
            f"One of these companions serves the House, which is "
            f"{listed(map(mystery.a, house.mystery.natures_left), 'or')}. "
            "Find clues until you can solve both, before the Beast has had you all."
        )
    )
    house.visit = Visit(Room(""))
    return house.visit


def next_room(turn: Turn, visit: Visit) -> None:
    leave_room(turn, visit)
    place = lore.drawn(turn, "rooms")
    room = visit.room = Room(place.main("name"))
    visit.rooms += 1
    turn.tell(Heading(room.name), *filter(None, [place["about"]]))
    if turn.roll(6, hand="program").face <= FOE_IN_SIX:
        danger = lore.drawn(turn, "foes")
        foe = _send(turn, danger.name, "foe", danger)
        foe.health = foe.health if danger["health"] else MINION_HEALTH
        room.foe, room.form = foe.name, danger["form"].casefold()
        turn.tell(Story([Styled(f"{subject(foe)} is here", "bad"), sentences(".", foe.about)]))
    else:
        danger = lore.drawn(turn, "perils")
        turn.tell(danger.main("peril"))
    room.attempt, room.kind = danger["attempt"], danger["kind"]
    turn.tell(Aside(f"Face it with a test{f' of {room.kind}' * bool(room.kind)}."))
    turn.data |= {"room": room.name, "foe": room.foe or None}


def leave_room(turn: Turn, visit: Visit) -> None:
    turn.state.last = None
    visit.room = Room(visit.room.name, faced=True)
    for each in [each for each in turn.state.people.values() if each.haunt]:
        people.remove(turn, each)


def _send(turn: Turn, name: str, role: Role, model: Entry) -> Character:
    bare = name[len("the ") :] if name.casefold().startswith("the ") else name
    foe = people.make(turn, people.unused(turn, bare), role, model)
    foe.haunt = True
    return foe


def charge(turn: Turn, visit: Visit, test: Test) -> None:
    """Settles a traveller's test with the House, first giving back what it had cost before."""
    room, verdict = visit.room, test.verdict
    traveller = turn.state.people[test.name]
    good = verdict.success and verdict.degree >= GOOD_DEGREE
    ticks, wounds = int(not verdict.success), 0
    if test.faces_danger:
        room.faced, room.roused = True, bool(room.foe) and not verdict.success
        if good and not room.searched:
            _search(turn, room)
        elif room.searched and not good:
            ticks += 1  # A clue cannot be unread, so it is paid for.
        elif verdict.success and not (good or test.throw.unread):
            turn.tell("You come through it, and learn nothing.")
        if not (verdict.success or room.foe):
            wounds = max(0, dice.MISHAP + 1 - verdict.degree)
    if wounds != test.wounds:
        traveller.wounds = max(0, traveller.wounds + wounds - test.wounds)
        _tell_wounds(turn, traveller, wounds, revised=bool(test.wounds))
    visit.clock = max(0, visit.clock + ticks - test.ticks)
    test.ticks, test.wounds = ticks, wounds


def _tell_wounds(turn: Turn, traveller: Character, wounds: int, *, revised: bool) -> None:
    cost = Styled(counted(wounds, "wound"), "bad") if wounds else "no wound"
    tally = " after all" * revised + sentences(
        f" ({traveller.wounds} of {traveller.health}).", downfall(traveller) * traveller.out
    )
    turn.tell(Story([f"It costs {traveller} ", cost, tally]))


def _search(turn: Turn, room: Room) -> None:
    room.searched = True
    mystery.find_clue(turn)


def hours(view: View) -> int:
    """A crowd is sooner noticed, which offsets its having more wounds to spare."""
    patience, extra = view.setting(PATIENCE), len(view.state.cast("traveller")[1:])
    return max(patience - extra * (patience // 3), patience - patience // 2)


def hour(view: View, visit: Visit) -> str:
    return f"{min(visit.clock, hours(view))} of {hours(view)}"


def tell_hour(turn: Turn, visit: Visit) -> None:
    turn.tell(Aside(f"The Beast's clock stands at {hour(turn, visit)}."))


def is_stirring(view: View, visit: Visit) -> bool:
    return visit.room.roused or visit.clock >= hours(view)


def stir(turn: Turn, visit: Visit) -> None:
    """Brings on whatever is due: the Beast, or the foe that a failure has roused."""
    house, room = turn.state, visit.room
    if house.fight or not house.able("traveller"):
        return
    if visit.clock >= hours(turn):
        _beast_comes(turn, visit)
    elif room.roused:
        room.roused, foe = False, house.people.get(room.foe)
        if foe and not foe.beaten:
            turn.tell(f"{subject(foe)} will not let you by.")
            _set_upon(turn, foe, room.form)


def _set_upon(turn: Turn, foe: Character, form: str) -> None:
    house = turn.state
    house.last = None
    if any(fights.side_of(each) == fights.side_of(foe) for each in house.cast("traveller")):
        foe.side = "The House"  # No side= can be this, since those are kept in lower case.
    fights.begin(
        turn, [*house.able("traveller"), foe], form if form in fights.FORMS else "physical"
    )


def _beast_comes(turn: Turn, visit: Visit) -> None:
    house = turn.state
    leave_room(turn, visit)
    visit.clock = 0
    coming = lore.rolled(turn, "comings")
    turn.tell(Heading("The Beast comes"), coming.main("coming"))
    companions = house.cast("companion")
    if not companions:
        turn.tell("There is nobody left for it to take but you.")
        take_the_party(turn)
        return
    taken = turn.pick(companions)
    people.remove(turn, taken)
    turn.tell(Story([Styled(f"{taken} is gone. ", "bad"), lore.line(turn, "vanishings")]))
    if len(companions) == 1:
        turn.tell(Aside("That was the last companion. Next time, it comes for you."))
    known = house.cast("beast")
    model = lore.named(turn, "beast", people.BEAST)
    beast = known[0] if known else _send(turn, people.BEAST, "beast", model)
    visit.room.foe = beast.name
    _set_upon(turn, beast, coming["form"].casefold())


def take_the_party(turn: Turn) -> None:
    for traveller in turn.state.cast("traveller"):
        traveller.wounds = max(traveller.wounds, traveller.health)


def take_stock(turn: Turn) -> None:
    """After anything that wounds: a beaten foe leaves a clue, and a beaten party is lost."""
    house, visit = turn.state, turn.state.haunting
    if visit is None or house.fight:
        return
    foe = house.people.get(visit.room.foe)
    if foe and foe.beaten and not (visit.room.searched or house.lost):
        visit.room.faced = True
        _search(turn, visit.room)
    if house.lost and not turn.refereed and throws.amends(house):
        return  # The cards may yet save them.
    if house.lost and not visit.mourned:
        turn.tell(Heading("The House keeps you"), lore.line(turn, "dooms"))
        turn.tell(Aside("The ledger is still on the hall table, for the next generation."))
    visit.mourned = house.lost
    if house.lost:
        turn.data["outcome"] = "lost"
