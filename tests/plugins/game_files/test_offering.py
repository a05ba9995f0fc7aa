"""Arguments whose options are offered as steps."""

import pytest

from tests.support.game_files import mistakes_in, playing, things, values

OPEN = """
    [ladders]
    size = { small = 2, large = 6 }
    [sheet]
    gold = 0
    [lists.tools]
    fields.wear = 0
    [moves.earn]
    args.sum = { kind = "number", from = { 2 = "a small job", 10 = "a big one" } }
    effects = ["gold +sum"]
    [moves.beg]
    args.sum = { kind = "number", from = "size" }
    effects = ["gold +sum"]
    [moves.wield]
    args.tool = { kind = "text", from = "tools" }
    text = "{name} wields {tool}."
    effects = ["tool.wear +1 if tool in tools"]
"""


def test_a_number_offers_its_options_and_takes_any_other():
    table = playing(OPEN, "join Ada")
    assert table.refused("earn", "Give the sum").next[:2] == ["earn 2", "earn 10"]
    table.play("earn 1", "earn 10")
    assert values(table)["gold"] == 11


def test_a_number_from_a_ladder_takes_its_words_too():
    table = playing(OPEN, "join Ada", "beg large", "beg 3")
    assert values(table)["gold"] == 9
    table.refused("beg huge", "whole number")


def test_a_text_from_a_list_is_the_thing_that_it_names_if_there_is_one():
    table = playing(OPEN, "join Ada", "tools iron bar")
    assert "wield iron bar" in table.refused("wield", "Give the tool").next
    assert "Ada wields iron bar." in table.ok("wield iron").text
    assert "Ada wields a chair." in table.ok("wield a chair").text
    assert things(table, "tools") == [{"name": "iron bar", "count": 1, "wear": 1}]


@pytest.mark.parametrize(
    ("argument", "mistake"),
    [
        ('kind = "number", from = ["many"]', "is no number"),
        ('kind = "number", from = ["9"], max = 5', "is no number from 0 to 5"),
        ('kind = "text", from = ["this", "that"]', "from tracks or lists only"),
    ],
)
def test_options_must_fit_the_kind(argument, mistake):
    [(_, text)] = mistakes_in(f"[moves.pick]\nargs.what = {{ {argument} }}")
    assert mistake in text


def test_what_a_roll_gave_cannot_pay_to_revise_it():
    game = """
        [lists.boons]
        [moves.leap]
        args.adds = "bonus"
        roll = "d6 + adds"
        outcomes."4+" = ["add boons 'glory'"]
        outcomes."3-" = "No."
        [moves.spend]
        revises = "leap"
        args.boon = "boons"
        change.adds = "adds + 2"
        effects = ["remove boon"]
    """
    table = playing(game, "join Ada")
    assert not [each for each in table.ok("leap rolled 5").next if each.startswith("spend")]
    table.refused("spend", "There is no boon")
    table.refused("spend glory", "came of the roll itself")
    assert "spend" in table.ok("leap rolled 2").next
    table.ok("spend", total=4)


def test_every_one_of_many_options_can_be_tapped():
    tunes = [f"tune{letter}" for letter in "abcdefghijklmnopqrst"]
    game = f'[moves.hum]\nargs.tune = {tunes}\nargs.loud = "flag"\ntext = "Hm."'
    table = playing(game, "join Ada")
    offered = table.refused("hum loud").next
    assert offered == table.ok("moves hum loud").next
    for page in ("moves hum loud page=2", "moves hum loud page=3"):
        assert page in offered
        offered += table.ok(page).next
    assert [each for each in offered if each.startswith("hum")] == [f"hum {t} loud" for t in tunes]
