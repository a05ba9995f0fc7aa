"""POSSESSIONS: what characters carry, and taking, giving and dropping it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import oddie
from oddie import Refusal, Who, arg, command, listed
from oddie.parts import Inventory
from oddie_palace_run.errand import bearings
from oddie_palace_run.party import PARTY, living_names
from oddie_palace_run.prose import line_about
from oddie_palace_run.rulebook import table
from oddie_palace_run.state import Character, Thing, Turn, View

TABLE = table(
    "possessions",
    *("Sword (+1 damage)", "Hand-mirror", "Marbles (100)", "Chalk", "Glue"),
    *("Flute", "Rope", "Wine", "Bucket", "Hammer"),
)

HANDFUL = 30
"""How many of a counted thing it takes to have an effect."""

_ENTRY = re.compile(r"(.+?)(?: \((?:([0-9]{1,6})|\+([0-9]{1,3}) damage)\))?", re.DOTALL)
_ALL = "all"


def thing_from(entry: str) -> Thing:
    """`Marbles (100)` is counted, and `Sword (+1 damage)` adds to blows."""
    found = _ENTRY.fullmatch(entry)
    if found is None:
        return Thing("Nothing")
    return Thing(found[1], int(found[2]) if found[2] else None, int(found[3] or 0))


def entries(view: View) -> dict[str, str]:
    """The table's entries, by the name of the thing."""
    return {thing_from(row.cells[0]).name: row.cells[0] for row in view.table("possessions").rows}


def in_short(view: View) -> dict[str, str]:
    """A few words on what the errand makes of each possession."""
    return {row.cells[0]: row.cells[1] for row in view.table("purposes").rows}


def purpose(view: View, thing: Thing) -> str:
    return line_about(view, "purposes", thing.name)


def _carried(view: View) -> Inventory[Thing]:
    return Inventory(PARTY.actor(view).things)


def _lying_here(view: View) -> Inventory[Thing]:
    return Inventory(view.state.room.things)


BELONGING = arg.Choice("belonging", lambda view: _carried(view).names())


def _carried_by_all(view: View) -> dict[str, str]:
    things = [thing for each in PARTY.living(view.state) for thing in each.things]
    return Inventory(things).names()


class _AnyonesBelonging(arg.Choice):
    """Anyone in a group may press a button. The speaker's own things are matched first."""

    def read(self, words: Sequence[Any], view: oddie.View[Any], exactly: bool) -> tuple[Any, int]:
        try:
            return BELONGING.read(words, view, exactly)
        except Refusal:
            return super().read(words, view, exactly)


ANYONES_BELONGING = _AnyonesBelonging("belonging", _carried_by_all)


def meant(view: View, name: str, would_do: Callable[[Thing], object]) -> Thing:
    """Of things with one name, such as a full bottle and an empty, the one that would do.

    It may be a companion's, if the speaker is free to act for them.
    """
    actor = PARTY.actor(view)
    own = [thing for thing in actor.things if thing.name == name]
    theirs = [t for each in PARTY.living(view.state) for t in each.things if t.name == name]
    if found := next(filter(would_do, own + theirs if view.powers else own), None):
        return found
    if not own:
        owner = holder(view, theirs[0]).name
        raise Refusal(f"{owner} has the {name}, and {actor.name} does not. Leave this to {owner}.")
    return own[0]


def holder(view: View, thing: Thing) -> Character:
    return next(each for each in view.state.party if any(t is thing for t in each.things))


def _refuse_if_nothing_lies_here(view: View) -> None:
    if not view.state.room.things:
        raise Refusal("There is nothing here to take. Try another room.")


@command(
    "Pick up one thing, or everything here.",
    arg.Choice(
        "item", lambda view: _lying_here(view).names() | {_ALL: "everything here"}, optional=True
    ),
    aliases=["get"],
    examples=["take"],
    who=Who.CHARACTER,
    guard=_refuse_if_nothing_lies_here,
    prominence=1,
)
def take(turn: Turn, item: str | None) -> None:
    names = [item] if item and item != _ALL else [thing.name for thing in turn.state.room.things]
    taken = [_lying_here(turn).move(name, _carried(turn)) for name in names]
    turn.tell(f"{turn.character} takes the {listed(map(str, taken))}.")
    minutes = sum(thing.minutes for thing in taken)
    for thing in taken:
        thing.minutes = 0
        if thing.treasure:
            turn.state.room.note("treasure", thing.name)
    if minutes:
        bearings.after(turn, minutes)


@command(
    "Hand something to a companion.",
    arg.Character("companion", options=living_names),
    BELONGING,
    arg.Number("number", optional=True),
    examples=["give Bo sword"],
    who=Who.CHARACTER,
)
def give(turn: Turn, companion: str, belonging: str, number: int | None) -> None:
    if companion == turn.character:
        raise Refusal(f"{companion} has that already. Name someone else.")
    theirs = Inventory(PARTY.member(turn.state, companion).things)
    thing = _carried(turn).move(belonging, theirs, number)
    turn.tell(f"{turn.character} hands {companion} the {thing}.")


@command("Leave something in this room.", BELONGING, examples=["drop sword"], who=Who.CHARACTER)
def drop(turn: Turn, belonging: str) -> None:
    thing = _carried(turn).move(belonging, _lying_here(turn))
    turn.tell(f"{turn.character} leaves the {thing} here.")
