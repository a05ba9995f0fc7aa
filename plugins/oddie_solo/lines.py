"""What all writing on sheets shares: the dice in an entry, and the news of a change."""

from collections.abc import Callable
from typing import Any

from oddie import Aside, Audience, DiceResult, Refusal, Styled, Turn
from oddie.parts import SheetEntry, Value


class Amounts:
    """Rolls the entries of one command. What is added or taken is rolled once, for all sheets."""

    def __init__(self, turn: Turn[Any]) -> None:
        self._turn = turn
        self._results: dict[int, DiceResult] = {}
        self._heard_by: dict[int, list[Audience]] = {}

    def roller(
        self, index: int, entry: SheetEntry, line: Value, to: Audience
    ) -> Callable[[str], int]:
        """For `SheetEntry.write`. `index` is the entry's position, and `to` hears the dice."""

        def roll(dice: str) -> int:
            if entry.kind == "=" or index not in self._results:
                self._results[index] = self._turn.roll_dice(dice, entry.name)
                self._heard_by[index] = []
            result, heard_by = self._results[index], self._heard_by[index]
            _check_gives_nothing_away(result, line.name, to)
            if not any(each.table or each == to for each in heard_by):
                self._turn.tell(*result.shown, to=to)
                heard_by.append(to)
            return result.total

        return roll


def _check_gives_nothing_away(result: DiceResult, name: str, to: Audience) -> None:
    if result.audience.table:
        return
    if to.table:
        raise Refusal(f"Everyone can see {name}, so that would give a secret value away.")
    if not {*to.players} <= {*result.audience.players}:
        raise Refusal(f"A player can see {name}, so that would give a secret value away.")


def title(line: Value) -> str:
    return f"{line.sheet}'s {line.name}" if line.sheet else line.name


def change_of(line: Value, before: str | None) -> Aside:
    change = [f"{before} → "] if before not in (None, "", line.reading) else []
    return Aside([f"{title(line)}: ", *change, Styled(line.reading)])


def revealed(line: Value) -> Aside:
    return Aside([f"Revealed: {title(line)} is ", Styled(line.reading), "."])
