import math
import re
import subprocess
import sys
from html.parser import HTMLParser
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from msgspec.structs import replace
from PIL import Image, ImageColor

from oddie import Map, MapRoom
from oddie_chat.pictures import _layouts, _text, map_handout, map_pngs, map_svg
from oddie_chat.pictures._pages import pages
from oddie_chat.pictures._panels import panels
from oddie_chat.pictures._room import NAME_SIZE
from oddie_chat.pictures._shapes import LAMPLIGHT, Text
from oddie_chat.pictures._signs import LEGEND
from tests.support.charts import EVERY_SIGN, any_map, hall_of_rooms, prepared_palace
from tests.support.samples import sample

MARKUP = '"><script>alert(1)</script>'
SHRUNK_BY_A_CHAT = 1280


def words_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall("{*}text")]


def words_on(sheet):
    return [shape.text for shape in sheet.shapes if isinstance(shape, Text)]


def opened(file):
    return Image.open(BytesIO(file.data))


def lone_room(name, key=""):
    return Map(name, [MapRoom(1, name, 0, 0, 0, {}, name, key)])


def assert_is_a_telegram_photo(file):
    image = opened(file)
    assert image.format == "PNG"
    assert len(file.data) <= 10_000_000
    assert sum(image.size) <= 10_000
    assert max(image.size) <= 20 * min(image.size)


def test_the_plan_has_names_features_floors_and_a_legend():
    words = words_in(map_svg(EVERY_SIGN))
    assert {"Château", "Étude", "Келья", "Κρύπτη", "gold", "1 floor down"} <= set(words)
    assert [meaning for meaning in LEGEND if meaning in words] == [
        "the party",
        "door",
        "unexplored",
        "secret",
        "far doors, paired by letter",
        "stair up",
        "stair down",
    ]
    in_the_legend = 1
    assert [words.count(sign) - in_the_legend for sign in "AS?"] == [2, 1, 2]


def test_one_floor_has_only_its_own_rooms_and_signs():
    words = words_in(map_svg(replace(EVERY_SIGN, floor=-1)))
    assert words == ["Château", "N", "1 floor down", "5", "Κρύπτη", "3", "stair up"]


def test_the_party_s_room_is_lit():
    def is_lit(chart):
        """The picture's palette may be a shade off."""
        image = opened(map_pngs(chart)[0]).convert("RGB")
        colours = (colour for _, colour in image.getcolors())
        return any(math.dist(colour, ImageColor.getrgb(LAMPLIGHT)) < 5 for colour in colours)

    assert is_lit(EVERY_SIGN)
    assert not is_lit(replace(EVERY_SIGN, here=None))


@pytest.mark.parametrize("name", ["Éñüßçøå", "Łódź İğő", "Phòng ngủ", "Βιβλιοθήκη", "Зала їжі"])
@pytest.mark.parametrize("face", ["Medium", "Bold", "MediumItalic"])
def test_the_packaged_font_paints_accents_greek_and_cyrillic(name, face):
    letters, font = _text.typeset(_text.label(name, 0, 0, 28, face), 1)
    assert letters == name
    assert font.getname()[0].startswith("Alegreya Sans")


def test_a_letter_that_no_font_has_is_a_dot():
    assert _text.typeset(_text.label("a\U000f0000", 0, 0, 28), 1)[0] == "a·"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("rooms", "pixels"), [(10, 24), (200, 14)])
def test_every_room_is_drawn_once_and_legibly(rooms, pixels, seed):
    sheets = _layouts.for_phone(prepared_palace(rooms, seed))
    assert sorted(room.id for sheet in sheets for room in sheet.rooms) == [*range(1, rooms + 1)]
    for sheet in sheets:
        assert NAME_SIZE * SHRUNK_BY_A_CHAT / max(sheet.width, sheet.height) >= pixels


def pictures_of(rooms):
    return [{room.id for room in sheet.rooms} for sheet in _layouts.for_phone(Map("Map", rooms))]


def storey(floor, columns, rows, x=0):
    first = 1000 * floor + 10 * x
    rooms = hall_of_rooms(columns, rows).rooms
    return [replace(room, id=first + room.id, floor=floor, x=room.x + x) for room in rooms]


