"""Dice that give the faces a test has listed."""

from collections import deque
from collections.abc import Iterable


class ScriptedDice:
    """Gives listed (sides, face) pairs in order, and fails on any other die."""

    def __init__(self, script: Iterable[tuple[int, int]]) -> None:
        self.left = deque(script)

    def roll(self, sides: int) -> int:
        if not self.left:
            raise AssertionError(f"a d{sides} was rolled, but the script has run out")
        expected, face = self.left.popleft()
        if expected != sides or not 1 <= face <= sides:
            raise AssertionError(f"a d{sides} was rolled, but the script has d{expected}={face}")
        return face
