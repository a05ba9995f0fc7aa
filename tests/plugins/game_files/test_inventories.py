"""A list that is the game's inventory, and what its things set off."""

from tests.support.game_files import mistakes_in, playing, values

GAME = """
    [sheet]
    load = 0
    [lists.gear]
    command = "item"
    inventory = true
    stack = true
    added = ["load +1"]
    removed = { text = "No more {it}." }
"""


def test_items_and_give_work_on_the_inventory():
    table = playing(GAME, "join Ada", "bo: join Bo", "item rope 3", "give Bo rope")
    table.ok("items", items={"rope": 2}, sheets={"Ada": {"rope": 2}, "Bo": {"rope": 1}})


def test_adding_and_removing_have_their_results():
    table = playing(GAME, "join Ada", "item rope", "item take rope")
    assert values(table)["load"] == 2
    assert "No more" not in table.ok("item use rope").text
    assert "No more rope." in table.ok("item use rope").text


def test_using_a_thing_may_have_a_result_of_its_own():
    table = playing(GAME + '    used = "{name} waves the {it}."', "join Ada", "item flag")
    assert "Ada waves the flag." in table.ok("item use flag").text
    table.refused("item use flag 2", "one at a time")
    table.ok("items", items={"flag": 1})


def test_a_characters_name_is_not_taken_for_part_of_a_things():
    playing(GAME, "join Ada", "bo: join Bo").refused("item Bo rope", "as Bo item rope")


def test_an_inventory_keeps_its_commands():
    ((_, text),) = mistakes_in(GAME + '    [moves.give]\n    text = "Here."')
    assert "“give” already" in text
