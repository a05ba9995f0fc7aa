"""Packs panels on pages."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, sqrt
from typing import NamedTuple

from oddie import MapRoom
from oddie_chat.pictures import _outside as outside
from oddie_chat.pictures._panels import Panel
from oddie_chat.pictures._room import ROOM_HEIGHT, ROOM_WIDTH

PADDING = 30
ENDLESS = 10**9
"""A height that any page fits in."""
_CAPTION = 34

_GUTTER = 14
_ABOVE_AND_BELOW = 400
"""About what a title, a key and a legend add to a page's height."""
_TALLEST = 1.2
"""A phone shows a picture as wide as its screen until it is this much taller than wide."""
_SHARP = 2000
"""A chat shrinks a picture by its longest side, which up to this length costs no legibility."""
_MOST_REARRANGED = 40


class Spot(NamedTuple):
    """Where a panel's frame lies on its page."""

    panel: Panel
    x: int
    y: int
    width: int
    height: int


Page = list[Spot]


def pages(panels: Sequence[Panel], columns: int, rows: int) -> list[Page]:
    """Packs panels, in order, on pages that would each hold one of this size.

    A floor's panels stay together if a page can hold them all.
    """
    width = columns * ROOM_WIDTH + 2 * PADDING
    height = rows * ROOM_HEIGHT + 2 * PADDING + _CAPTION + outside.CAPTION_HEIGHT
    packed: list[Page] = [[]]
    for _, each in groupby(panels, lambda panel: panel.rooms[0].floor):
        floor = list(each)
        if len(floor) <= _MOST_REARRANGED and _add_whole(packed, floor, width, height):
            continue
        for panel in floor:
            if not _add(packed[-1], panel, width, height):
                packed.append([Spot(panel, 0, 0, *size_of(panel))])
    return packed


def _add_whole(packed: list[Page], floor: Sequence[Panel], width: int, height: int) -> bool:
    tallest_first = sorted(floor, key=lambda panel: -panel.rows)
    # A gap on one of the last few pages will do, and looking no further back keeps this quick.
    for index in range(max(0, len(packed) - 3), len(packed) + 1):
        trial = list(packed[index]) if index < len(packed) else []
        if all(_add(trial, panel, width, height) for panel in tallest_first):
            packed[index : index + 1] = [trial]
            return True
    return False


def _add(page: Page, panel: Panel, width: int, height: int) -> bool:
    # Floors read in order where they can, but filling a gap is better than another page.
    for top in (page[-1].y if page else 0, 0):
        if spot := _free_spot(page, panel, top, width, height):
            page.append(spot)
            return True
    return False


def caption_height(panel: Panel) -> int:
    return _CAPTION if panel.caption else 0


def size_of(panel: Panel) -> tuple[int, int]:
    width = ceil(panel.columns * ROOM_WIDTH) + 2 * PADDING
    height = ceil(panel.rows * ROOM_HEIGHT) + 2 * PADDING + caption_height(panel)
    if panel.walls and not panel.vacant:
        return max(width, outside.CAPTION_WIDTH), height + outside.CAPTION_HEIGHT
    return width, height


def _free_spot(page: Page, panel: Panel, top: int, width: int, height: int) -> Spot | None:
    wide, tall = size_of(panel)
    near = [spot for spot in page if spot.y + spot.height + _GUTTER > top]
    for y in sorted({top, *(spot.y + spot.height + _GUTTER for spot in near)}):
        level = [s for s in near if s.y - tall - _GUTTER < y < s.y + s.height + _GUTTER]
        for x in sorted({0, *(spot.x + spot.width + _GUTTER for spot in level)}):
            clear = all(x >= s.x + s.width + _GUTTER or x + wide + _GUTTER <= s.x for s in level)
            if clear and x + wide <= width and y + tall <= height:
                return Spot(panel, x, y, wide, tall)
    return None


def rooms_on(page: Page) -> list[MapRoom]:
    return [room for spot in page for room in spot.panel.rooms]


def extent(page: Page) -> tuple[int, int]:
    width = max((spot.x + spot.width for spot in page), default=0)
    return width, max((spot.y + spot.height for spot in page), default=0)


def tightened(page: Page) -> Page:
    """The same panels in the shape that a phone shows largest, from the top floor if it can."""
    if not 1 < len(page) <= _MOST_REARRANGED:
        return page
    downward = sorted((spot.panel for spot in page), key=lambda panel: -panel.rooms[0].floor)
    tallest_first = sorted(downward, key=lambda panel: -panel.rows)
    widest = max(spot.width for spot in page)
    square = sqrt(sum(spot.width * spot.height for spot in page))
    widths = sorted({max(widest, round(square * share)) for share in (0.8, 0.95, 1.1, 1.25, 1.4)})
    choices = [(_span(page) * 1.1, page)]
    for order, handicap in ((downward, 1), (tallest_first, 1.1)):
        for width in widths:
            trial: Page = []
            for panel in order:
                _add(trial, panel, width, ENDLESS)
            if _longest_side(trial) <= max(_longest_side(page), _SHARP):
                choices.append((_span(trial) * handicap, trial))
    return min(choices, key=lambda choice: choice[0])[1]


def _longest_side(page: Page) -> int:
    width, height = extent(page)
    return max(width, height + _ABOVE_AND_BELOW)


def _span(page: Page) -> float:
    """How wide a screen must be to show the page at full size."""
    width, height = extent(page)
    return max(width, (height + _ABOVE_AND_BELOW) / _TALLEST)


def filled(page: Page, width: int) -> Page:
    """The frames, each grown to the right and then down into any space that is left beside it."""
    if len(page) > _MOST_REARRANGED:
        return page
    spots, height = list(page), extent(page)[1]
    for index, spot in enumerate(spots):
        level = (s for s in spots if s.y < spot.y + spot.height and spot.y < s.y + s.height)
        right = min((s.x - _GUTTER for s in level if s.x > spot.x), default=width)
        spots[index] = spot._replace(width=right - spot.x)
    for index, spot in enumerate(spots):
        stacked = (s for s in spots if s.x < spot.x + spot.width and spot.x < s.x + s.width)
        bottom = min((s.y - _GUTTER for s in stacked if s.y > spot.y), default=height)
        spots[index] = spot._replace(height=bottom - spot.y)
    return spots
