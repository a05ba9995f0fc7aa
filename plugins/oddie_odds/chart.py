"""Bar charts, narrow enough for a phone. Figures come first, so bars line up in any font."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, count, groupby
from math import gcd

from oddie import Grid

_BAR_CELLS = 12
_FEWEST_CELLS = 4
_TOTAL_AND_BAR = 19
"""The columns left for the total and the bar, on a phone 36 columns wide."""
_EIGHTHS = " ▏▎▍▌▋▊▉"
_FIGURE_SPACE = "\u2007"
_SINGLE_ROWS = 36
"""Enough for d66. More totals than this are put in bands."""
_BANDS = 20
_TAIL = Fraction(1, 2_000)
"""In a long chart, the totals at either end that together are rarer than this share a row."""


def percent(chance: Fraction) -> str:
    """Never rounded to 0% or 100% unless that is exact."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = round(chance * 1_000)
    return "<0.1%" if tenths == 0 else ">99.9%" if tenths == 1_000 else f"{tenths / 10}%"


def decimal(number: Fraction) -> str:
    whole, hundredths = divmod(round(abs(number) * 100), 100)
    digits = f"{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")
    return f"−{digits}" if number < 0 and digits != "0" else digits


def bar(weight: int, longest: int, width: int = _BAR_CELLS) -> str:
    cells, eighths = divmod(max(round(Fraction(weight * width * 8, longest)), weight > 0), 8)
    return ("█" * cells + _EIGHTHS[eighths]).rstrip()


def aligned(rows: Sequence[Sequence[str]], columns: range) -> list[list[str]]:
    """Rows with some columns pushed to the right, by spaces as wide as a digit."""
    widths = {at: max(len(row[at]) for row in rows) for at in columns}
    return [
        [cell.rjust(widths.get(at, 0), _FIGURE_SPACE) for at, cell in enumerate(row)]
        for row in rows
    ]


def label_chart(weights: Mapping[str, int]) -> Grid:
    whole, longest = sum(weights.values()), max(weights.values())
    rows = [(name, percent(Fraction(n, whole)), bar(n, longest)) for name, n in weights.items()]
    return Grid(aligned(rows, range(1, 2)), ("Outcome", "Chance"))


def total_chart(weights: Mapping[int, int]) -> Grid:
    """`weights` is in rising order of total."""
    bands = list(_bands(weights))
    whole = at_least = sum(weights.values())
    longest = max(weight for _, weight in bands)
    width = min(_BAR_CELLS, max(_FEWEST_CELLS, _TOTAL_AND_BAR - max(len(n) for n, _ in bands)))
    rows = []
    for name, weight in bands:
        chances = (percent(Fraction(n, whole)) for n in (weight, at_least))
        rows.append((name, *chances, bar(weight, longest, width)))
        at_least -= weight
    return Grid(aligned(rows, range(3)), ("Total", "Chance", "At least"))


def band_width(span: int, most: int = _BANDS) -> int:
    """The smallest round width that covers a span in at most `most` bands."""
    widths: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(width for width in widths if width * most >= span)


def band_name(low: int, high: int) -> str:
    name = str(low) if low == high else f"{low}{'–' if low >= 0 else ' to '}{high}"
    return name.replace("-", "−")


def _bands(weights: Mapping[int, int]) -> Iterator[tuple[str, int]]:
    totals = list(weights)
    low, high = (totals[0], totals[-1]) if len(totals) <= _BANDS + 1 else _bulk(weights)
    width = 1
    if sum(low <= total <= high for total in totals) > _SINGLE_ROWS:
        step = gcd(*(total - low for total in totals))
        width = step * band_width((high - low) // step + 1)
    origin = int(low == 1)  # So that a d100 goes 1–5, 6–10.
    first, last = (low - origin) // width, (high - origin) // width

    def band(total: int) -> int:
        return max(first - 1, min(last + 1, (total - origin) // width))

    for _, members in groupby(totals, band):
        run = list(members)
        yield band_name(run[0], run[-1]), sum(weights[total] for total in run)


def _bulk(weights: Mapping[int, int]) -> tuple[int, int]:
    """The lowest and highest totals that are not in a tail."""
    totals, running = list(weights), list(accumulate(weights.values()))
    tail = int(running[-1] * _TAIL)
    first, last = bisect_right(running, tail), bisect_right(running, running[-1] - tail - 1)
    return totals[first], totals[last]
