"""Joining, sheets, CHECKS and SAVES."""

import re
from collections.abc import Callable
from typing import Any

from oddie import Refusal, Roll, Who, arg, command
from oddie_palace_run import harm, telling
from oddie_palace_run.state import Character, Thing, Turn, View

_POSSESSION = re.compile(r"(.+?)(?: \((?:([0-9]{1,6})|\+([0-9]{1,3}) damage)\))?", re.DOTALL)


def thing_from(entry: str) -> Thing:
    """`Marbles (100)` is counted, and `Sword (+1 damage)` adds to blows."""
    found = _POSSESSION.fullmatch(entry)
    if found is None:
        return Thing("Nothing")
    return Thing(found[1], int(found[2]) if found[2] else None, int(found[3] or 0))


def _possessions(view: View) -> dict[str, str]:
    entries = [row.cells[0] for row in view.table("possessions").rows]
    return {thing_from(entry).name: entry for entry in entries}


@command(
    "Make a character. With no possession named, a d10 picks one.",
    arg.Name("name"),
    arg.Choice("possession", _possessions, optional=True),
    examples=["join Wren", 'join "Old Tom" rope'],
)
def join(turn: Turn, name: str, possession: str | None) -> None:
    turn.join(name)
    if possession:
        entry = _possessions(turn)[possession]
    else:
        result = turn.roll_on("possessions")
        turn.tell(Roll("Possession", result.dice))
        entry = result.text
    character = Character(name, [thing_from(entry)])
    turn.state.party.append(character)
    arrives = "catches up with the party" if turn.state.here else "comes to the palace gate"
    turn.tell(f"{name} {arrives}, with STAT {character.stat} and one possession: {entry}.")
    turn.data |= telling.sheet_data(character)


@command(
    "Show a character's STAT and belongings.",
    arg.Character(optional=True),
    aliases=["i", "inventory"],
    examples=["sheet", "sheet Ada"],
    reads=True,
)
def sheet(turn: Turn, character: str | None) -> None:
    party = turn.state.party
    if not party:
        raise Refusal("Nobody has joined yet. Type join and a name.")
    shown = [turn.state.character(character)] if character else party
    turn.tell(*map(telling.sheet, shown))
    own = [*turn.characters, *turn.viewer.characters, party[0].name]
    turn.data |= telling.sheet_data(turn.state.character(character or own[0]))


def actor(view: View) -> Character:
    return view.state.character(view.character)


def check_odds(view: View, roll: Callable[[int], int], **_: Any) -> str:
    return "success" if roll(20) <= actor(view).stat else "failure"


@command(
    "Try to do something: d20 at or under STAT.",
    arg.Text("attempt", optional=True),
    examples=["check", "check climb the trellis"],
    who=Who.CHARACTER,
    odds=check_odds,
)
def check(turn: Turn, attempt: str | None) -> None:
    turn.data["success"] = harm.passes(turn, actor(turn), "CHECK", attempt or "")


@command(
    "Try to avoid something: d20 at or under STAT.",
    arg.Text("danger", optional=True),
    examples=["save the falling chandelier"],
    who=Who.CHARACTER,
    odds=check_odds,
)
def save(turn: Turn, danger: str | None) -> None:
    turn.data["success"] = harm.passes(turn, actor(turn), "SAVE", danger or "")


COMMANDS = [join, sheet, check, save]
