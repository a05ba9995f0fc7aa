"""Dice as the values of fields and arguments: shared out, compared, worn down and restored."""

from tests.support.game_files import playing, values

GAME = """
    [sheet]
    bash.kind = "die"
    dash.kind = "die"
    sway.kind = "die"
    [shared]
    light = 3
    [groups]
    skills = { fields = ["bash", "dash", "sway"], array = ["d10", "d8", 4] }
    [moves.both]
    roll = "max(bash, dash)"
    outcomes.done = ["skills -1", "light -1"]
    [moves.either]
    roll = "bash if light else d4"
    outcomes.done = ""
    [moves.take-a-rest]
    effects = ["reset skills", "reset light"]
    [moves.luck]
    args.die = { kind = "dice", from = ["d4", "2d6"] }
    roll = "die"
    [moves.fluke]
    args.die = ["d4", "d6"]
    roll = "die + 1"
    outcomes."1+" = ""
"""
MADE = ("join Ada", "choose sway", "choose bash")


def test_dice_are_shared_out_without_being_rolled():
    table = playing(GAME)
    assert "is d10?" in table.ok("join Ada", dice=[]).text
    assert "is d8?" in table.ok("choose sway", dice=[]).text
    table.ok("choose bash", dice=[])
    assert values(table) == {"bash": "d8", "dash": "d4", "sway": "d10", "light": 3}


def test_a_die_that_is_passed_over_is_not_shown_as_a_penalty():
    table = playing(GAME, *MADE)
    assert "d8 [5] → done" in table.ok("either rolled 5").text
    assert "d8 [5] d4 [3] = 5 →" in table.ok("both rolled 5 3").text


def test_reset_goes_back_to_what_the_character_was_made_with():
    table = playing(GAME, *MADE, "both", "both")
    assert values(table) == {"bash": "d4", "dash": "d4", "sway": "d6", "light": 1}
    table.ok("take a rest")
    assert values(table) == {"bash": "d8", "dash": "d4", "sway": "d10", "light": 3}


def test_a_character_who_acts_before_the_last_question_is_made_as_they_stand():
    table = playing(GAME, "join Ada", "both", "take a rest")
    assert values(table)["bash"] == "d10"


def test_an_update_keeps_what_they_were_made_with():
    file = f'import\n[game]\nname = "worn"\n{GAME}'
    table = playing(GAME, file, "new worn", *MADE, "both", f"{file}\n[moves.wait]", "update")
    table.ok("take a rest")
    assert values(table)["sway"] == "d10"


def test_a_question_that_starts_like_a_move_is_the_oracles():
    assert "answer" in playing(GAME, *MADE).ok("take a rest here?").data


def test_dice_are_offered_and_others_are_taken_too():
    table = playing(GAME, *MADE)
    assert table.refused("luck").next[:2] == ["luck d4", "luck 2d6"]
    assert table.ok("luck d20", dice=[(20, 17)]).data["total"] == 17


def test_a_word_that_looks_like_a_die_is_told_how_to_become_one():
    playing(GAME, *MADE).refused("fluke d4", 'kind = "dice"')
