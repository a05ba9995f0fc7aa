"""Chooses how much of a map goes on each sheet, for a phone, a web page or paper."""

from math import ceil

from oddie import Map, MapRoom, counted
from oddie_chat.pictures._pages import ENDLESS, Page, pages, rooms_on, tightened
from oddie_chat.pictures._panels import Panel, panels
from oddie_chat.pictures._sheets import Sheet, sheet

MOST_PICTURES = 6

_PHONE_SIZE = (13, 12)
"""Rooms across and down a picture. With more, names blur once a chat has shrunk it."""
_PAPER_SIZE = (9, 11)
_WEB_COLUMNS = 5, 13


def for_phone(chart: Map) -> list[Sheet]:
    """As few pictures as can be read. The party's comes first, and the farthest are left out."""
    packed = _party_first(chart, *_PHONE_SIZE)
    left_out = sum(len(rooms_on(page)) for page in packed[MOST_PICTURES:])
    more = f" · {counted(left_out, 'farther room')} left out" if left_out else ""
    return _numbered(chart, list(map(tightened, packed[:MOST_PICTURES])), more)


def for_paper(chart: Map) -> list[Sheet]:
    return _numbered(chart, _party_first(chart, *_PAPER_SIZE))


def for_web(chart: Map) -> Sheet:
    """One sheet, as narrow as its widest wing allows and as long as it needs."""
    fewest, most = _WEB_COLUMNS
    parts = panels(chart, most, ENDLESS)
    columns = max([fewest, *(ceil(panel.columns) for panel in parts)])
    return sheet(chart, pages(parts, columns, ENDLESS)[0])


def _party_first(chart: Map, columns: int, rows: int) -> list[Page]:
    """Pages from the party outward, or from the first room if the party is not on them."""
    parts = panels(chart, columns, rows)
    rooms = (room for panel in parts for room in panel.rooms)
    start = min(rooms, key=lambda room: (room.id != chart.here, room.id), default=None)
    if start:
        parts.sort(key=lambda panel: _remoteness(panel, start))
    return pages(parts, columns, rows)


def _remoteness(panel: Panel, start: MapRoom) -> tuple[int, int, int]:
    climb = panel.rooms[0].floor - start.floor
    steps = min(abs(room.x - start.x) + abs(room.y - start.y) for room in panel.rooms)
    return abs(climb), -climb, steps


def _numbered(chart: Map, packed: list[Page], more: str = "") -> list[Sheet]:
    if len(packed) == 1:
        return [sheet(chart, packed[0])]
    return [
        sheet(chart, page, f"Sheet {number} of {len(packed)}{more}")
        for number, page in enumerate(packed, 1)
    ]
