"""The sources of chance that need nothing from the world."""

import random
from collections import deque
from collections.abc import Iterable


class SeededDice:
    """The same faces for the same seed, on every machine and every Python."""

    def __init__(self, seed: int) -> None:
        # Only `random()` is promised to stay the same between Python versions.
        self._fraction = random.Random(seed).random

    def roll(self, sides: int) -> int:
        return int(self._fraction() * sides) + 1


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
