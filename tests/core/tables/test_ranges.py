import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddie import Refusal
from oddie._tables.guessing import find_dice, guess_die
from oddie._tables.ranges import OPEN_END, die_totals, range_written, read_ranges


@pytest.mark.parametrize(
    ("text", "ranges"),
    [
        ("4", [(4, 4)]),
        ("1.", [(1, 1)]),
        ("1 - 12", [(1, 12)]),
        ("01-04", [(1, 4)]),
        ("2–3", [(2, 3)]),
        ("1—16", [(1, 16)]),
        ("00", [(100, 100)]),
        ("97-00", [(97, 100)]),
        ("97-0", [(97, 100)]),
        ("9-0", [(9, 10)]),
        ("00-04", [(0, 4)]),
        ("11,12", [(11, 12)]),
        ("1, 3 or 5", [(1, 1), (3, 3), (5, 5)]),
        ("-2", [(-2, -2)]),
        ("-3 to -1", [(-3, -1)]),
        ("-3--1", [(-3, -1)]),
        ("1--3", [(1, 3)]),
        ("10+", [(10, OPEN_END)]),
        ("6 or less", [(-OPEN_END, 6)]),
        ("<3", [(-OPEN_END, 2)]),
        ("6-3", None),
        ("2d6", None),
        ("1/2", None),
        ("", None),
    ],
)
def test_ranges_are_read_as_meant(text, ranges):
    assert read_ranges(text) == ranges


@given(st.integers(-999, 999), st.integers(0, 999))
def test_a_written_range_reads_back(low, size):
    assert read_ranges(range_written(low, low + size)) == [(low, low + size)]


@pytest.mark.parametrize(
    ("rows", "die"),
    [
        ("1,2-5,6", "d6"),
        ("2,3-11,12", "2d6"),
        ("3-10,11-18", "3d6"),
        ("11-16,21-66", "d66"),
        ("111-356,361-666", "d666"),
        ("1-30,31-66", "d066"),
        ("1-6,7-9,10+", "d10"),
        ("6-,7-9,10+", "2d6"),
        ("-2,-1 to 1,2", "d5-3"),
    ],
)
def test_the_ranges_tell_the_die(rows, die):
    assert guess_die([read_ranges(row)[0] for row in rows.split(",")]) == die


def test_dice_are_found_in_words():
    assert find_dice("Roll 1D20, then 2d6 + 1, d% or a W6 in room K3") == [
        "d20",
        "2d6+1",
        "d100",
        "d6",
    ]


def test_totals():
    assert list(die_totals("2d4+1")) == [3, 4, 5, 6, 7, 8, 9]
    assert list(die_totals("d66"))[4:8] == [15, 16, 21, 22]
    for die in ("d0", "d2000000", "2d66", "many"):
        with pytest.raises(Refusal, match="not a table's die"):
            die_totals(die)
