"""How the kit's commands are worded: `NOUN [VERB] NAME`, and the plural to list them."""

from collections.abc import Iterable

from oddie import limits
from oddie._commands.kit.state import Item
from oddie._engine import dispatch
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.arguments import Choice
from oddie._language.matching import fold
from oddie._language.words import QUOTES

GROUP = "Solo"

_NO_QUOTES = str.maketrans("", "", QUOTES)


def verbs(**others: str) -> Choice:
    """The word that may follow the noun: these, and the two that every kind of item takes."""
    shared = {"remove": "forget it", "reveal": "show a secret one to the table"}
    return Choice("action", others | shared, optional=True)


def unquoted(text: str | None) -> str:
    """Text on one line and without double quotes, so that it can be offered in a command."""
    return " ".join((text or "").translate(_NO_QUOTES).split())


def new_name(text: str | None, example: str) -> str:
    name = unquoted(text)
    if not fold(name):
        raise Refusal(f"Give it a name, as in: {example}")
    if len(name) > limits.TITLE_CHARACTERS:
        raise Refusal(f"That can be {limits.TITLE_CHARACTERS} characters at most. Shorten it.")
    return name


def names(items: Iterable[Item]) -> list[str]:
    return [item.name for item in items]


def hand_over(turn: CoreTurn, line: str) -> None:
    """Runs another command in this one's place. If that only reads, nothing is logged."""
    turn.sitting.deed = None
    dispatch.run(turn.sitting, line, turn.manner)
    turn.data = turn.sitting.data
