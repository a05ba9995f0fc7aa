"""Describes characters, as a view has them. Nothing here rolls or changes anything."""

from typing import Any

from oddie import Block, Fields
from oddie_labyrinthiathan.state import Character, House, View


def _is_stunned(house: House, character: Character) -> bool:
    return house.fight is not None and character.name in house.fight.sitting_out


def condition(house: House, character: Character) -> str:
    if character.beaten:
        return f"{character.wounds}, {'out' if character.out else 'withdrawn'}"
    wounds = f"{character.wounds} of {character.health}"
    return f"{wounds}, stunned" if _is_stunned(house, character) else wounds


def traits(character: Character) -> list[str]:
    return [
        f"Edge: {character.edge.text}",
        f"Flaw: {character.flaw.text}",
        f"Self: {character.self_value} of {character.self_element}",
    ]


def show(view: View, character: Character) -> list[Block]:
    facts: list[str] = [character.role] if character.role in ("companion", "foe") else []
    facts += [f"wounds {condition(view.state, character)}", *traits(character)]
    if character.side:
        facts.append(f"side: {character.side}")
    if character.aided_by:
        facts.append(f"aided by {character.aided_by}")
    if character.fatigue is not None:
        facts.append(f"fatigue {character.fatigue}")
    return [Fields({character.name: " · ".join(facts)})]


def data(view: View, character: Character) -> dict[str, Any]:
    known = {
        "name": character.name,
        "edge": character.edge.text,
        "flaw": character.flaw.text,
        "self": f"{character.self_value} {character.self_element.lower()}",
        "health": character.health,
        "wounds": character.wounds,
        "out": character.out,
        "stunned": _is_stunned(view.state, character),
    }
    return known | {"fatigue": character.fatigue} if view.viewer.secrets else known
