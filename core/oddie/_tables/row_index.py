"""Finds the rows for a total without going through them all."""

from bisect import bisect_right
from collections.abc import Sequence

from oddie._tables.table import Row

_SHORT = 32
"""Going through so few rows is quicker than a search."""


class RowIndex:
    """A segment tree of the rows' highs, in order of their lows. Rows may overlap in any way."""

    def __init__(self, rows: Sequence[Row]) -> None:
        lows = [row.low for row in rows]
        self._order = sorted(range(len(rows)), key=lows.__getitem__)
        self._lows = sorted(lows)
        highs = [rows[index].high for index in self._order]
        self._levels = [highs]
        """Each holds the greater of each pair in the one before."""
        while len(highs) > _SHORT:
            pairs = zip(highs[::2], [*highs[1::2], highs[-1]], strict=False)
            highs = [left if left > right else right for left, right in pairs]
            self._levels.append(highs)

    def covering(self, total: int) -> list[int]:
        """The index of each row that has this total, in the table's order."""
        last = bisect_right(self._lows, total) - 1
        nodes: Sequence[int] = range(len(self._levels[-1]))
        for depth in range(len(self._levels) - 1, -1, -1):
            highs, end = self._levels[depth], last >> depth
            nodes = [node for node in nodes if node <= end and highs[node] >= total]
            if depth:
                nodes = [child for node in nodes for child in (2 * node, 2 * node + 1)]
        return sorted([self._order[node] for node in nodes])

    def clamped(self, total: int) -> int:
        """A total that a bonus took off the end of the table counts as that end."""
        return max(self._lows[0], min(total, max(self._levels[-1])))