@pytest.mark.parametrize(("columns", "rows"), [(13, 1), (1, 12), (13, 12)])
def test_a_floor_that_fits_one_picture_is_not_cut_up(columns, rows):
    assert len(pictures_of(storey(0, columns, rows))) == 1
    assert len(panels(hall_of_rooms(columns, rows), 13, 12)) == 1


def test_small_floors_share_a_picture():
    assert len(pictures_of([room for floor in range(6) for room in storey(floor, 4, 3)])) == 1


def test_a_floor_in_several_panels_is_kept_on_one_picture():
    wings = storey(1, 13, 3) + storey(1, 13, 3, x=40)
    assert pictures_of(storey(0, 13, 8) + wings)[1] == {room.id for room in wings}


def test_a_far_wing_is_drawn_nearer_on_its_true_bearing():
    wing = [MapRoom(9, "Tower", 0, 40, -40, {})]
    [panel] = panels(Map("Map", storey(0, 2, 2) + wing), 13, 12)
    tower = panel.rooms[-1]
    assert (panel.lefts[tower.x], panel.tops[tower.y]) == (panel.columns - 1, 0)
    assert max(panel.columns, panel.rows) < 4


def test_the_party_s_picture_comes_first():
    chart = prepared_palace(200)
    for here in (1, 77, 200):
        first, *others = _layouts.for_phone(replace(chart, here=here))
        assert others
        assert here in [room.id for room in first.rooms]


@pytest.mark.parametrize(("columns", "rows"), [(50, 40), (2000, 1), (1, 2000)])
def test_a_vast_map_is_bounded_and_says_what_it_left_out(columns, rows):
    chart = hall_of_rooms(columns, rows, here=2000)
    sheets = _layouts.for_phone(chart)
    left_out = 2000 - sum(len(sheet.rooms) for sheet in sheets)
    assert f"Sheet 1 of 6 · {left_out:,} farther rooms left out" in words_on(sheets[0])
    assert "the party" in words_on(sheets[0])
    files = map_pngs(chart)
    assert len({file.name for file in files}) == _layouts.MOST_PICTURES
    for file in files:
        assert_is_a_telegram_photo(file)


def test_panels_never_overlap():
    for page in pages(panels(prepared_palace(200, seed=5), 8, 10), 8, 10):
        for a, b in combinations(page, 2):
            beside = a.x + a.width <= b.x or b.x + b.width <= a.x
            assert beside or a.y + a.height <= b.y or b.y + b.height <= a.y


@settings(max_examples=sample(6, full=20))
@given(any_map())
def test_any_map_can_be_drawn(chart):
    for file in map_pngs(chart):
        assert_is_a_telegram_photo(file)
    assert {str(room.id) for room in chart.rooms} <= set(words_in(map_svg(chart)))


def test_an_empty_map_says_so():
    assert "Nothing is mapped yet" in words_in(map_svg(Map("Blank", [])))


def test_markup_stays_text_in_svg():
    svg = ElementTree.fromstring(map_svg(lone_room(MARKUP)))
    tags = {each.tag.split("}")[1] for each in svg.iter()}
    assert tags == {"svg", "title", "rect", "path", "polygon", "text"}
    assert svg.get("aria-label") == svg.find("{*}title").text == f"{MARKUP}: a floor plan of 1 room"


def test_the_plan_never_holds_the_key():
    assert "assassin" not in map_svg(lone_room("Hall", key="an assassin"))


def test_the_handout_keys_every_room():
    chart = prepared_palace(200)
    page = map_handout(chart).data.decode()
    entries = re.findall(r"<li><b>(\d+)</b><span><b>(.*?)\.</b> (.*?)</span>", page)
    keyed = sorted((int(number), name, key) for number, name, key in entries)
    assert keyed == [(room.id, room.name, room.key) for room in chart.rooms]


def test_markup_stays_text_in_the_handout():
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed(map_handout(lone_room(MARKUP, key=MARKUP)).data.decode())
    assert "script" not in tags
    assert f" {MARKUP}" in texts


def test_importing_the_package_does_not_load_pillow():
    check = "import sys, oddie_chat.pictures; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
