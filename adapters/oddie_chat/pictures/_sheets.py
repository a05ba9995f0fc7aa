"""Draws a page of panels as a sheet, with a title, a key and a legend, for both back ends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from oddie import Map, MapRoom
from oddie_chat.pictures import _outside as outside
from oddie_chat.pictures._key import Key
from oddie_chat.pictures._pages import (
    PADDING,
    Page,
    Spot,
    caption_height,
    extent,
    filled,
    rooms_on,
    size_of,
)
from oddie_chat.pictures._plan import PlanDrawer
from oddie_chat.pictures._room import ROOM_WIDTH
from oddie_chat.pictures._shapes import INK, PAPER, RULE, SOFT_INK, Box, Polygon, Shape, Strokes
from oddie_chat.pictures._signs import LEGEND
from oddie_chat.pictures._text import label, tidy, width_of

_MARGIN = 26
_HEAD = 104
_NARROWEST = 620
_LEGEND_SIZE, _LEGEND_PITCH = 25, 42


class Sheet(NamedTuple):
    title: str
    width: int
    height: int
    shapes: Sequence[Shape]
    rooms: Sequence[MapRoom]


def sheet(chart: Map, page: Page, note: str = "") -> Sheet:
    key = Key(rooms_on(page))
    used_width, used_height = extent(page)
    inner = max(_NARROWEST - 2 * _MARGIN, used_width, key.least_width)
    width = inner + 2 * _MARGIN
    # A wide sheet is shown smaller, so its title is set larger.
    grown = max(1, width / 1100)
    top = _HEAD * grown
    drawer = PlanDrawer(chart)
    shapes = list(_head(chart.title, note if page else "Nothing is mapped yet", width, grown))
    for spot in filled(page, inner):
        x, y = _MARGIN + spot.x, top + spot.y
        if len(page) > 1:
            shapes.append(Box(x, y, spot.width, spot.height, None, RULE, 2, radius=8))
        shapes.extend(_panel(drawer, spot, x, y))
    entries, bottom = key.drawn(_MARGIN, top + used_height, inner)
    shapes += entries
    for row in _legend_rows(drawer.used | key.kinds, inner):
        bottom += _LEGEND_PITCH
        shapes.extend(_legend_row(row, width / 2, bottom - 8))
    height = round(bottom + _MARGIN + 14)
    paper = [Box(0, 0, width, height, PAPER), Box(10, 10, width - 20, height - 20, None, RULE, 2)]
    return Sheet(tidy(chart.title), width, height, [*paper, *shapes], rooms_on(page))


def _panel(drawer: PlanDrawer, spot: Spot, x: float, y: float) -> Iterator[Shape]:
    """The plan in the middle of its frame, between its captions."""
    panel, middle = spot.panel, x + spot.width / 2
    if panel.caption:
        yield label(panel.caption, middle, y + 24, 28, "Bold", within=spot.width - 20)
    spare = (spot.height - size_of(panel)[1]) / 2
    top = y + spare + PADDING + caption_height(panel)
    yield from drawer.plan(panel, middle - panel.columns * ROOM_WIDTH / 2, top)
    if panel.walls and not panel.vacant:
        yield from outside.caption(panel.walls, middle, y + spot.height - spare - 26)


def _head(title: str, note: str, width: int, grown: float) -> Iterator[Shape]:
    left, within = _MARGIN + 8, width - 150
    yield label(
        title, left, (44 if note else 56) * grown, 44 * grown, "Bold", within=within, anchor=0
    )
    if note:
        size = 24 * grown
        yield label(note, left, 80 * grown, size, "MediumItalic", SOFT_INK, within=within, anchor=0)
    x, y = width - _MARGIN - 26, 68
    yield label("N", x, y - 36, 22, "Bold")
    yield Strokes([((x - 18, y), (x + 18, y))], SOFT_INK, 1.5)
    yield Polygon([(x, y - 24), (x + 7, y), (x - 7, y)], INK)
    yield Polygon([(x, y + 22), (x + 7, y), (x - 7, y)], RULE)


def _entry_width(meaning: str) -> float:
    return width_of(meaning, _LEGEND_SIZE) + 70


def _legend_rows(used: set[str], width: int) -> list[list[str]]:
    """As few rows as fit, and of even length, so that the last is not one lonely sign."""
    meanings = [meaning for meaning in LEGEND if meaning in used]
    rows = _rows_within(meanings, width)
    narrower = (_rows_within(meanings, less) for less in range(width // 2, width, 20))
    return next((even for even in narrower if len(even) == len(rows)), rows)


def _rows_within(meanings: Sequence[str], width: int) -> list[list[str]]:
    rows: list[list[str]] = []
    for meaning in meanings:
        if not rows or sum(map(_entry_width, [*rows[-1], meaning])) > width:
            rows.append([])
        rows[-1].append(meaning)
    return rows


def _legend_row(row: Sequence[str], middle: float, y: float) -> Iterator[Shape]:
    x = middle - sum(map(_entry_width, row)) / 2 + 12
    for meaning in row:
        yield from LEGEND[meaning](x + 18, y)
        yield label(meaning, x + 44, y, _LEGEND_SIZE, colour=SOFT_INK, anchor=0)
        x += _entry_width(meaning)
