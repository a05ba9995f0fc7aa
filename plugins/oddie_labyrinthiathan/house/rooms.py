"""Rooms: what is in each, and how it is told."""

from collections.abc import Callable

from msgspec import Struct

from oddie import Aside, Heading, Saved, Story, Styled, clipped
from oddie_labyrinthiathan import stand_ins
from oddie_labyrinthiathan.house import ways
from oddie_labyrinthiathan.house.state import EVIDENCE, Promise, Room, Visit
from oddie_labyrinthiathan.lessons import Lesson, teach
from oddie_labyrinthiathan.stand_ins import Entry
from oddie_labyrinthiathan.state import Character, Role, Turn
from oddie_labyrinthiathan.travellers import arrivals, characters, trust
from oddie_labyrinthiathan.wording import sentences, subject

MINION_HEALTH = 2
_WANDERER_IN_SIX = 1
_REMEMBERED = 36


class Nights(Struct):
    met: list[str] = []
    """The rooms, perils and foes that a player has met most lately, in any game."""


NIGHTS = Saved("labyrinthiathan-nights", Nights)


def furnish(turn: Turn, visit: Visit, promise: Promise, name: str = "") -> None:
    """Fills the room that the party has just entered, as its door promised, or makes it `name`."""
    drawn = _room(turn, visit, promise.kind, name)
    room = visit.room = Room(drawn.main("name"), about=drawn["about"], captive=promise.captive)
    room.companion = trust.at_hand(turn, visit)
    visit.rooms += 1
    visit.rooms_without_evidence = (
        0 if promise.prize in EVIDENCE else visit.rooms_without_evidence + 1
    )
    visit.plan.room.name, visit.plan.room.contents = room.name, drawn["contents"]
    if promise.foe:
        danger = _unmet(turn, visit, "foes", lambda each: True)
        foe = send_foe(turn, danger.name, "foe", danger)
        foe.health = foe.health if danger["health"] else MINION_HEALTH
        room.foe, room.form = foe.name, danger["form"].casefold()
        visit.note("foe", subject(foe))
    elif name or not drawn["peril"] or stand_ins.chance(turn, _WANDERER_IN_SIX):
        danger = _unmet(turn, visit, "perils", lambda each: each["kind"] == promise.kind)
        room.peril = danger.main("peril")
    else:
        danger, room.peril = drawn, drawn["peril"]
    room.ways = ways.for_danger(turn, room, danger, promise.prize)
    room.attempt, room.danger = room.ways[0].attempt, room.ways[0].kind
    turn.data |= {"room": room.name, "foe": room.foe or None}


def _room(turn: Turn, visit: Visit, kind: str, name: str) -> Entry:
    if name:
        return _unmet(turn, visit, "rooms", lambda each: each.main("name") == name)
    kinds = ways.first_kinds(turn)
    return _unmet(turn, visit, "rooms", lambda each: kind in ("", kinds.get(each.name)))


def _unmet(turn: Turn, visit: Visit, table: str, fits: Callable[[Entry], bool]) -> Entry:
    """A row that fits if any does, and if possible one that this player has not met lately."""
    nights = turn.player_record(NIGHTS)
    if not any(map(fits, stand_ins.entries(turn, table))):
        return _unmet(turn, visit, table, lambda each: True)
    entry = stand_ins.fresh(turn, table, fits, lambda each: _key(each) not in nights.met)
    visit.met = [*visit.met, _key(entry)][-_REMEMBERED:]
    earlier = [each for each in nights.met if each not in visit.met]
    nights.met = [*earlier, *visit.met][-_REMEMBERED:]
    return entry


def _key(entry: Entry) -> str:
    return clipped(entry.name, 40)


def describe(turn: Turn, room: Room) -> None:
    turn.tell(Heading(room.name), *filter(None, [room.about, room.dead]))
    if room.faced:
        return
    turn.tell(*filter(None, [room.peril]))
    if foe := turn.state.people.get(room.foe):
        turn.tell(Story([Styled(f"{subject(foe)} is here", "bad"), sentences(".", foe.about)]))
    if room.captive:
        turn.tell(Story([Styled(room.captive, "good"), " is on the far side, half in the wall."]))
    turn.tell(*(Aside(line, prompt=True) for line in ways.stakes(turn, room)))


def introduce(turn: Turn, room: Room) -> None:
    describe(turn, room)
    teach(turn, Lesson.WAYS)


def leave(turn: Turn, visit: Visit) -> None:
    """Gives up whatever the room held. The party stays in it until it takes a door."""
    turn.state.last = None
    visit.room = Room(visit.room.name, about=visit.room.about, faced=True)
    for each in [each for each in turn.state.people.values() if each.of_the_room]:
        characters.remove(turn, each)


def send_foe(turn: Turn, name: str, role: Role, model: Entry) -> Character:
    bare = name[len("the ") :] if name.casefold().startswith("the ") else name
    foe = characters.make(turn, arrivals.unused_name(turn, bare), role, model)
    foe.of_the_room = True
    return foe
