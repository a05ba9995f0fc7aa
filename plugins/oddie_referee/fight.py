"""A fight, and how those in it stand."""

from itertools import takewhile
from typing import Annotated, Any

from oddie import View, fold
from oddie.parts import Declaration, Secret, TurnOrder, Value
from oddie_referee.foes import FOES
from oddie_referee.rolls import starts_like_dice
from oddie_referee.table import living


class Fight(TurnOrder[Declaration], kw_only=True):
    order: list[str]
    """First to last."""
    side: str = ""
    """Where whole sides take turns: `party` or `foes`, whichever is acting."""
    dice: str = ""
    """What each rolled for their place, if they did. Latecomers roll the same."""
    totals: Annotated[dict[str, int], Secret("initiative of")] = {}
    """A foe's total would tell of its modifier."""


class Combatants:
    """Everyone who could be in a fight, as one view has them."""

    def __init__(self, view: View[Any]) -> None:
        table = view.for_the_table()
        self.foes = {each.name: each for each in view.saved(FOES).foes if not each.secret}
        self.party = {n for each in view.players for n in (*each.characters, *each.spare)}
        self.lines = {(v.sheet, fold(v.name)): v for v in table.parts(Value) if v.maker}
        """What the table knows to be tracked. A game's own values are for its own rules."""
        self.down = {*view.cast} - {*living(view)}
        self.down |= {name for name in view.cast if _is_spent(self.lines.get((name, "hp")))}
        self.down |= {name for name, foe in self.foes.items() if foe.health == "down"}
        self.present = {*view.cast, *self.foes}
        self.able = self.present - self.down - {*view.absent}

    def side_of(self, name: str) -> str:
        return "party" if name in self.party else "foes"

    def acting(self, fight: Fight) -> list[str]:
        """Whose turn it is: one name, or all of a side who have yet to act."""
        if not fight.side:
            return [fight.whose_turn]
        rest = fight.order[fight.order.index(fight.whose_turn) :]
        side = takewhile(lambda name: self.side_of(name) == fight.side, rest)
        return [name for name in side if name in self.able] or [fight.whose_turn]

    def line(self, name: str, line: str) -> Value | None:
        return self.foes[name].line(line) if name in self.foes else self.lines.get((name, line))

    def dice(self, name: str, line: str, otherwise: str) -> str:
        """The dice that a sheet keeps as text, such as `damage="2d6"`."""
        found = self.line(name, line)
        text = found.value if found else None
        return text if isinstance(text, str) and starts_like_dice(text) else otherwise


def _is_spent(hp: Value | None) -> bool:
    return hp is not None and isinstance(hp.value, int) and hp.value <= 0


def order_of(fight: Fight, who: Combatants) -> str:
    """The names in order, each with how they look if that is worth saying."""
    looks: dict[str, str] = {
        name: foe.health for name, foe in who.foes.items() if foe.health != "unhurt"
    }
    looks |= dict.fromkeys(who.present - who.able, "away") | dict.fromkeys(who.down, "down")
    return ", ".join(f"{n} ({looks[n]})" if n in looks else n for n in fight.order)
