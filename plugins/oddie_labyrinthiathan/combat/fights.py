"""Sides, and how a fight begins and ends."""

from collections.abc import Sequence

from oddie import Aside, Heading, Refusal, Rule, Story, Styled, Who, arg, command, listed
from oddie_labyrinthiathan.combat import declaring, order
from oddie_labyrinthiathan.state import Character, Declaration, Fight, House, Round, Turn, everyone
from oddie_labyrinthiathan.wording import subject

FORMS = ("physical", "mental", "social")
TRAVELLERS, FOES = "travellers", "foes"

SIDES_RULING = Rule(
    "Combat",
    "ruling",
    "A fight lasts while two sides stand: travellers and foes, unless side= says otherwise. Among "
    "travellers alone, each is a side. Anyone may attack anyone, a successful flee leaves the "
    "fight, and a newcomer acts from the next round.",
)


def side_of(character: Character) -> str:
    return character.side or (TRAVELLERS if character.human else FOES)


def sides_among(people: Sequence[Character]) -> dict[str, str]:
    sides = {each.name: side_of(each) for each in people}
    if len(set(sides.values())) == 1 and all(each.human for each in people):
        return {name: name for name in sides}
    return sides


def two_sides_stand(house: House) -> bool:
    return len({house.current_fight.sides[name] for name in order.standing(house)}) > 1


def add_newcomer(turn: Turn, character: Character) -> None:
    if fight := turn.state.fight:
        fight.sides[character.name] = side_of(character)
        fight.declared[character.name] = Declaration("skip", held=False)
        turn.tell(Aside(f"{subject(character)} is in the fight, and acts from the next round."))


def begin(turn: Turn, people: Sequence[Character], form: str) -> None:
    house, sides = turn.state, sides_among(people)
    if len(set(sides.values())) < 2:
        raise Refusal(
            "A fight needs two sides. Name everyone who is in it, or add someone with foe or join."
        )
    for each in people:
        if each.role == "beast":
            each.wounds = 0
    if isinstance(house.last, Round):
        house.last = None
    house.fight = Fight(form=form, sides=sides)
    standing = order.standing(house)
    turn.data["order"] = list(standing)
    cards = (f"{each} ({each.self_value} of {each.self_element})" for each in standing.values())
    turn.tell(Heading(f"A {form} fight"), Aside(f"Lowest Self declares first: {', '.join(cards)}."))
    carry_on(turn)


def carry_on(turn: Turn) -> None:
    """Ends a fight that has one side left, or takes the declarations as far as they will go."""
    house = turn.state
    if house.fight and two_sides_stand(house):
        declaring.announce(turn)
        declaring.prompt(turn)
    elif house.fight:
        left = listed(map(str, order.standing(house).values()))
        house.fight = None
        turn.tell(Story([Styled("The fight is over."), f" Left standing: {left}." if left else ""]))


@command(
    "Start a fight among those named, or everyone who is not out.",
    arg.Choice("combatant", everyone, many=True, optional=True),
    arg.Choice("form", FORMS, option=True, default=FORMS[0]),
    examples=["fight", "fight Ada Bo form=social"],
    who=Who.REFEREE,
)
def fight(turn: Turn, combatant: list[str], form: str) -> None:
    house = turn.state
    named = [house.people[name] for name in combatant]
    for each in named:
        if each.out:
            raise Refusal(f"{subject(each)} is out, and cannot fight until healed.")
    begin(turn, named or [each for each in house.people.values() if not each.out], form)
    if house.visit and house.visit.room.foe in house.current_fight.sides:
        house.visit.room.faced, house.visit.room.roused = True, False
