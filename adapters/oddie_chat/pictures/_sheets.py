"""Lays panels out on sheets, each with a title and a legend. Both back ends draw these."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from oddie import Map, MapRoom
from oddie_chat.pictures._panels import Panel
from oddie_chat.pictures._plan import ROOM_HEIGHT, ROOM_WIDTH, PlanDrawer
from oddie_chat.pictures._shapes import INK, PAPER, RULE, SOFT_INK, Box, Polygon, Shape, Strokes
from oddie_chat.pictures._signs import LEGEND
from oddie_chat.pictures._text import label, tidy, width_of

_MARGIN = 26
_HEAD = 104
_PADDING = 30
_CAPTION = 34
_GUTTER = 14
_NARROWEST = 620
_LEGEND_SIZE, _LEGEND_PITCH = 25, 42


class Spot(NamedTuple):
    """Where a panel's frame lies on its page."""

    panel: Panel
    x: int
    y: int
    width: int
    height: int


Page = list[Spot]


class Sheet(NamedTuple):
    title: str
    width: int
    height: int
    shapes: Sequence[Shape]
    rooms: Sequence[MapRoom]


def pages(panels: Sequence[Panel], columns: int, rows: int) -> list[Page]:
    """Packs panels, in order, on pages that would each hold one of this size."""
    width, height = _frame(columns, rows, captioned=True)
    packed: list[Page] = [[]]
    for panel in panels:
        page = packed[-1]
        # Floors read in order where they can, but filling a gap is better than another page.
        tops = [page[-1].y if page else 0, 0]
        spot = next(
            filter(None, (_free_spot(page, panel, top, width, height) for top in tops)), None
        )
        if spot is None:
            packed.append([])
        packed[-1].append(spot or Spot(panel, 0, 0, *_size(panel)))
    return packed


def _frame(columns: int, rows: int, *, captioned: bool) -> tuple[int, int]:
    height = rows * ROOM_HEIGHT + 2 * _PADDING + _CAPTION * captioned
    return columns * ROOM_WIDTH + 2 * _PADDING, height


def _size(panel: Panel) -> tuple[int, int]:
    return _frame(panel.columns, panel.rows, captioned=bool(panel.caption))


def _free_spot(page: Page, panel: Panel, top: int, width: int, height: int) -> Spot | None:
    wide, tall = _size(panel)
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


def sheet(chart: Map, page: Page, note: str = "") -> Sheet:
    used_width = max((spot.x + spot.width for spot in page), default=0)
    width = max(_NARROWEST, used_width + 2 * _MARGIN)
    # A wide sheet is shown smaller, so its title is set larger.
    grown = max(1, width / 1100)
    left, top = (width - used_width) / 2, _HEAD * grown
    drawer = PlanDrawer(chart)
    shapes = list(_head(chart.title, note if page else "Nothing is mapped yet", width, grown))
    for panel, x, y, wide, tall in page:
        x_at, y_at = left + x, top + y
        if len(page) > 1:
            shapes.append(Box(x_at, y_at, wide, tall, None, RULE, 2, radius=8))
        if panel.caption:
            middle, within = x_at + wide / 2, wide - 20
            shapes.append(label(panel.caption, middle, y_at + 24, 28, "Bold", within=within))
        plan_top = y_at + _PADDING + _CAPTION * bool(panel.caption)
        shapes.extend(drawer.plan(panel, x_at + _PADDING, plan_top))
    bottom = top + max((spot.y + spot.height for spot in page), default=0)
    for row in _legend_rows(drawer.used, width - 2 * _MARGIN):
        bottom += _LEGEND_PITCH
        shapes.extend(_legend_row(row, width / 2, bottom - 8))
    height = round(bottom + _MARGIN + 14)
    paper = [Box(0, 0, width, height, PAPER), Box(10, 10, width - 20, height - 20, None, RULE, 2)]
    return Sheet(tidy(chart.title), width, height, [*paper, *shapes], rooms_on(page))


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


def _legend_rows(used: set[str], width: float) -> list[list[str]]:
    rows: list[list[str]] = []
    meanings = [meaning for meaning in LEGEND if meaning in used]
    length = sum(map(_entry_width, meanings))
    for meaning in meanings:
        so_far = sum(map(_entry_width, rows[-1])) if rows else width
        # Rows of even length, so that the last is not one lonely sign.
        if so_far + _entry_width(meaning) > width or so_far > length / ceil(length / width):
            rows.append([])
        rows[-1].append(meaning)
    return rows


def _legend_row(row: Sequence[str], middle: float, y: float) -> Iterator[Shape]:
    x = middle - sum(map(_entry_width, row)) / 2 + 12
    for meaning in row:
        yield from LEGEND[meaning](x + 18, y)
        yield label(meaning, x + 44, y, _LEGEND_SIZE, colour=SOFT_INK, anchor=0)
        x += _entry_width(meaning)
