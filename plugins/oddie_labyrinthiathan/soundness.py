"""Finds what no play could have led to, so that an edited save is refused before it is played."""

from collections.abc import Iterable, Iterator

from oddie_labyrinthiathan import dice, fights
from oddie_labyrinthiathan.state import ELEMENTS, Fight, House, Round, Test, Throw, View


def check(view: View) -> None:
    """Takes a view with the secrets in it. `load` refuses a game whose secrets raise."""
    if not all(_holds(view.state, view.cast)):
        raise ValueError("this game's people, fight and last roll are out of step")


def _holds(house: House, cast: Iterable[str]) -> Iterator[bool]:
    yield set(cast) == set(house.people)
    for name, each in house.people.items():
        yield name == each.name and each.element in ELEMENTS and each.fatigue is not None
        yield each.health > 0 <= each.wounds
    yield all(house.mystery.natures)
    if house.fight:
        yield from _of_a_fight(house, house.fight)
        yield len({house.fight.sides[each.name] for each in fights.standing(house)}) > 1
    if isinstance(house.last, Test):
        yield house.last.name in house.people and _is_3d10(house.last.throw)
    elif house.last:
        yield from _of_a_round(house, house.last)


def _of_a_fight(house: House, fight: Fight) -> Iterator[bool]:
    yield fight.form in fights.FORMS and fight.sides.keys() <= house.people.keys()
    for plan in (*fight.declared.values(), *fight.previous.values()):
        yield all(name in house.people for name in plan.targets)
        yield plan.deed != "attack" or len(plan.targets) == 1


def _of_a_round(house: House, round: Round) -> Iterator[bool]:
    yield from _of_a_fight(house, round.fight)
    yield round.throws.keys() <= round.fight.declared.keys()
    yield round.throws.keys() <= round.strength.keys() <= house.people.keys()
    yield all(map(_is_3d10, [*round.throws.values(), *round.free_throws.values()]))
    for beat in round.beats:
        yield beat.actor in house.people
        yield beat.target in round.free_throws if beat.free else beat.actor in round.throws


def _is_3d10(throw: Throw) -> bool:
    return len(throw.faces) == 3 and all(1 <= face <= dice.SIDES for face in throw.faces)
