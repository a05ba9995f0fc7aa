"""Who is in a fight, whose turn it is to declare, and when it ends."""

from collections.abc import Sequence

from oddie import REFEREE, Aside, Heading, Refusal, Story, Styled, listed
from oddie_labyrinthiathan import narration
from oddie_labyrinthiathan.state import (
    ELEMENTS,
    Character,
    Declaration,
    Fight,
    House,
    Round,
    Turn,
    View,
)
from oddie_labyrinthiathan.wording import subject

FORMS = ("physical", "mental", "social")
TRAVELLERS, FOES = "travellers", "foes"
_WOUNDED_DEFEND_IN_SIX = 2


def present(house: House) -> Fight:
    assert house.fight, "the phase table allows this only in a fight"
    return house.fight


def standing(house: House) -> list[Character]:
    """Those still in the fight, in declaration order. The sort keeps joining order in a tie."""
    sides = house.fight.sides if house.fight else {}
    people = (each for each in house.people.values() if each.name in sides and not each.beaten)
    return sorted(people, key=lambda each: (each.value, ELEMENTS.index(each.element)))


def declarers(house: House) -> list[Character]:
    return [each for each in standing(house) if each.name not in present(house).stunned]


def undeclared(house: House) -> list[Character]:
    return [each for each in declarers(house) if each.name not in present(house).declared]


def enemies(house: House, character: Character) -> list[Character]:
    sides = present(house).sides
    return [each for each in standing(house) if sides[each.name] != sides[character.name]]


def declares_itself(view: View, character: Character) -> bool:
    return character.role == "companion" or not (character.human or view.refereed)


def side_of(character: Character) -> str:
    return character.side or (TRAVELLERS if character.human else FOES)


def sides_among(people: Sequence[Character]) -> dict[str, str]:
    sides = {each.name: side_of(each) for each in people}
    if len(set(sides.values())) == 1 and all(each.human for each in people):
        return {name: name for name in sides}
    return sides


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
    house.fight = Fight(form, sides)
    order = standing(house)
    turn.data["order"] = [each.name for each in order]
    cards = (f"{each} ({each.value} of {each.element})" for each in order)
    turn.tell(Heading(f"A {form} fight"), Aside(f"Lowest Self declares first: {', '.join(cards)}."))
    carry_on(turn)


def reinforce(turn: Turn, character: Character) -> None:
    """A newcomer to a fight acts from the next round."""
    if fight := turn.state.fight:
        fight.sides[character.name] = side_of(character)
        fight.declared[character.name] = Declaration("skip", held=False)
        turn.tell(Aside(f"{subject(character)} is in the fight, and acts from the next round."))


def declare(turn: Turn, character: Character, plan: Declaration) -> None:
    fight, who = present(turn.state), subject(character)
    if character not in standing(turn.state):
        raise Refusal(f"{who} is not in this fight, and must wait for it to end.")
    if character.name in fight.stunned:
        raise Refusal(f"{who} is stunned, and neither declares nor rolls this round.")
    earlier = fight.declared.get(character.name)
    if earlier and not (earlier.held or earlier.automatic):
        raise Refusal(
            f"{who} has declared for this round, and the table has heard it. "
            "To speak for someone else: as NAME COMMAND."
        )
    if character.name in plan.targets:
        raise Refusal(f"{who} cannot be their own opponent. Name someone else.")
    fight.declared[character.name] = plan
    _announce(turn)
    held = Aside(f"{who} has decided. It is held until their turn to declare.")
    if plan.held:
        turn.log_as("declare")
    if plan.held and turn.refereed and not character.human:
        turn.tell(held, to=REFEREE)
        return
    turn.tell(*[held] * plan.held)
    _prompt(turn)


def carry_on(turn: Turn) -> None:
    """Ends a fight that has one side left, or takes the declarations as far as they will go."""
    house = turn.state
    if house.fight is None:
        return
    left = standing(house)
    if len({house.fight.sides[each.name] for each in left}) < 2:
        house.fight = None
        holders = f" Left standing: {listed(map(str, left))}." * bool(left)
        turn.tell(Story([Styled("The fight is over."), holders]))
    else:
        _announce(turn)
        _prompt(turn)


def _announce(turn: Turn) -> None:
    house, fight = turn.state, present(turn.state)
    for each in declarers(house):
        if each.name not in fight.declared and declares_itself(turn, each):
            fight.declared[each.name] = _instinct(turn, each)
        plan = fight.declared.get(each.name)
        if plan is None:
            return
        if plan.held:
            plan.held = False
            turn.tell(Aside(narration.declaration(house, each.name, plan)))


def _prompt(turn: Turn) -> None:
    fight, waiting = present(turn.state), undeclared(turn.state)
    if waiting:
        turn.tell(Aside(f"Round {fight.round}: {waiting[0]} to declare."))
    else:
        turn.tell(Aside([f"Round {fight.round} is ready to ", Styled("resolve", "code"), "."]))


def _instinct(turn: Turn, character: Character) -> Declaration:
    """Attack; but the wounded, who have heard a blow coming, sometimes guard against it."""
    heard = (plan for plan in present(turn.state).declared.values() if not plan.held)
    threatened = any(plan.deed == "attack" and character.name in plan.targets for plan in heard)
    wary = turn.roll(6, hand="program").face <= _WOUNDED_DEFEND_IN_SIX
    if wary and threatened and character.wounds:
        return Declaration("defend", automatic=True)
    target = turn.pick(enemies(turn.state, character))
    return Declaration("attack", [target.name], edge=character.role == "beast", automatic=True)
