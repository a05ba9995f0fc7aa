"""Makes travellers, companions and foes. What is not chosen is drawn."""

import re
from itertools import count

from oddie import Refusal, fold, listed
from oddie_labyrinthiathan import fatigue, lore
from oddie_labyrinthiathan.dice import SIDES
from oddie_labyrinthiathan.lore import Entry
from oddie_labyrinthiathan.state import ELEMENTS, HEALTH, Character, Role, Trait, Turn, View
from oddie_labyrinthiathan.throws import DECK

BEAST = "Beast"
MOST_HEALTH = 1_000

_CARD = re.compile(r"(?P<value>10|[1-9])(?: of |[ -]?)(?P<element>[a-z]+)")


def is_the_beast(name: str) -> bool:
    return fold(name).removeprefix("the ") == fold(BEAST)


def self_card(view: View, text: str) -> tuple[int, str] | None:
    """The value and element of `3 fire`, `3 of Fire`, `fire 3`, or a card's name."""
    for card in lore.entries(view, DECK):
        if text and card["name"].casefold() == text.casefold():
            text = f"{card['value']} {card['element']}"
    words = text.casefold().split()
    found = _CARD.fullmatch(" ".join(words)) or _CARD.fullmatch(" ".join(reversed(words)))
    if found and found["element"].capitalize() in ELEMENTS:
        return int(found["value"]), found["element"].capitalize()
    return None


def chosen_self(view: View, text: str) -> tuple[int, str]:
    if card := self_card(view, text):
        return card
    elements = listed(map(str.lower, ELEMENTS), "or")
    raise Refusal(f'A Self card is a value from 1 to 10 and {elements}, like self="3 fire".')


def make(turn: Turn, name: str, role: Role, model: Entry) -> Character:
    turn.join(name, npc=role != "traveller")
    kin = "" if role in ("traveller", "companion") else "foe-"
    # A Self card is noted and put back, so the deck stays whole.
    value, element = self_card(turn, model["self"]) or (
        turn.pick(range(1, SIDES + 1)),
        turn.pick(ELEMENTS),
    )
    character = turn.state.people[name] = Character(
        name=name,
        role=role,
        edge=_trait(turn, model, "edge", f"{kin}edges"),
        flaw=_trait(turn, model, "flaw", f"{kin}flaws"),
        value=value,
        element=element,
        fatigue=fatigue.secret_d4(turn),
        about=model["about"],
        health=_health(model["health"]),
    )
    return character


def _trait(turn: Turn, model: Entry, column: str, table: str) -> Trait:
    if model[column]:
        return Trait(model[column], model[f"{column} kind"])
    entry = lore.rolled(turn, table)
    return Trait(entry.main(column), entry["kind"])


def _health(cell: str) -> int:
    return min(int(cell), MOST_HEALTH) if re.fullmatch("[1-9][0-9]{0,5}", cell) else HEALTH


def unused(view: View, name: str) -> str:
    """The name, numbered if someone has it already."""
    taken = {fold(other) for other in view.cast}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if fold(each) not in taken)


def free_names(view: View, *tables: str) -> list[str]:
    """Those of these tables' names that no character or suspect bears."""
    taken = {fold(name) for name in [*view.cast, *view.state.mystery.suspects]}
    names = dict.fromkeys(name for id in tables for name in lore.by_name(view, id))
    return [name for name in names if fold(name) not in taken]


def remove(turn: Turn, character: Character) -> None:
    turn.leave(character.name)
    del turn.state.people[character.name]
    turn.state.last = None  # It may name them.
