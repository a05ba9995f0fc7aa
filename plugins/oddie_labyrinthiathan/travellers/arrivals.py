"""Arrivals: who comes in at once, and the foes whom the Beast has prepared for later."""

from itertools import count

from oddie import REFEREE, Aside, Refusal, Story, Styled, limits, matches, quote, resolve
from oddie_labyrinthiathan.state import Character, Turn, View
from oddie_labyrinthiathan.travellers import sheets
from oddie_labyrinthiathan.wording import sentences


def unused_name(view: View, name: str) -> str:
    """The name, numbered if someone has it already."""
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if not matches(each, view.cast, exactly=True))


def announce(turn: Turn, character: Character) -> None:
    comes = " comes in out of the rain." if character.human else " steps out of the dark."
    turn.tell(Story([Styled(character.name), sentences(comes, character.about)]), _card(character))


def _card(character: Character) -> Aside:
    return Aside(" · ".join([*sheets.traits(character), f"Health: {character.health}"]))


def set_aside(turn: Turn, foe: Character) -> None:
    """Takes a new foe out of the cast, which the table can see, until it is brought on."""
    house = turn.state
    turn.keep_private()
    turn.leave(foe.name)
    house.prepared[foe.name] = house.people.pop(foe.name)
    if len(house.prepared) > limits.FOES:
        raise Refusal(f"You can prepare {limits.FOES} foes at most. Reveal some first.")
    turn.tell(Aside(f"Ready, and unknown to the table: {foe.name}."), _card(foe), to=REFEREE)
    turn.offer(f"foe reveal {quote(foe.name)}", to=REFEREE)


def bring_on(turn: Turn, typed: str) -> Character:
    house = turn.state
    try:
        name = resolve(typed, house.prepared, "prepared foe")
    except Refusal:  # It names the others.
        turn.keep_private()
        raise
    foe = house.prepared.pop(name)
    foe.name = unused_name(turn, name)
    turn.join(foe.name, npc=True)
    house.people[foe.name] = foe
    announce(turn, foe)
    return foe
