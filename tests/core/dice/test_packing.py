from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from oddie._dice.odds.packing import packed_sum


@st.composite
def dense_weights(draw):
    low, step = draw(st.integers(-50, 50)), draw(st.sampled_from([3, 6]))
    ways = draw(st.lists(st.integers(1, 2**70), min_size=30, max_size=40))
    return {low + step * place: each for place, each in enumerate(ways)}


@given(dense_weights(), dense_weights())
def test_a_packed_sum_is_the_sum_of_every_pair(left, right):
    expected = Counter()
    for one, ways in left.items():
        for other, more in right.items():
            expected[one + other] += ways * more
    assert packed_sum(left, right) == expected


def test_values_far_apart_are_not_packed():
    assert packed_sum({0: 1, 1: 1, 10**20: 1}, {0: 1, 1: 1}) is None


def test_large_pools_add_and_subtract_exactly(table):
    outcomes = table.ok("odds 20d100-20d100").data["outcomes"]
    assert outcomes["-1980"] == outcomes["1980"] == f"1/{100**40}"
    assert len(outcomes) == 3961
