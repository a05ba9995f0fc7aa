"""The order of a round: who declares when, and who resolves when."""

from oddie import Rule
from oddie_labyrinthiathan import dice
from oddie_labyrinthiathan.state import ELEMENTS, Character, House, Round

ORDER_RULE = Rule(
    "Combat",
    "rule",
    f"Declare from the lowest Self card up, ties going {', '.join(ELEMENTS)}. All roll at once. "
    "Resolve from the highest speed down; in a tie, the first to declare is last.",
)
ORDER_RULING = Rule(
    "Combat",
    "ruling",
    "Joining order breaks a last tie, and an early declaration is held until its turn. Whoever is "
    "put out before their turn does not act. Hits change only actions still to come. Every roll "
    "draws cards and risks fatigue.",
)


def standing(house: House) -> dict[str, Character]:
    """Those still in the fight, in declaration order. The sort keeps joining order in a tie."""
    sides = house.fight.sides if house.fight else {}
    people = [each for each in house.people.values() if each.name in sides and not each.beaten]
    people.sort(key=lambda each: (each.self_value, ELEMENTS.index(each.self_element)))
    return {each.name: each for each in people}


def undeclared(house: House) -> list[Character]:
    names = house.fight.waiting(standing(house)) if house.fight else []
    return [house.people[name] for name in names]


def by_speed(round: Round) -> list[str]:
    last_to_declare_first = reversed(round.throws)
    return sorted(last_to_declare_first, key=lambda n: -dice.read(round.throws[n].faces).speed)


def enemies(house: House, character: Character) -> list[Character]:
    sides = house.current_fight.sides
    return [each for name, each in standing(house).items() if sides[name] != sides[character.name]]
