"""How likely a thing is, in the words that `ask` and `scene` take."""

from typing import Any

from oddie._engine.view import View
from oddie._language.arguments import Choice, whole_number
from oddie._tables import oracle


def threshold(view: View[Any], likelihood: str | None, otherwise: int = oracle.EVEN) -> int:
    """The highest face of a d100 that means yes."""
    return _thresholds(view)[likelihood] if likelihood else otherwise


def _thresholds(view: View[Any]) -> dict[str, int]:
    rows = view.table(oracle.LIKELIHOODS.id).rows
    numbers = {row.cells[0]: whole_number(row.cells[-1].rstrip("% ")) for row in rows}
    return {name: n for name, n in numbers.items() if n is not None and 0 <= n <= 100}


def _likelihoods(view: View[Any]) -> dict[str, str]:
    return {name: f"yes {top} times in 100" for name, top in _thresholds(view).items()}


LIKELIHOOD = Choice("likelihood", _likelihoods, optional=True)
