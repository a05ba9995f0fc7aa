"""Describes characters, as a view has them. Nothing here rolls or changes anything."""

from collections.abc import Iterator
from typing import Any

from oddie import Block, Fields, Story, fold
from oddie_labyrinthiathan import mystery, soundness
from oddie_labyrinthiathan.state import Character, House, View


def is_stunned(house: House, character: Character) -> bool:
    return house.fight is not None and character.name in house.fight.stunned


def condition(house: House, character: Character) -> str:
    if character.out:
        return f"{character.wounds}, out"
    if character.beaten:
        return f"{character.wounds}, withdrawn"
    return f"{character.wounds} of {character.health}{', stunned' * is_stunned(house, character)}"


def traits(character: Character) -> list[str]:
    return [
        f"Edge: {character.edge.text}",
        f"Flaw: {character.flaw.text}",
        f"Self: {character.value} of {character.element}",
    ]


def sheet(house: House, character: Character) -> Fields:
    facts: list[str] = [character.role] if character.role in ("companion", "foe") else []
    facts += [f"wounds {condition(house, character)}", *traits(character)]
    facts += [f"side: {character.side}"] * bool(character.side)
    facts += [f"aided by {character.aided_by}"] * bool(character.aided_by)
    facts += [f"fatigue {character.fatigue}"] * (character.fatigue is not None)
    return Fields({character.name: " · ".join(facts)})


def every_sheet(view: View) -> list[Block]:
    return [sheet(view.state, each) for each in view.state.people.values()]


def data(view: View, character: Character) -> dict[str, Any]:
    known = {
        "name": character.name,
        "edge": character.edge.text,
        "flaw": character.flaw.text,
        "self": f"{character.value} {character.element.lower()}",
        "health": character.health,
        "wounds": character.wounds,
        "out": character.out,
        "stunned": is_stunned(view.state, character),
    }
    return known | {"fatigue": character.fatigue} if view.viewer.secrets else known


def secrets(view: View) -> Iterator[Block]:
    soundness.check(view)
    house = view.state
    truth = mystery.truth_of(house.mystery)
    if house.mystery.suspects or fold(truth.servant) not in map(fold, view.cast):
        yield Story(mystery.stated(truth))
    else:
        yield Story(f"The House is {mystery.a(truth.nature)}. Its servant has yet to arrive.")
    if house.people:
        yield Fields({"Fatigue": ", ".join(f"{e.name} {e.fatigue}" for e in house.people.values())})
