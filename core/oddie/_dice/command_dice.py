"""The dice of one command: faces typed from real dice first, then the program's own."""

from collections.abc import Collection, Sequence
from typing import Literal

from oddie import limits
from oddie._errors import Refusal
from oddie._messages.blocks import Die
from oddie._messages.wording import clipped, counted
from oddie.ports import Dice

Hand = Literal["player", "referee", "program"]
"""Who would throw a die at a real table.

Typed faces feed a `player` or `referee` die, though a player is never asked for the latter.
Secret dice, card draws and picks of flavour are the `program`'s, and never take a typed face.
"""

_FATE_FACES = {"-1": -1, "-": -1, "0": 0, "1": 1, "+1": 1, "+": 1}
_ZERO_IS_HIGHEST = (10, 100, 1000)


class FacesWanted(BaseException):
    """Stops a command until its real dice are rolled. No plugin's `except` should catch it."""

    def __init__(self, dice: str, count: int, why: str) -> None:
        self.dice = dice
        self.count = count
        self.why = why


class CommandDice:
    def __init__(self, source: Dice) -> None:
        self.asked: Collection[Hand] = ()
        """The hands whose dice must be typed."""
        self.tape: list[int] = []
        """The program's own faces so far. A command that waited for dice is run again on them."""
        self.answers: list[str] = []
        """Faces given in answer to questions. They follow those typed with the command."""
        self._source = source
        # Both are stacks, with the next face last.
        self._typed: list[str] = []
        self._replay: list[int] = []
        self._typed_in_all = 0

    @property
    def has_typed_faces(self) -> bool:
        return bool(self._typed)

    @property
    def thrown(self) -> int:
        return len(self.tape) + self._typed_in_all

    def add_typed(self, faces: Sequence[str]) -> None:
        self._typed.extend(reversed(faces))
        self._typed_in_all += len(faces)

    def resume(self, tape: Sequence[int], answers: list[str]) -> None:
        self._replay.extend(reversed(tape))
        self.answers = answers
        self.add_typed(answers)

    def throw(
        self, count: int, sides: int, why: str = "", hand: Hand = "player", *, fate: bool = False
    ) -> list[Die]:
        if len(self.tape) + count > limits.COMMAND_DICE:
            raise Refusal(
                f"One command can roll {limits.COMMAND_DICE:,} dice at most. Split it up."
            )
        dice: list[Die] = []
        if hand != "program":
            while self._typed and len(dice) < count:
                dice.append(Die(sides, _read(self._typed.pop(), sides, fate), True, fate))
            count -= len(dice)
            if count and hand in self.asked:
                raise FacesWanted(f"d{'F' if fate else sides}", count, why)
        roll = self._replayed if self._replay else self._source.roll
        for _ in range(count):
            face = roll(sides)
            self.tape.append(face)
            dice.append(Die(sides, face - 2 if fate else face, False, fate))
        return dice

    def waive(self) -> None:
        self._typed_in_all -= len(self._typed)
        self._typed.clear()
        self.asked = ()

    def check_all_used(self) -> None:
        if self._typed:
            given = self._typed_in_all
            if used := given - len(self._typed):
                needed = counted(used, "die", "dice")
                raise Refusal(f"This roll needs {needed}, and you gave {given}. Give only {used}.")
            raise Refusal("That command rolls none of your dice. Send it without “rolled …”.")

    def _replayed(self, sides: int) -> int:
        face = self._replay.pop() if self._replay else 0
        return face if 1 <= face <= sides else self._source.roll(sides)


def _read(typed: str, sides: int, fate: bool) -> int:
    if fate:
        if typed not in _FATE_FACES:
            raise Refusal(f"A Fate die has no {clipped(typed)}. Its faces are -1, 0 and 1.")
        return _FATE_FACES[typed]
    if sides in _ZERO_IS_HIGHEST and typed == str(sides)[1:]:
        return sides
    if typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= sides:
        return int(typed)
    raise Refusal(f"A d{sides} has no {clipped(typed)}. Give a face from 1 to {sides}.")
