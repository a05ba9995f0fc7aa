import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.cells import cell_len

from oddie import Map, MapDoor, MapRoom, lines
from tests.support.charts import EVERY_SIGN, any_map, hall_of_rooms, prepared_palace


def drawn(chart, width=80):
    return "\n".join("".join(line) for line in lines(chart, width=width))


def test_every_sign_is_drawn_and_explained():
    assert drawn(EVERY_SIGN).splitlines() == [
        "Château · Starting floor",
        "         ?",
        "   ┏1━━━━┷━━━━━┓   ┌2──────────┐",
        "  A┨   Hall    ┠───┤   Étude   │",
        "   ┃  @ gold   ┃   │           │",
        "   ┗━━━━━━━━━━━┛   └▲?───┬─────┘",
        "                         §",
        "                   ┌3────┴─────┐",
        "                   │   Келья   │",
        "                   │           │",
        "                   └──────────▼┘",
        "",
        "Apart, to the west:",
        "   ┌4──────────┐",
        "   │玉座の間と…├A",
        "   │           │",
        "   └───────────┘",
        "",
        "Château · 1 floor down",
        "   ┌5──────────┐",
        "   │  Κρύπτη   │",
        "   │           │",
        "   └▲──────────┘",
        "@ you   ? unexplored   ▲ stair up   ▼ stair down   § secret door",
        "A far doors pair by letter",
    ]


def test_one_floor_has_only_its_own_rooms_and_signs():
    text = drawn(replace(EVERY_SIGN, floor=-1))
    assert "Hall" not in text
    assert text.splitlines()[-1] == "▲ stair up"


def test_doors_back_to_back_keep_both_signs():
    west = MapRoom(1, "West", 0, 0, 0, {"east": MapDoor(3, far=True, secret=True)})
    east = MapRoom(2, "East", 0, 1, 0, {"west": MapDoor(4, far=True, secret=True)})
    text = drawn(Map("Wall", [west, east]))
    assert "├§A" in text
    assert "§B┤" in text


def test_a_door_cut_by_the_edge_names_the_room_beyond():
    rooms = [
        MapRoom(n, "Hall", 0, n, 0, {"east": MapDoor(n + 1), "west": MapDoor(n - 1)})
        for n in range(1, 7)
    ]
    west, east = drawn(Map("Corridor", rooms), 40).split("…and further east:")
    assert "├4" in west
    assert "3┤" in east


def test_rooms_too_tiny_for_names_are_listed():
    assert "1 Gallery   2 Gallery" in drawn(hall_of_rooms(4, 1), 40)


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize("rooms", [200, 2000])
def test_a_great_palace_fits_with_every_room_once(rooms, width):
    chart = prepared_palace(200) if rooms == 200 else hall_of_rooms(50, 40)
    text = drawn(chart, width)
    numbers = re.findall(r"(?<=┌)\d+|(?<=[│┤])(?= ?\d+ *[│├])(?=.{4}[│├]) ?\d+", text)
    assert sorted(map(int, numbers)) == list(range(1, rooms + 1))
    assert max(map(cell_len, text.splitlines())) <= width


@given(any_map(), st.integers(12, 100))
def test_no_line_is_too_wide_or_holds_a_control_code(chart, width):
    for (line,) in lines(chart, width=width):
        assert cell_len(line) <= width
        assert not re.search("[\x00-\x1f\x7f-\x9f]", line)
