"""Making travellers, companions and foes. What is not chosen is drawn."""

import re
from typing import Any

from oddie import Refusal, Who, arg, command, fold, listed, matches
from oddie.parts import Party
from oddie_labyrinthiathan import cards, dice, fatigue, stand_ins
from oddie_labyrinthiathan.combat import fights
from oddie_labyrinthiathan.house import guards
from oddie_labyrinthiathan.stand_ins import Entry
from oddie_labyrinthiathan.state import ELEMENTS, HEALTH, Character, House, Role, Trait, Turn, View
from oddie_labyrinthiathan.travellers import arrivals, sheets

BEAST = "Beast"
MOST_HEALTH = 1_000
LONGEST_TRAIT = 200

_CARD = re.compile(r"(?P<value>10|[1-9])(?: of |[ -]?)(?P<element>[a-z]+)")
_SIDES = dict.fromkeys(("traveller", "traveler", "party"), fights.TRAVELLERS) | {"foe": fights.FOES}
_CHOICES = (
    arg.Text("edge", option=True, longest=LONGEST_TRAIT),
    arg.Text("flaw", option=True, longest=LONGEST_TRAIT),
    arg.Text("self", option=True, longest=LONGEST_TRAIT),
    arg.Number("health", option=True, high=MOST_HEALTH),
    arg.Name("side", (fights.TRAVELLERS, fights.FOES), option=True),
)


def make(turn: Turn, name: str, role: Role, model: Entry) -> Character:
    turn.join(name, npc=role != "traveller")
    edges, flaws = ("foe-edges", "foe-flaws") if role in ("foe", "beast") else ("edges", "flaws")
    value, element = _self_card(turn, model["self"]) or _any_self_card(turn)
    health = int(model["health"]) if re.fullmatch("[1-9][0-9]{0,5}", model["health"]) else HEALTH
    character = turn.state.people[name] = Character(
        name=name,
        role=role,
        edge=_trait(turn, model, "edge", edges),
        flaw=_trait(turn, model, "flaw", flaws),
        self_value=value,
        self_element=element,
        fatigue=fatigue.secret_d4(turn),
        about=model["about"],
        health=min(health, MOST_HEALTH),
    )
    return character


def make_companion(turn: Turn, name: str) -> None:
    make(turn, arrivals.unused_name(turn, name), "companion", stand_ins.person(turn, name))


def remove(turn: Turn, character: Character) -> None:
    turn.leave(character.name)
    del turn.state.people[character.name]
    turn.state.last = None  # It may name them.


def _trait(turn: Turn, model: Entry, column: str, table: str) -> Trait:
    if model[column]:
        return Trait(model[column], model[f"{column} kind"])
    entry = stand_ins.rolled(turn, table)
    return Trait(entry.main(column), entry["kind"])


def _self_card(view: View, text: str) -> tuple[int, str] | None:
    """The value and element of `3 fire`, `3 of Fire`, `fire 3`, or a card's name."""
    for card in stand_ins.entries(view, cards.DECK):
        if text and fold(card["name"]) == fold(text):
            text = f"{card['value']} {card['element']}"
    words = text.casefold().split()
    found = _CARD.fullmatch(" ".join(words)) or _CARD.fullmatch(" ".join(reversed(words)))
    if found and found["element"].capitalize() in ELEMENTS:
        return int(found["value"]), found["element"].capitalize()
    return None


def _any_self_card(turn: Turn) -> tuple[int, str]:
    """A Self card is noted and put back, so this is no draw from the deck."""
    return turn.pick(range(1, dice.SIDES + 1)), turn.pick(ELEMENTS)


def free_names(view: View, *tables: str) -> list[str]:
    """Those of these tables' names that no character or suspect bears."""
    taken = {fold(name) for name in [*view.cast, *view.state.mystery.suspects]}
    names = dict.fromkeys(name for id in tables for name in stand_ins.by_name(view, id))
    return [name for name in names if fold(name) not in taken]


