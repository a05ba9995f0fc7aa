"""The Beast's word on wounds and fatigue."""

from oddie import REFEREE, Aside, Refusal, Who, arg, command, counted
from oddie_labyrinthiathan import fights, haunting, people, sheets
from oddie_labyrinthiathan.commands.characters import everyone
from oddie_labyrinthiathan.fatigue import LEAST, MOST
from oddie_labyrinthiathan.state import Character, Turn
from oddie_labyrinthiathan.wording import downfall, sentences, subject


@command(
    "See or set someone's fatigue, in private.",
    arg.Character(options=everyone),
    arg.Number("level", LEAST, MOST, optional=True),
    examples=["fatigue Ada", "fatigue Ada 7"],
    who=Who.SEAT,
)
def fatigue(turn: Turn, character: str, level: int | None) -> None:
    one = turn.state.people[character]
    if level is not None:
        one.fatigue = level
        turn.state.moves += 1
    turn.tell(Aside(f"{subject(one)}'s fatigue is {one.fatigue}."), to=REFEREE)
    turn.data |= {"name": character, "fatigue": one.fatigue}


@command(
    "Deal wounds: one, unless you say how many.",
    arg.Character(options=everyone),
    arg.Number("wounds", high=people.MOST_HEALTH, default=1),
    examples=["wound Ada", "wound Ada 2"],
    who=Who.REFEREE,
)
def wound(turn: Turn, character: str, wounds: int) -> None:
    one = turn.state.people[character]
    _set_wounds(turn, one, one.wounds + wounds, f"takes {counted(wounds, 'wound')}")


@command(
    "Heal wounds: all of them, unless you say how many.",
    arg.Character(options=everyone),
    arg.Number("wounds", high=people.MOST_HEALTH, optional=True),
    examples=["heal Ada", "heal Ada 1"],
    who=Who.REFEREE,
)
def heal(turn: Turn, character: str, wounds: int | None) -> None:
    one = turn.state.people[character]
    healed = min(one.wounds, wounds or one.wounds)
    how = f"is healed of {counted(healed, 'wound')}" if healed else "has no wound to heal"
    _set_wounds(turn, one, one.wounds - healed, how)


def _set_wounds(turn: Turn, one: Character, wounds: int, how: str) -> None:
    was_beaten, one.wounds = one.beaten, wounds
    turned = one.beaten != was_beaten
    fate = downfall(one) if one.beaten else f"{subject(one)} gets up."
    turn.tell(sentences(f"{subject(one)} {how} (now {wounds} of {one.health}).", fate * turned))
    if turned:
        fights.carry_on(turn)
    haunting.take_stock(turn)
    turn.data |= sheets.data(turn, one)


@command(
    "Give someone up for lost, or send a foe away for good.",
    arg.Character(options=everyone),
    aliases=["dismiss"],
    examples=["abandon Bo"],
    who=Who.REFEREE,
)
def abandon(turn: Turn, character: str) -> None:
    house, one = turn.state, turn.state.people[character]
    if house.lost:
        raise Refusal("The whole party is lost. Retire it with generation.", "generation")
    people.remove(turn, one)
    if one.human:
        house.history.append(f"{one} was given up for lost.")
    turn.tell(house.history[-1] if one.human else f"{subject(one)} is gone.")
    haunting.take_stock(turn)


COMMANDS = [fatigue, wound, heal, abandon]
