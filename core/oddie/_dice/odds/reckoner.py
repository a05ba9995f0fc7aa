"""The few operations on distributions from which the odds of any roll are built."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from oddie._dice.tree import Test
from oddie._errors import Refusal

D = TypeVar("D")


class Reckoner(Protocol[D]):
    """`D` is a distribution of whole numbers, or an estimate of one."""

    def die(self, weights: Mapping[int, int]) -> D:
        """Each value in proportion to its weight."""

    def combine(self, sign: str, left: D, right: D) -> D:
        """Arithmetic on two independent values."""

    def passing(self, value: D, test: Test) -> D:
        """1 where the value passes, and 0 where not."""

    def either(self, cases: Sequence[tuple[D, int]]) -> D:
        """One of the cases, in proportion to its weight."""

    def kept(self, dice: Sequence[tuple[D, int]], places: range, tally: Test | None) -> D:
        """The sum or tally of some places, in rising order, of so many of each die."""


def too_heavy(why: str = "would take more than about a second") -> Refusal:
    return Refusal(f"The exact odds of that {why}. Try fewer dice, or smaller ones.")
