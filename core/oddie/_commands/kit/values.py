"""The numbers behind `@name` in a roll, and the sheets that they are on."""

from collections.abc import Iterable, Iterator

from oddie._commands.kit import secrecy
from oddie._commands.kit.state import KIT, Counter, Item
from oddie._dice.parser import parse
from oddie._dice.tree import Bracketed, Chain, Group, Labelled, Negated, Node, Variable
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.matching import fold, matches, some_of
from oddie._messages.audience import TABLE, Audience


class Values:
    """Looks up names for one command, and minds whether it has used anything secret."""

    def __init__(self, turn: CoreTurn) -> None:
        self._turn = turn
        self.audience = TABLE
        """Who may hear the result."""

    def use(self, item: Item) -> None:
        if secrecy.hush(self._turn, item) != TABLE:
            self.audience = Audience(referee=True, players=(self._turn.manner.player,))

    def look_up(self, dice: str) -> dict[str, int]:
        """Every value in a roll. Done first, it keeps a call for real dice as private as they."""
        return {name: self(name) for each in parse(dice) for name in _variables(each.node)}

    def __call__(self, name: str) -> int:
        counter = self._find(name)
        self.use(counter)
        if isinstance(counter.value, str):
            raise Refusal(f"@{name} is “{counter.value}”, and a roll needs a number.")
        return counter.value

    def _find(self, typed: str) -> Counter:
        turn = self._turn
        counters = secrecy.within_reach(turn, turn.saved(KIT).counters)
        who, _, name = typed.rpartition(".")
        if who:
            sheets = matches(who, sheet_names(secrecy.mentionable(turn, counters)))
            sheets = sheets or matches(who, sheet_names(counters))
            sheets = sheets if len(sheets) == 1 else []
        else:
            sheets = [own_sheet(turn), ""]
            others = sheet_names(secrecy.mentionable(turn, counters))
            if not turn.cast and len(others) == 1:
                sheets += others
        pages = [on_sheet(counters, sheet) for sheet in sheets]
        for page in pages:
            if same := [each for each in page if fold(each.name) == fold(name)]:
                return same[0]
        for page in pages:
            if found := secrecy.find(turn, page, name):
                return found
        raise Refusal(f"@{typed} has no value. {self._advice(counters, name)}")

    def _advice(self, counters: list[Counter], name: str) -> str:
        own = (own_sheet(self._turn), "")
        known = [
            "@" + (each.name if each.sheet in own else f"{each.sheet}.{each.name}")
            for each in secrecy.mentionable(self._turn, counters)
            if isinstance(each.value, int)
        ]
        usable = some_of(dict.fromkeys(fold(each).replace(" ", "_") for each in known))
        return f"{f'Use {usable}, or give' if known else 'Give'} it one with: track {name}=2"


def _variables(node: Node) -> Iterator[str]:
    match node:
        case Variable():
            yield node.name
        case Negated() | Bracketed() | Labelled():
            yield from _variables(node.inner)
        case Group():
            for member in node.members:
                yield from _variables(member)
        case Chain():
            for term in (node.first, *(term for _, term in node.rest)):
                yield from _variables(term)


def own_sheet(turn: CoreTurn) -> str:
    """The acting character's; with no character, the table's."""
    return next(iter(turn.characters), "")


def sheet_names(counters: Iterable[Counter]) -> list[str]:
    return list(dict.fromkeys(each.sheet for each in counters if each.sheet))


def on_sheet(counters: Iterable[Counter], sheet: str) -> list[Counter]:
    return [each for each in counters if fold(each.sheet) == fold(sheet)]
