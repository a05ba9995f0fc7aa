"""Saved rolls: `macro sword d20+@str` keeps one, and `roll sword` rolls it."""

import re
from typing import Any

from oddie import (
    Aside,
    Grid,
    Heading,
    Refusal,
    Styled,
    Turn,
    View,
    arg,
    clipped,
    command,
    limits,
    words,
)
from oddie.parts import Access, SavedRoll
from oddie_solo.state import KIT
from oddie_solo.upkeep import offer_to_reveal
from oddie_solo.wording import GROUP, verbs

_EXAMPLE = "macro sword d20+5 to hit; d8+3"
_NAME_AND_DICE = r"(?s)(?:([\w-]+)\s*[=:]|(\S*))\s*(.*)"


def _saved_rolls(view: View[Any]) -> dict[str, str]:
    return {each.name: each.dice for each in view.saved(KIT).macros}


def _own_first(turn: Turn[Any]) -> list[SavedRoll]:
    speaker = turn.player.id
    return sorted(turn.saved(KIT).macros, key=lambda each: each.maker != speaker)


@command(
    "Save a roll, of dice or on tables, under a name, for “roll NAME”.",
    verbs(),
    arg.Text("roll", _saved_rolls, default=""),
    examples=[_EXAMPLE, "macro sneak 2d6+@dex vs 7", "macro idea table action, theme"],
    alone="macros",
    group=GROUP,
    kind="setup",
)
def macro(turn: Turn[Any], action: str | None, roll: str) -> None:
    typed = re.fullmatch(_NAME_AND_DICE, roll.strip())
    assert typed, "the pattern matches any text"
    name, dice = typed[1] or typed[2], typed[3]
    access, macros = Access(turn), turn.saved(KIT).macros
    if action == "remove":
        found = access.require(_own_first(turn), name, "saved roll")
        if found.maker != turn.player.id and not turn.powers:
            raise Refusal(f"Only its own player or the referee can remove {found.name}.")
        turn.tell(Aside(f"{found.name} is forgotten."), to=access.change(found))
        macros.remove(found)
    elif action == "reveal":
        found = access.require(access.revealable(_own_first(turn)), name, "secret saved roll")
        access.reveal(found, (each for each in macros if each.maker == found.maker))
        turn.tell(Aside([f"Revealed: {found.name} is ", Styled(found.dice, "code")]))
    elif dice:
        _save(turn, name, dice)
    else:
        found = access.require(
            _own_first(turn), name, "saved roll", f"Save one, as in: `{_EXAMPLE}`"
        )
        turn.delegate(f"roll {found.name}")


def _save(turn: Turn[Any], name: str, dice: str) -> None:
    access, macros = Access(turn), turn.saved(KIT).macros
    new = access.prepare(SavedRoll, name, dice=dice)
    found = access.namesake((each for each in macros if each.maker == new.maker), name)
    new.validate()
    if new.tables:
        _check_tables(turn, new.tables)
    if found is None:
        found = new
        access.add(macros, new)
    to, found.dice = access.change(found), dice
    turn.tell(Aside(["Saved as ", Styled(found.name), f": {dice}"]), to=to)
    turn.offer(f"roll {found.name}", to=to)
    offer_to_reveal(turn, found, f"macro reveal {found.name}")
    turn.data |= {"macro": found.name, "dice": dice}


def _check_tables(turn: Turn[Any], typed: str) -> None:
    """Only the start of each name is tried, since a count or a bonus may follow it."""
    names = [typed] if turn.find_table(typed) else typed.split(",", limits.TABLES_AT_ONCE)
    for first, *_ in filter(None, map(words, names)):
        if not _begins_a_table(turn, first.whole):
            raise Refusal(f"There is no table “{clipped(first.whole)}” here. See `tables`.")


def _begins_a_table(turn: Turn[Any], word: str) -> bool:
    try:
        return turn.find_table(word) is not None
    except Refusal:  # It begins several.
        return True


@command("List the saved rolls.", reads=True, group=GROUP)
def macros(turn: Turn[Any]) -> None:
    every = turn.saved(KIT).macros
    rows = [[each.label, each.dice] for each in every]
    if len({each.maker for each in every}) > 1:
        rows = [[each.label, each.dice, turn.player_name(each.maker)] for each in every]
    if rows:
        turn.tell(Heading("Saved rolls"), Grid(rows))
    else:
        turn.tell(Aside(["No roll is saved. Try: ", Styled(_EXAMPLE, "code")]))
    for each in _own_first(turn):
        turn.offer(f"roll {each.name}", to=each.known_to)
    turn.data["macros"] = {each.name: each.dice for each in reversed(_own_first(turn))}


COMMANDS = [macro, macros]
