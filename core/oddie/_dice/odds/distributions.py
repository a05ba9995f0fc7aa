"""The few operations on distributions from which the odds of any roll are built."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from oddie._dice.tree import Test
from oddie._errors import Refusal

D = TypeVar("D")


class Distributions(Protocol[D]):
    """Operations on `D`, which is a distribution of whole numbers or an estimate of one."""

    def die(self, weights: Mapping[int, int]) -> D:
        """A die that gives each value in proportion to its weight."""

    def combine(self, sign: str, left: D, right: D) -> D:
        """Arithmetic on two independent values."""

    def passing(self, value: D, test: Test) -> D:
        """1 where the value passes, and 0 where not."""

    def mixture(self, cases: Sequence[tuple[D, int]]) -> D:
        """One of the cases, chosen in proportion to its weight."""

    def kept(self, dice: Sequence[tuple[D, int]], ranks: range, tally: Test | None) -> D:
        """The sum, or the tally, of the dice at these ranks when sorted from low to high.

        `dice` has each kind of die with the number of them.
        """


def too_costly(reason: str) -> Refusal:
    """Refuses to work out odds. `reason` is a whole sentence."""
    return Refusal(f"{reason} Try fewer dice, or smaller ones.")
