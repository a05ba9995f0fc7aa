"""The yes/no oracle's d100, for any command that asks how likely something is."""

from dataclasses import dataclass
from typing import Any

from oddie._declarations.arguments import Choice, Options
from oddie._declarations.view import View
from oddie._language.words import whole_number
from oddie._tables import oracle


def _thresholds(view: View[Any]) -> dict[str, int]:
    rows = view.table(oracle.LIKELIHOODS.id).rows
    numbers = {row.cells[0]: whole_number(row.cells[-1].rstrip("% ")) for row in rows}
    return {name: n for name, n in numbers.items() if n is not None and 0 <= n <= 100}


def _likelihoods(view: View[Any]) -> dict[str, str]:
    return {name: f"yes {top} times in 100" for name, top in _thresholds(view).items()}


@dataclass(eq=False, repr=False)
class Likelihood(Choice):
    """An argument: `likely`, `remote` and so on, or the words that have replaced them."""

    name: str = "likelihood"
    """The handler's keyword argument."""
    options: Options = _likelihoods
    """The game's likelihoods."""


def yes_up_to(view: View[Any], likelihood: str | None, otherwise: int = oracle.EVEN) -> int:
    """The highest face of a d100 that means yes, at a likelihood or with none."""
    return _thresholds(view)[likelihood] if likelihood else otherwise


def oracle_answer(face: int, threshold: int) -> str:
    """What a d100 means: `yes, and`, `yes`, `yes, but`, `no, but`, `no` or `no, and`."""
    return oracle.ANSWERS[oracle.answer(face, threshold)]
