"""Rooms: what is in each, and what comes of facing it."""

from oddie import Aside, Heading, Rule, Story, Styled, counted
from oddie_labyrinthiathan import dice, stand_ins
from oddie_labyrinthiathan.mystery import clues
from oddie_labyrinthiathan.stand_ins import Entry
from oddie_labyrinthiathan.state import Character, Role, Room, Test, Turn, Visit
from oddie_labyrinthiathan.travellers import characters
from oddie_labyrinthiathan.wording import downfall, sentences, subject

FOE_IN_SIX = 2
GOOD_DEGREE = 1
MINION_HEALTH = 2

ROOMS_RULE = Rule(
    "House",
    "stand-in",
    f"Each room holds a peril or, {FOE_IN_SIX} times in 6, a foe. A test faces it, and a success "
    f"of degree {GOOD_DEGREE} or more finds a clue. A peril deals a wound for each degree of "
    "failure past the first; a foe attacks, and leaves a clue if beaten.",
)


def enter_next(turn: Turn, visit: Visit) -> None:
    leave(turn, visit)
    drawn = stand_ins.drawn(turn, "rooms")
    room = visit.room = Room(drawn.main("name"), about=drawn["about"])
    visit.rooms += 1
    if turn.roll(6, hand="program").face <= FOE_IN_SIX:
        danger = stand_ins.drawn(turn, "foes")
        foe = send_foe(turn, danger.name, "foe", danger)
        foe.health = foe.health if danger["health"] else MINION_HEALTH
        room.foe, room.form = foe.name, danger["form"].casefold()
    else:
        danger = stand_ins.drawn(turn, "perils")
        room.peril = danger.main("peril")
    room.attempt, room.danger = danger["attempt"], danger["kind"]
    describe(turn, room)
    turn.data |= {"room": room.name, "foe": room.foe or None}


def describe(turn: Turn, room: Room) -> None:
    turn.tell(Heading(room.name), *filter(None, [room.about, room.peril]))
    if room.faced:
        return
    if foe := turn.state.people.get(room.foe):
        turn.tell(Story([Styled(f"{subject(foe)} is here", "bad"), sentences(".", foe.about)]))
    hint = f"Face it with a test of {room.danger}." if room.danger else "Face it with a test."
    turn.tell(Aside(hint))


def leave(turn: Turn, visit: Visit) -> None:
    turn.state.last = None
    visit.room = Room(visit.room.name, faced=True)
    for each in [each for each in turn.state.people.values() if each.of_the_room]:
        characters.remove(turn, each)


def send_foe(turn: Turn, name: str, role: Role, model: Entry) -> Character:
    bare = name[len("the ") :] if name.casefold().startswith("the ") else name
    foe = characters.make(turn, characters.unused_name(turn, bare), role, model)
    foe.of_the_room = True
    return foe


def face(turn: Turn, visit: Visit, test: Test) -> None:
    """Applies a traveller's test, first giving back what it had cost before an amendment."""
    room, verdict = visit.room, test.verdict
    good = verdict.success and verdict.degree >= GOOD_DEGREE
    hours, wounds = 0 if verdict.success else 1, 0
    if test.faces_danger:
        room.faced, room.roused = True, bool(room.foe) and not verdict.success
        if good and not room.searched:
            clues.find(turn, room)
        elif room.searched and not good:
            hours += 1  # A clue cannot be unread, so it is paid for.
        elif verdict.success and not (good or test.throw.unread):
            turn.tell("You come through it, and learn nothing.")
        if not (verdict.success or room.foe):
            wounds = max(0, dice.MISHAP + 1 - verdict.degree)
    if wounds != test.wounds:
        _wound(turn, turn.state.people[test.name], wounds, instead_of=test.wounds)
    visit.clock = max(0, visit.clock + hours - test.hours)
    test.hours, test.wounds = hours, wounds


def _wound(turn: Turn, traveller: Character, wounds: int, instead_of: int) -> None:
    traveller.wounds = max(0, traveller.wounds + wounds - instead_of)
    cost = Styled(counted(wounds, "wound"), "bad") if wounds else "no wound"
    tally = f"({traveller.wounds} of {traveller.health})."
    rest = f" after all {tally}" if instead_of else f" {tally}"
    fate = downfall(traveller) if traveller.out else ""
    turn.tell(Story([f"It costs {traveller} ", cost, sentences(rest, fate)]))
