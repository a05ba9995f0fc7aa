"""Fatigue, which no player may know. So the dice rolled here never depend on it."""

from collections.abc import Iterable

from oddie import REFEREE, Aside, Rule, Story, Styled, Who, arg, command
from oddie_labyrinthiathan import stand_ins
from oddie_labyrinthiathan.lessons import Lesson, teach
from oddie_labyrinthiathan.state import Character, Turn, everyone
from oddie_labyrinthiathan.wording import subject

LEAST, MOST = 1, 10
GROWS_IN_SIX = 2

RISK_RULE = Rule(
    "Fatigue",
    "rule",
    "Endurance below your fatigue brings something bad. You never know your fatigue.",
)


def risk(turn: Turn, character: Character, endurance: int) -> None:
    table = "misfortunes" if character.human else "falterings"
    if turn.refereed:
        misfortune = turn.roll_on(table, hand="program").text
        strikes = f"Fatigue strikes {character}: endurance {endurance} is below {_of(character)}."
        if endurance < _of(character):
            turn.tell(Aside(f"{strikes} Something bad happens. Perhaps: {misfortune}"), to=REFEREE)
        return
    if endurance >= _of(character) or character.beaten:
        return
    # With no Beast the table hears of it, so a line can be drawn, and none is wasted.
    if not character.human:
        turn.tell(f"{subject(character)} is tiring. {stand_ins.line(turn, table)}")
        return
    weary = Styled(f"Misfortune finds the weary, and {character} is very tired.", "bad")
    # The misfortunes speak to a player, and would mislead about a companion.
    misfortune = f" {stand_ins.line(turn, table)}" if character.role == "traveller" else ""
    turn.tell(Story([weary, misfortune]))
    teach(turn, Lesson.FATIGUE)
    if character.role == "traveller" and (visit := turn.state.open_visit):
        visit.weary = True
        visit.clock += 1
        turn.tell(Aside("That costs an hour on the Beast's clock."))


GROWTH_RULE = Rule(
    "Fatigue",
    "stand-in",
    f"It starts at a secret d4, and after each test or round rises by one, {GROWS_IN_SIX} times "
    f"in 6, to {MOST} at most. A rest takes off a secret d4, to {LEAST} at least. The Beast is "
    "told in private when it strikes; with no Beast, a misfortune follows.",
)


def secret_d4(turn: Turn) -> int:
    return turn.roll(4, hand="program").face


def grow(turn: Turn, characters: Iterable[Character]) -> None:
    turn.state.fatigue_changes += 1
    for character in characters:
        if stand_ins.chance(turn, GROWS_IN_SIX):
            character.fatigue = min(MOST, _of(character) + 1)


def ease(turn: Turn, characters: Iterable[Character]) -> None:
    turn.state.fatigue_changes += 1
    for character in characters:
        character.fatigue = max(LEAST, _of(character) - secret_d4(turn))


def _of(character: Character) -> int:
    assert character.fatigue is not None, "only a view lacks it"
    return character.fatigue


@command(
    "See or set someone's fatigue, in private.",
    arg.Character(options=everyone),
    arg.Number("level", LEAST, MOST, optional=True, secret=True),
    examples=["fatigue Ada", "fatigue Ada 7"],
    who=Who.SEAT,
)
def fatigue(turn: Turn, character: str, level: int | None) -> None:
    one = turn.state.people[character]
    if level is not None:
        one.fatigue = level
        turn.state.fatigue_changes += 1
    turn.tell(Aside(f"{subject(one)}'s fatigue is {one.fatigue}."), to=REFEREE)
    turn.data |= {"name": character, "fatigue": one.fatigue}
