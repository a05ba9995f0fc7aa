"""The odds of a whole line of dice notation."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from oddie._dice.odds.estimate import Estimate
from oddie._dice.odds.reckoner import D, Reckoner
from oddie._dice.odds.walk import Cut, Walk, Weights
from oddie._dice.parser import parse
from oddie._dice.tree import Expression


class Odds(Struct, frozen=True):
    """Totals in rising order, with their weights: of each expression, and of all added up."""

    each: Sequence[tuple[Expression, Weights]]
    in_all: Weights
    cuts: Sequence[Cut]


def price(text: str, values: Mapping[str, int]) -> float:
    """The microseconds that `odds` should take. Refuses what would take too long."""
    estimate = Estimate()
    each, in_all, _ = _reckon(text, estimate, values)
    for shape in (*each, in_all):
        estimate.listing(shape)
    return estimate.price


def odds(text: str, values: Mapping[str, int]) -> Odds:
    return _odds(text, tuple(values.items()))


# A read in company runs twice, the second time for the table's view.
@lru_cache(maxsize=4)
def _odds(text: str, values: tuple[tuple[str, int], ...]) -> Odds:
    price(text, dict(values))
    from oddie._dice.odds.exact import Exact

    each, in_all, cuts = _reckon(text, Exact(), dict(values))
    *weights, whole = ({n: ways for n, ways in d.items() if ways} for d in (*each, in_all))
    return Odds(list(zip(parse(text), weights, strict=True)), whole, list(dict.fromkeys(cuts)))


def _reckon(
    text: str, reckoner: Reckoner[D], values: Mapping[str, int]
) -> tuple[list[D], D, list[Cut]]:
    walk, expressions = Walk(reckoner, values), parse(text)
    each = [walk.total(expression.node) for expression in expressions]
    in_all = walk.sum(zip(each, (expression.repeats for expression in expressions), strict=True))
    return each, in_all, walk.cuts
