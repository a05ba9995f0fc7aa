from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oddie
from oddie import Refusal
from oddie.parts import Check, Outcome
from oddie.testing import Session
from tests.support.toy import plugin


def highest(faces):
    return Outcome(str(max(faces)))


@given(st.integers(1, 4), st.integers(1, 6), st.integers(1, 3))
def test_a_pools_odds_are_those_of_every_throw_in_order(count, sides, band):
    def read(faces):
        return Outcome(str(sorted(faces)))

    pooled = Check("", count, sides, read, pool=lambda face: face // band)
    plain = Check("", count, sides, lambda faces: read([face // band for face in faces]))
    assert pooled.odds() == plain.odds()


def test_twenty_dice_are_exact():
    odds = Check("", 20, 6, highest, pool=int).odds()
    assert (odds["6"], sum(odds.values())) == (6**20 - 5**20, 6**20)
    hits = Check("", 20, 10, lambda f: Outcome(str(sum(f))), pool=lambda face: face > 7).odds()
    assert Fraction(hits["4"], 10**20) == comb(20, 4) * Fraction(3**4 * 7**16, 10**20)


def test_odds_with_too_many_combinations_are_refused():
    with pytest.raises(Refusal, match="100,000 combinations"):
        Check("", 20, 6, highest).odds()


def test_a_revised_result_is_on_the_same_dice_which_are_counted_once():
    @oddie.command("Roll, and think again.")
    def twice(turn):
        dice = Check("First", 2, 6, highest).throw(turn)
        Check("First", 2, 6, highest).report(turn, dice)
        again = Check("Again", 2, 6, lambda faces: Outcome("low", data={"low": min(faces)}))
        again.revise(turn, dice)
        again.revise(turn, dice, Outcome("by fiat"))

    table = Session(plugin(commands=[twice]))
    assert table.ok("twice", [(6, 2), (6, 5)], low=2).text.splitlines() == [
        "First: 2d6 [2, 5] → 5",
        "Again: 2d6 [2, 5] → low",
        "Again: 2d6 [2, 5] → by fiat",
    ]
    assert table.ok("stats").data["dice"]["d6"]["rolls"] == 2
