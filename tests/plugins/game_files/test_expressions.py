"""What expressions and texts come to."""

import pytest

from tests.support.game_files import playing

GAME = """
    [sheet]
    grit = 3
    skill = { kind = "die", start = "d8" }
    hurt = true
    calm = false
    trade = { kind = "text", start = "Hedge witch" }
    rank = { ladder = "rank", start = "hard" }
    [groups]
    marks = ["hurt", "calm"]
    [ladders]
    rank = ["easy", "hard", "grim"]
    [lists.gear]
    fields.weight = 2
    [moves.try]
    roll.pool = "4d6"
"""


def worked_out(expression):
    table = playing(
        f'{GAME}    data.value = """{expression}"""', "join Ada", "gear rope", "gear lamp"
    )
    return table.ok("try rolled 2 6 6 3").data["value"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * grit - 4", 3),
        ("(1 + 2) * @grit", 9),
        ("-7 / 2", -4),
        ("7 % 4 − 1", 2),
        ("pool", 17),
        ("pool >= 7", True),
        ("count(pool >= 6)", 2),
        ("count(pool < grit)", 1),
        ("count(pool)", 4),
        ("highest(pool)", 6),
        ("highest(pool, 3)", 15),
        ("lowest(pool, 2)", 5),
        ("3 in pool", True),
        ("4 not in pool", True),
        ("min(grit, 2) + max(grit, 5) + abs(-1)", 8),
        ("nth(rank, 12, 8, 4)", 8),
        ("nth(9, 12, 8, 4)", 4),
        ("1 if calm else 2 if hurt else 3", 2),
        ("if(grit > 2 and not calm, 'yes', 'no')", "yes"),
        ("calm or grit = 4", False),
        ("count(marks)", 1),
        ("sides(skill)", 8),
        ("skill < d12", True),
        ("rank = 'hard' and rank = 2", True),
        ("trade = 'hedge-witch'", True),
        ("'ROPE' in gear", True),
        ("sum(gear.weight) + gear.slots", 6),
        ("last(gear)", "lamp"),
        ("sum(party.grit)", 3),
        ("'{name} has {grit}{grit:+}, {{{rank}}}'", "Ada has 3 + 3, {hard}"),
    ],
)
def test_an_expression_comes_to_its_value(expression, value):
    found = worked_out(expression)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("roll", "faces", "line"),
    [
        ("2d6 + grit", "3 4", "2d6 [3, 4] + 3 = 10"),
        ("d20", "7", "d20 [7] →"),
        ("4d6kh3", "1 4 4 2", "4d6 [1, 4, 4, 2] = 10"),
        ("2d20kl1 - 1", "9 15", "2d20 [9, 15] = 8"),
        ("d6 - d8", "2 8", "d6 [2] d8 [8] = -6"),
        ("(grit)d(grit + 1)", "4 4 1", "3d4 [4, 4, 1] = 9"),
        ("skill + d%", "8 00", "d8 [8] d100 [100] = 108"),
        ("4dF + 1", "1 0 -1 1", "4dF [+, 0, −, +] + 1 = 2"),
        ("highest(dice(skill, d6 if hurt else 0))", "2 5", "d8 [2] d6 [5] = 5"),
    ],
)
def test_dice_are_thrown_in_the_order_written(roll, faces, line):
    game = GAME.replace('roll.pool = "4d6"', f'roll = "{roll}"\n    outcomes.done = {{}}')
    assert line in playing(game, "join Ada").ok(f"try rolled {faces}").text


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("trade + 1", "“Hedge witch” is used as a number"),
        ("grit / (grit - 4)", "divides by 0"),
        ("99999 * 99999", "has grown past"),
        ("trade < 3", "is for numbers"),
        ("grit.rank", "has no .rank"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused_with_its_line(expression, reason):
    table = playing(f'{GAME}    effects = ["grit +1", "grit = {expression}"]', "join Ada")
    assert reason in table.refused("try", "The rules have a mistake in line 16").text


def test_dice_may_not_depend_on_dice_of_the_same_roll():
    game = GAME.replace('roll.pool = "4d6"', 'roll = "d6 if d2 = 1 else d8"')
    playing(game, "join Ada").refused("try rolled 2 3", "depends on other dice")
