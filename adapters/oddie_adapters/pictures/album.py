"""Chooses how much of a map goes on each sheet, for a phone, a web page or paper."""

from oddie import Map, counted
from oddie._messages.map_layout import rooms_shown
from oddie_adapters.pictures.panels import Panel, panels
from oddie_adapters.pictures.sheets import Page, Sheet, pages, rooms_on, sheet

MOST_PICTURES = 6

_PHONE_SIZES = ((6, 8), (8, 10), (10, 12), (12, 14))
"""Rooms across and down a picture. Past the last, names blur once a chat has shrunk it."""
_FEW_PICTURES = 3
_PAPER_SIZE = (9, 11)
_WEB_COLUMNS = 6, 12
_ENDLESS = 10**9


def for_phone(chart: Map) -> list[Sheet]:
    """As large as a few pictures allow. The party's comes first, and the farthest are left out."""
    for step, size in enumerate(_PHONE_SIZES):
        parts = panels(chart, *size)
        packed = pages(_party_first(chart, parts), *size)
        whole = len(parts) == len(panels(chart, _ENDLESS, _ENDLESS))
        if len(packed) <= (_FEW_PICTURES if whole else MOST_PICTURES * (step > 0)):
            break
    left_out = sum(len(rooms_on(page)) for page in packed[MOST_PICTURES:])
    more = f" · {counted(left_out, 'farther room')} left out" if left_out else ""
    return _numbered(chart, packed[:MOST_PICTURES], more)


def _party_first(chart: Map, parts: list[Panel]) -> list[Panel]:
    if not parts:
        return parts
    rooms = rooms_shown(chart)
    here = next((room for room in rooms if room.id == chart.here), rooms[0])

    def remoteness(panel: Panel) -> tuple[int, int, int]:
        floors = panel.rooms[0].floor - here.floor
        steps = min(abs(room.x - here.x) + abs(room.y - here.y) for room in panel.rooms)
        return abs(floors), -floors, steps

    return sorted(parts, key=remoteness)


def for_paper(chart: Map) -> list[Sheet]:
    return _numbered(chart, pages(_party_first(chart, panels(chart, *_PAPER_SIZE)), *_PAPER_SIZE))


def for_web(chart: Map) -> Sheet:
    """One sheet, as narrow as its widest wing allows and as long as it needs."""
    fewest, most = _WEB_COLUMNS
    parts = panels(chart, most, _ENDLESS)
    columns = max([fewest, *(panel.columns for panel in parts)])
    return sheet(chart, pages(parts, columns, _ENDLESS)[0])


def _numbered(chart: Map, packed: list[Page], more: str = "") -> list[Sheet]:
    if len(packed) == 1:
        return [sheet(chart, packed[0])]
    return [
        sheet(chart, page, f"Sheet {number} of {len(packed)}{more}")
        for number, page in enumerate(packed, 1)
    ]
