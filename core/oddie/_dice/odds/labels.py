"""The odds of a function of dice, found by running it on every combination of faces."""

from collections import Counter
from collections.abc import Callable
from math import lcm

from oddie import limits
from oddie._dice.odds.distributions import too_costly

Throw = Callable[[int], int]


def check_combinations(count: int) -> None:
    if count > limits.ODDS_COMBINATIONS:
        raise too_costly(
            f"The exact odds of that would try more than {limits.ODDS_COMBINATIONS:,} "
            "combinations of faces."
        )


def labels(outcome: Callable[[Throw], str]) -> dict[str, int]:
    """Each label's weight, in order of first appearance. Later dice may depend on earlier ones."""
    counts: Counter[tuple[str, int]] = Counter()
    faces: list[int] = []
    while True:
        run = _Run(faces)
        label = str(outcome(run.throw))
        counts[label, run.combinations] += 1
        while faces and faces[-1] == run.sides[len(faces) - 1]:
            faces.pop()
        if not faces:
            break
        faces[-1] += 1
    whole = lcm(*(combinations for _, combinations in counts))
    weights: Counter[str] = Counter()
    for (label, combinations), count in counts.items():
        weights[label] += count * whole // combinations
    return dict(weights)


class _Run:
    """Gives the faces so far, and then ones.

    No run may be rarer than one in the limit, so there cannot be more runs than that; and the
    first run shows up most functions that are too heavy.
    """

    def __init__(self, faces: list[int]) -> None:
        self._faces = faces
        self.sides: list[int] = []
        self.combinations = 1

    def throw(self, sides: int) -> int:
        self.sides.append(sides)
        self.combinations *= sides
        check_combinations(max(self.combinations, len(self.sides)))
        if len(self._faces) < len(self.sides):
            self._faces.append(1)
        return self._faces[len(self.sides) - 1]
