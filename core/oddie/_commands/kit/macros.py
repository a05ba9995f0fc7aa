"""Saved rolls: `macro sword d20+@str` keeps one, and `roll sword` rolls it."""

import re
from typing import Any

from oddie import limits
from oddie._commands.kit import secrecy
from oddie._commands.kit.phrasing import GROUP, hand_over, verbs
from oddie._commands.kit.state import KIT, Macro
from oddie._commands.kit.values import Values
from oddie._declarations.command import command
from oddie._dice.parser import looks_like_dice, parse
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View
from oddie._errors import Refusal
from oddie._language.arguments import Text
from oddie._language.words import head
from oddie._messages.blocks import Aside, Grid, Heading, Styled

_EXAMPLE = "macro sword d20+5 to hit; d8+3"
_NAME = re.compile(r"[^\W\d]\w*(?:-(?!d[0-9%])[^\W\d]\w*)*")


def saved_rolls(view: View[Any]) -> dict[str, str]:
    return {each.name: each.dice for each in view.saved(KIT).macros}


def _in_order(turn: CoreTurn) -> list[Macro]:
    """Each player has their own `sword`, and may borrow another's if they have none."""
    return sorted(turn.saved(KIT).macros, key=lambda each: each.maker != turn.manner.player)


def spelt_out(turn: CoreTurn, text: str, values: Values) -> tuple[str, str]:
    """The dice that `text` stands for, and the name of the saved roll that it starts with."""
    word = _NAME.match(text)
    if word is None or looks_like_dice(text):
        return text, ""
    found = secrecy.find(turn, _in_order(turn), word[0])
    if found is None:
        return text, ""
    values.use(found)
    rest = text[word.end() :]
    if not rest:
        return found.dice, found.name
    first, *others = parse(found.dice)
    if others or first.comment or first.target is not None or first.repeats > 1:
        raise Refusal(f"{found.name} is more than one sum of dice, so nothing can follow it.")
    multiplies = rest.lstrip()[0] in "*/x×÷"
    return (f"({found.dice})" if multiplies else found.dice) + rest, found.name


@command(
    "Save a roll under a name, for “roll NAME”.",
    verbs(),
    Text("roll", saved_rolls, optional=True, longest=limits.TEXT_CHARACTERS),
    examples=[_EXAMPLE, "macro sneak 2d6+@dex vs 7"],
    alone="macros",
    group=GROUP,
)
def macro(turn: CoreTurn, action: str | None, roll: str | None) -> None:
    name, dice = head(re.sub(r"^([\w-]+)\s*[=:]", r"\1 ", roll or ""))
    macros = turn.saved(KIT).macros
    if action == "remove":
        found = secrecy.require(turn, _in_order(turn), name, "saved roll", "")
        if found.maker != turn.manner.player and not turn.powers:
            raise Refusal(f"Only its own player or the referee can remove {found.name}.")
        turn.tell(Aside(f"{found.name} is forgotten."), to=secrecy.changing(turn, found))
        macros.remove(found)
    elif action == "reveal":
        hidden = secrecy.to_reveal(turn, _in_order(turn))
        found = secrecy.require(turn, hidden, name, "secret saved roll", "")
        secrecy.reveal(turn, found, (each for each in macros if each.maker == found.maker))
        turn.tell(Aside([f"Revealed: {found.name} is ", Styled(found.dice, "code")]))
    elif dice:
        _save(turn, name, dice)
    else:
        advice = f"Save one, as in: {_EXAMPLE}"
        found = secrecy.require(turn, _in_order(turn), name, "saved roll", advice)
        hand_over(turn, f"roll {found.name}")


def _save(turn: CoreTurn, name: str, dice: str) -> None:
    if looks_like_dice(name) or not _NAME.fullmatch(name) or len(name) > limits.NAME_CHARACTERS:
        raise Refusal(
            f"Start with a name: one word of up to {limits.NAME_CHARACTERS} letters that is not "
            f"itself dice, as in: {_EXAMPLE}"
        )
    macros, speaker = turn.saved(KIT).macros, turn.manner.player
    found = secrecy.namesake(turn, (each for each in macros if each.maker == speaker), name)
    parse(dice)
    if found is None:
        found = Macro(name=name, maker=speaker, known_to=secrecy.audience(turn), dice=dice)
        secrecy.add(macros, found, "saved rolls")
    to, found.dice = secrecy.changing(turn, found), dice
    turn.tell(Aside(["Saved as ", Styled(found.name), f": {dice}"]), to=to)
    turn.offer(f"roll {found.name}", to=to)
    turn.data |= {"macro": found.name, "dice": dice}


@command("List the saved rolls.", reads=True, group=GROUP)
def macros(turn: CoreTurn) -> None:
    every = turn.saved(KIT).macros
    shared = len({each.maker for each in every}) > 1
    rows = [
        (each.label, each.dice, *[turn.sitting.player(each.maker).name] * shared) for each in every
    ]
    if rows:
        turn.tell(Heading("Saved rolls"), Grid(rows))
    else:
        turn.tell(Aside(["No roll is saved. Try: ", Styled(_EXAMPLE, "code")]))
    for each in _in_order(turn):
        turn.offer(f"roll {each.name}", to=each.known_to)
    turn.data["macros"] = {each.name: each.dice for each in reversed(_in_order(turn))}


COMMANDS = [macro, macros]
