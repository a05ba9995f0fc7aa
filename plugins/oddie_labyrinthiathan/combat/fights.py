"""Sides, and how a fight begins and ends."""

from collections.abc import Sequence

from oddie import Aside, Refusal, Rule, Story, Styled, Who, arg, command
from oddie_labyrinthiathan.combat import declaring, narration, order, phrases
from oddie_labyrinthiathan.lessons import Lesson, teach
from oddie_labyrinthiathan.state import Character, Declaration, Fight, House, Round, Turn, everyone
from oddie_labyrinthiathan.travellers import arrivals
from oddie_labyrinthiathan.wording import subject, wounds_of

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
    fight, standing = house.current_fight, order.standing(house)
    if fight.needs_traveller and all(each.role != "traveller" for each in standing.values()):
        return False
    return len({fight.sides[name] for name in standing}) > 1


def add_newcomer(turn: Turn, character: Character) -> None:
    if fight := turn.state.fight:
        fight.sides[character.name] = side_of(character)
        fight.declared[character.name] = Declaration("skip", held=False)
        turn.tell(Aside(f"{subject(character)} is in the fight, and acts from the next round."))


def begin(turn: Turn, people: Sequence[Character], form: str) -> None:
    house, sides = turn.state, sides_among(people)
    if len(set(sides.values())) < 2:
        raise Refusal(
            "A fight needs two sides. Name everyone who is in it, or add someone with `foe` or "
            "`join`."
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
    turn.tell(narration.title(house.fight), Aside(f"In order of Self: {', '.join(cards)}."))
    teach(turn, Lesson.SELF)
    turn.tell(Aside(wounds_of(standing.values())))
    carry_on(turn)


def carry_on(turn: Turn, *, quietly: bool = False) -> None:
    """Ends a fight that has one side left, or takes the declarations as far as they will go.

    `quietly` leaves the telling to a `recap`.
    """
    house, fight = turn.state, turn.state.fight
    if fight and two_sides_stand(house):
        heard = declaring.announce(turn)
        if not quietly:
            declaring.tell(turn, heard)
    elif fight:
        house.fight = None
        if not quietly:
            _tell_end(turn, fight)


def recap(turn: Turn, known: Fight | None) -> None:
    """Tells how a fight stands, to a table that last knew it as `known`."""
    house = turn.state
    if fight := house.fight:
        if known is None:
            turn.tell(narration.title(fight))
        declaring.tell(turn, {name: each for name, each in fight.declared.items() if not each.held})
    elif known:
        _tell_end(turn, known)


def _tell_end(turn: Turn, fight: Fight) -> None:
    closing = phrases.varied(turn.state, fight.form, "over", fight.round)
    turn.tell(Story([Styled("The fight is over."), f" {closing}"]))


@command(
    "Start a fight among those named, or everyone who is not out.",
    arg.Choice("combatant", everyone, many=True, optional=True),
    arg.Choice("form", FORMS, option=True, default=FORMS[0]),
    examples=["fight", "fight Ada Bo form=social"],
    who=Who.REFEREE,
)
def fight(turn: Turn, combatant: list[str], form: str) -> None:
    house = turn.state
    if not combatant:
        for name in list(house.prepared):
            arrivals.bring_on(turn, name)
    named = [house.people[name] for name in combatant]
    for each in named:
        if each.out:
            raise Refusal(f"{subject(each)} is out, and cannot fight until healed.")
    begin(turn, named or [each for each in house.people.values() if not each.out], form)
    if house.visit and house.visit.room.foe in house.current_fight.sides:
        house.visit.room.faced, house.visit.room.roused = True, False
