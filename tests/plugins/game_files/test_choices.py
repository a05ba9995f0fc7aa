"""Fields that are picked: a number, and the table's own."""

from tests.support.game_files import playing, values

GAME = """
    [sheet]
    number = { choices = [2, 3, 4, 5], min = 2, max = 5 }
    [shared]
    flaw.choices = ["leaky", "cursed"]
"""


def test_numbers_are_chosen_as_themselves():
    table = playing(GAME, "choose leaky")
    assert table.ok("join Ada").next == ["choose 2", "choose 3", "choose 4", "choose 5"]
    table.refused("choose 1")
    assert table.ok("choose 3").text.startswith("Number: 3\n")
    assert values(table) == {"number": 3, "flaw": "leaky"}


def test_a_number_that_is_given_is_not_asked_for():
    table = playing(GAME, "choose leaky")
    table.refused("join Ada number=6", "5 at most")
    assert "Number: 4\n" in table.ok("join Ada number=4").text
    table.refused("choose 2", "nothing to choose")


def test_the_tables_question_is_put_again_once_a_character_is_made():
    table = playing(GAME, "join Ada")
    assert table.ok("choose 5").text.endswith("What is the flaw?\n1. Leaky\n2. Cursed")
    table.ok("choose 2")
    assert values(table)["flaw"] == "cursed"
