"""What to suggest next, the most sensible first."""

from collections.abc import Iterator
from itertools import islice

from oddie import quote
from oddie_labyrinthiathan import cards
from oddie_labyrinthiathan.combat import fights, order
from oddie_labyrinthiathan.house import clock
from oddie_labyrinthiathan.state import Character, House, Room, View, Visit
from oddie_labyrinthiathan.travellers import characters

_CHOICES = 3
_WORTH_A_GUESS = 4
_IN_DANGER = 2
"""The health left at which a traveller should rest, or run."""


def steps(view: View) -> Iterator[str]:
    house = view.state
    yield from cards.amendments(house)
    if house.fight:
        yield from _fighting(view)
    elif house.lost or house.mystery.solved:
        if house.lost:
            yield "generation"
        if view.powers:
            yield "new labyrinthiathan"
        yield from ("clues", "log")
    else:
        yield from _exploring(view)


def _as(view: View, character: Character, line: str) -> str:
    first = view.characters[:1] == [character.name]
    return line if first else f"as {quote(character.name)} {line}"


def _fighting(view: View) -> Iterator[str]:
    house, beast = view.state, view.refereed and view.powers
    waiting = order.undeclared(house)
    mine = [e for e in waiting if e.name in view.characters or (beast and not e.human)]
    if mine:
        yield from (_as(view, mine[0], line) for line in _declarations(house, mine[0]))
    if not waiting:
        yield "resolve"
    elif waiting[0] not in mine:
        yield f"skip {quote(waiting[0].name)}"
    if waiting and not (mine or beast):
        yield "waiting"
    yield "truce" if beast else "sheet"


def _declarations(house: House, character: Character) -> Iterator[str]:
    enemies = sorted(order.enemies(house, character), key=lambda each: each.health_left)
    if character.human and (_in_danger(character) or any(e.role == "beast" for e in enemies)):
        yield "flee"
    yield from (f"attack {quote(each.name)}" for each in enemies[:_CHOICES])
    yield from ("defend", "flee", f"attack {quote(enemies[0].name)} edge")


def _in_danger(character: Character) -> bool:
    return character.wounds > 0 and character.health_left <= _IN_DANGER


def _exploring(view: View) -> Iterator[str]:
    house, beast = view.state, view.refereed and view.powers
    yield from characters.PARTY.join_steps(view)
    if not house.able("traveller"):
        yield "rest" if house.with_role("traveller") else "rules"
    elif house.visit:
        yield from _in_the_house(view, house.visit)
    else:
        sides = fights.sides_among(house.able("traveller", "foe", "beast")).values()
        if house.able("foe", "beast") and len(set(sides)) > 1:
            yield "fight"
        yield from ("test", "explore") if view.refereed else ("explore", "test")
        if any(each.wounds for each in house.with_role("traveller")):
            yield "rest"
        yield "sheet"
    if beast:
        yield "peek"


def _in_the_house(view: View, visit: Visit) -> Iterator[str]:
    house = view.state
    answers = list(islice(house.mystery.answers_left, _WORTH_A_GUESS + 1))
    guesses = [f"solve {quote(each.nature)} {quote(each.servant)}" for each in answers]
    beast_is_near = visit.clock + clock.REST_HOURS >= clock.of(view, visit).segments
    if len(answers) == 1 or (beast_is_near and not house.with_role("companion")):
        yield from guesses[:1]
    if clock.attack_is_due(view, visit):
        yield "explore"
        return
    if not visit.room.faced:
        yield from _facing(view, visit.room)
    elif visit.weary or any(map(_in_danger, house.with_role("traveller"))):
        yield "rest"
    yield from ("explore", "rest", "clues")
    if len(answers) <= _WORTH_A_GUESS:
        yield from guesses


def _facing(view: View, room: Room) -> Iterator[str]:
    def test_for(each: Character) -> str:
        if room.danger and each.edge.danger == room.danger:
            return "test edge"
        return "test flaw" if room.danger and each.flaw.danger == room.danger else "test"

    best_first = ["test edge", "test", "test flaw"]
    own = [view.state.people[name] for name in view.characters]
    for each in sorted(own, key=lambda each: (best_first.index(test_for(each)), each.wounds))[:1]:
        if not each.aided_by and any(not c.has_aided for c in view.state.able("companion")):
            yield _as(view, each, "aid")
        yield _as(view, each, f"{test_for(each)} {room.attempt}".strip())
        if not each.edge.danger:  # Only its player knows when an Edge of their own applies.
            yield _as(view, each, f"test edge {room.attempt}".strip())