def _names_to_offer(view: View) -> list[str]:
    """Those of earlier generations come last."""
    names = free_names(view, "travellers", "strangers")
    return sorted(names, key=lambda name: any(name in line for line in view.state.history))


PARTY = Party[House, Character](
    lambda house: house.people,
    names=_names_to_offer,
    show=sheets.show,
    details=lambda view, character: filter(None, [character.about]),
    data=sheets.data,
)
sheet = PARTY.sheet_command()


def _unplayed(view: View) -> dict[str, str]:
    models = stand_ins.by_name(view, "travellers")
    return {name: models[name]["about"] for name in free_names(view, "travellers")}


@command(
    "Make a traveller, or take a ready-made one. What you do not choose is drawn.",
    arg.Name("name", _unplayed),
    *_CHOICES,
    examples=["join Hester", 'join Wren edge="steady hands" flaw=pride self="3 fire"'],
    guard=guards.require_not_lost,
    prominence=1,
)
def join(turn: Turn, name: str, **chosen: Any) -> None:
    if matches(name, turn.state.mystery.suspects, exactly=True):
        raise Refusal(f"{name} is a companion, and part of the mystery. Choose another name.")
    _arrive(turn, _make_as_chosen(turn, name, "traveller", stand_ins.person(turn, name), chosen))


@command(
    "Make a foe, as a traveller is made. One named Beast is the Beast itself.",
    arg.Choice("action", {"reveal": "bring a prepared one on"}, optional=True),
    arg.Name("name", lambda view: [*free_names(view, "foes"), BEAST]),
    *_CHOICES,
    examples=["foe Hound", 'foe "Pale Drummer" health=2 self="9 air"'],
    who=Who.REFEREE,
)
def foe(turn: Turn, action: str | None, name: str, **chosen: Any) -> None:
    if action:
        _reveal(turn, name, chosen)
    elif name == "reveal" and turn.viewer.secrets:
        raise Refusal("Say which foe to bring on, as in: `foe reveal Hound`")
    elif fold(name).removeprefix("the ") == fold(BEAST):
        model = stand_ins.named(turn, "beast", BEAST)
        _arrive(turn, _make_as_chosen(turn, name, "beast", model, chosen))
    else:
        model = stand_ins.named(turn, "foes", name)
        _arrive(turn, _make_as_chosen(turn, name, "foe", model, chosen))


def _reveal(turn: Turn, name: str, chosen: dict[str, Any]) -> None:
    if any(chosen.values()):
        raise Refusal("Give only a name after `foe reveal`.")
    foe = arrivals.bring_on(turn, name)
    fights.add_newcomer(turn, foe)
    turn.data |= sheets.data(turn, foe)


def _arrive(turn: Turn, character: Character) -> None:
    is_unseen = turn.behind_screen or (turn.refereed and not turn.audience.table)
    if is_unseen and not (character.human or turn.unrevealed):
        arrivals.set_aside(turn, character)
    else:
        arrivals.announce(turn, character)
        fights.add_newcomer(turn, character)
    turn.data |= sheets.data(turn, character)


def _make_as_chosen(
    turn: Turn, name: str, role: Role, model: Entry, chosen: dict[str, Any]
) -> Character:
    character = make(turn, name, role, model)
    if chosen["edge"]:
        character.edge = Trait(chosen["edge"])
    if chosen["flaw"]:
        character.flaw = Trait(chosen["flaw"])
    if chosen["self"] is not None:
        if not (card := _self_card(turn, chosen["self"])):
            suits = listed(map(str.lower, ELEMENTS), "or")
            raise Refusal(f'A Self card is a value from 1 to 10 and {suits}, like self="3 fire".')
        character.self_value, character.self_element = card
    if side := (chosen["side"] or "").casefold():
        character.side = _SIDES.get(side.removesuffix("s"), side)
    character.health = chosen["health"] or character.health
    return character
