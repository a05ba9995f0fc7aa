"""Finds what no play could have led to, so that an edited save is refused before it is played."""

from collections.abc import Iterable, Iterator

from oddie import parts
from oddie_labyrinthiathan import dice
from oddie_labyrinthiathan.combat import fights
from oddie_labyrinthiathan.house.state import Visit
from oddie_labyrinthiathan.mystery import solver
from oddie_labyrinthiathan.mystery.state import Mystery
from oddie_labyrinthiathan.state import ELEMENTS, Fight, House, Round, Test, Throw, View
from oddie_labyrinthiathan.travellers import trust
from oddie_labyrinthiathan.travellers.characters import MOST_HEALTH


def validate(view: View) -> None:
    house = view.state
    parts.check_sizes(house)
    if any(
        each.health > MOST_HEALTH for each in (*house.people.values(), *house.prepared.values())
    ):
        raise ValueError(f"someone's health is over {MOST_HEALTH:,}")
    if not all(_house_checks(house, view.cast)):
        raise ValueError("this game's people, House, fight and last roll are out of step")


def _house_checks(house: House, cast: Iterable[str]) -> Iterator[bool]:
    """Lazy, so that each check may rely on those before it."""
    yield set(cast) == set(house.people)
    for name, each in (*house.people.items(), *house.prepared.items()):
        yield name == each.name and each.self_element in ELEMENTS and each.fatigue is not None
        yield each.health > 0 and each.wounds >= 0
    yield house.mystery.truth is not None and all(house.mystery.natures)
    yield from _mystery_checks(house.mystery)
    if house.visit:
        yield from _visit_checks(house, house.visit)
    if house.fight:
        yield from _fight_checks(house, house.fight)
        yield fights.two_sides_stand(house)
    if isinstance(house.last, Test):
        yield house.last.name in house.people and _is_3d10(house.last.throw)
    elif house.last:
        yield from _round_checks(house, house.last)


def _mystery_checks(mystery: Mystery) -> Iterator[bool]:
    if mystery.suspects:
        truth = mystery.answer
        yield truth.nature in solver.answers(mystery, mystery.clues).get(truth.servant, ())
        yield mystery.unmasked in ("", truth.servant)
    yield all([*mystery.signs, *mystery.belongings])


def _visit_checks(house: House, visit: Visit) -> Iterator[bool]:
    visit.plan.validate()
    yield bool(house.mystery.suspects) and visit.rooms > 0
    yield visit.plan.explored == len(visit.plan.rooms)
    for room in visit.plan.rooms:
        yield not room.region and len(room.ways) == len(room.doors)
    yield all(
        each.trust in trust.STANDINGS and each.confidences >= 0 for each in visit.bonds.values()
    )
    yield len(set(visit.room.quarrel)) == len(visit.room.quarrel) in (0, 2)
    yield visit.rooms_without_evidence >= 0
    if isinstance(house.last, Test) and house.last.way is not None:
        yield 0 <= house.last.way < len(visit.room.ways)


def _fight_checks(house: House, fight: Fight) -> Iterator[bool]:
    yield fight.form in fights.FORMS and fight.sides.keys() <= house.people.keys()
    for each in (*fight.declared.values(), *fight.previous.values()):
        yield each.kind != "unheard" and all(name in house.people for name in each.targets)
        yield each.kind != "attack" or len(each.targets) == 1


def _round_checks(house: House, round: Round) -> Iterator[bool]:
    yield from _fight_checks(house, round.fight)
    yield round.throws.keys() <= round.fight.declared.keys()
    yield round.throws.keys() <= round.health_left.keys() <= house.people.keys()
    yield all(map(_is_3d10, [*round.throws.values(), *round.free_throws.values()]))
    for action in round.actions:
        yield action.actor in house.people
        yield action.target in round.free_throws if action.free else action.actor in round.throws


def _is_3d10(throw: Throw) -> bool:
    return len(throw.faces) == 3 and all(1 <= face <= dice.SIDES for face in throw.faces)
