"""The form of the kit's commands: `NOUN [VERB] NAME`, and the plural to list them."""

from collections.abc import Iterable

from oddie import Refusal, arg, fold, limits, unquoted
from oddie.parts import Known

GROUP = "Solo"


def verbs(**others: str) -> arg.Choice:
    """The word that may follow the noun: these, and the two that every kind of thing takes."""
    shared = {"remove": "forget it", "reveal": "show a secret one to the table"}
    return arg.Choice("action", others | shared, optional=True)


def new_name(text: str, example: str, longest: int = limits.TITLE_CHARACTERS) -> str:
    name = unquoted(text)
    if not fold(name):
        raise Refusal(f"Give it a name, as in: `{example}`")
    if len(name) > longest:
        raise Refusal(f"A name can be {longest} characters at most. Shorten it.")
    return name


def names(things: Iterable[Known]) -> list[str]:
    return [each.name for each in things]
