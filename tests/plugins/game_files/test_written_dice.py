"""Dice that players write, on a sheet or in a line."""

import pytest

from tests.support.game_files import playing

GAME = """
    [sheet]
    weapon = { kind = "text", start = "d4" }
    [moves.swing]
    args.who = "anyone"
    roll = "highest(terms(who.weapon))"
    outcomes."1+".name = "hit"
"""


@pytest.mark.parametrize(("dice", "total"), [("d8+d6", 5), ("2d6", 7), ("d6+d6+1", 6)])
def test_a_text_is_read_as_dice_term_by_term(dice, total):
    playing(GAME, f'join Ada weapon="{dice}"').ok("swing Ada rolled 2 5", total=total)


def test_a_foes_number_is_read_as_itself():
    playing(GAME, "gm: referee", "join Ada", "gm: foe Rat weapon=3").ok(
        "gm: as Ada swing Rat", total=3
    )


def test_a_text_that_is_no_dice_is_refused():
    playing(GAME, "join Ada weapon=sharp").refused("swing Ada", "can't read “sharp” as dice")


def test_a_group_of_dice_is_counted_by_size_and_not_thrown():
    game = """
        [groups]
        skills.any = { kind = "die", start = "d6" }
        [moves.tally]
        data.room = "count(skills < d12)"
    """
    playing(game, "join Ada aim=d8 run=d12 swim=d10").ok("tally", dice=[], room=2)
