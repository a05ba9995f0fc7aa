"""Travellers, foes and their sheets."""

from collections.abc import Iterable
from typing import Any

from oddie import Aside, Refusal, Story, Styled, Who, arg, command, fold
from oddie_labyrinthiathan import fights, haunting, lore, people, sheets
from oddie_labyrinthiathan.state import Character, Role, Trait, Turn, View
from oddie_labyrinthiathan.wording import sentences

LONGEST_TRAIT = 200

_SIDES = {
    "traveller": fights.TRAVELLERS,
    "traveler": fights.TRAVELLERS,
    "party": fights.TRAVELLERS,
    "foe": fights.FOES,
}
_BUILD = (
    arg.Text("edge", option=True, longest=LONGEST_TRAIT),
    arg.Text("flaw", option=True, longest=LONGEST_TRAIT),
    arg.Text("self", option=True, longest=LONGEST_TRAIT),
    arg.Number("health", option=True, high=people.MOST_HEALTH),
    arg.Name("side", (fights.TRAVELLERS, fights.FOES), option=True),
)


def actor(view: View) -> Character:
    return view.state.people[view.character]


def everyone(view: View) -> Iterable[str]:
    """Unlike the cast, this leaves out whoever a paced move has yet to reveal."""
    return list(view.state.people)


def _unplayed(view: View) -> Iterable[str]:
    models = lore.by_name(view, "travellers")
    return {name: models[name]["about"] for name in people.free_names(view, "travellers")}


@command(
    "Make a traveller, or take a ready-made one. What you do not choose is drawn.",
    arg.Name("name", _unplayed),
    *_BUILD,
    examples=["join Hester", 'join Wren edge="steady hands" flaw=pride self="3 fire"'],
    guard=haunting.check_not_lost,
)
def join(turn: Turn, name: str, **chosen: Any) -> None:
    if fold(name) in map(fold, turn.state.mystery.suspects):
        raise Refusal(f"{name} is a companion, and part of the mystery. Choose another name.")
    _arrive(turn, name, "traveller", "travellers", chosen)


@command(
    "Make a foe, as a traveller is made. One named Beast is the Beast itself.",
    arg.Name("name", lambda view: [*people.free_names(view, "foes"), people.BEAST]),
    *_BUILD,
    examples=["foe Hound", 'foe "Pale Drummer" health=2 self="9 air"'],
    who=Who.REFEREE,
)
def foe(turn: Turn, name: str, **chosen: Any) -> None:
    if people.is_the_beast(name):
        _arrive(turn, name, "beast", "beast", chosen)
    else:
        _arrive(turn, name, "foe", "foes", chosen)


def _arrive(turn: Turn, name: str, role: Role, table: str, chosen: dict[str, Any]) -> None:
    model = lore.named(turn, table, people.BEAST if role == "beast" else name)
    character = people.make(turn, name, role, model)
    if chosen["edge"]:
        character.edge = Trait(chosen["edge"])
    if chosen["flaw"]:
        character.flaw = Trait(chosen["flaw"])
    if chosen["self"] is not None:
        character.value, character.element = people.chosen_self(turn, chosen["self"])
    if side := (chosen["side"] or "").casefold():
        character.side = _SIDES.get(side.removesuffix("s"), side)
    character.health = chosen["health"] or character.health
    comes = " comes in out of the rain." if character.human else " steps out of the dark."
    turn.tell(
        Story([Styled(name), sentences(comes, character.about)]),
        Aside(" · ".join([*sheets.traits(character), f"Health: {character.health}"])),
    )
    fights.reinforce(turn, character)
    turn.data |= sheets.data(turn, character)


@command(
    "Show a character's sheet, or everyone's.",
    arg.Character(options=everyone, optional=True),
    examples=["sheet", "sheet Ada"],
    reads=True,
)
def sheet(turn: Turn, character: str | None) -> None:
    house = turn.state
    if not house.people:
        raise Refusal("Nobody has joined yet. Type join and a name.")
    if character:
        one = house.people[character]
        turn.tell(sheets.sheet(house, one), *filter(None, [one.about]))
    else:
        turn.tell(*sheets.every_sheet(turn))
    own = [*turn.characters, *turn.viewer.characters, *house.people]
    turn.data |= sheets.data(turn, house.people[character or own[0]])


COMMANDS = [join, sheet, foe]
