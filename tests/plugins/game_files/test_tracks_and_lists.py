"""Tracks, and lists with their commands."""

import pytest

from tests.support.game_files import playing, things, values

GAME = """
    [sheet]
    xp = 0
    hp = { start = 4, max = "0 if gear.slots = 4 else 4" }
    [ladders]
    rank = ["easy", "hard"]
    [tracks.vow]
    label = "Vows"
    size = 16
    box = 4
    mark = "nth(it.rank, 6, 2)"
    fields.rank = { ladder = "rank", start = 1 }
    full = { text = "{it} is all but kept.", effects = ["xp +it.rank"] }
    [lists.gear]
    slots = 4
    stack = true
    size = "2 if it.bulky else 1"
    from = "shop"
    fields.bulky = false
    fields.oil = { max = 3, empty = { text = "The {it} gutters out.", effects = ["remove it"] } }
    [tables.shop]
    columns = ["Name", "Bulky", "Oil"]
    rows = [["Lantern", "no", 2], ["Ladder", "yes", ""]]
    [moves.swear]
    args.rank = "rank"
    args.title = "text"
    effects = ["add vow title with rank = rank"]
    [moves.mark]
    args.vow = "vow"
    args.times = { kind = "number", default = 1 }
    effects = ["mark vow times"]
    data.ticks = "vow.ticks"
    [moves.loot]
    effects = ["add gear 'anvil' with bulky = true", "xp +1"]
"""


@pytest.fixture
def table():
    return playing(GAME, "join Ada", "bo: join Bo")


def test_a_track_is_marked_by_its_rank_and_named_by_any_word(table):
    table.play("swear easy Find my brother", "swear hard Mend the mill")
    assert "Find my brother ●◑○○ 1/4" in table.ok("mark brother", ticks=6).text
    table.ok("mark mill 3", ticks=6)
    assert table.refused("mark", "Say which vow").next[0] == 'mark "Find my brother"'


def test_the_only_track_may_be_left_out_and_tells_once_that_it_is_full(table):
    table.ok("swear hard Mend the mill")
    assert "Mend the mill is all but kept." in table.ok("mark 9", ticks=16).text
    assert "all but" not in table.ok("mark").text
    assert values(table)["xp"] == 2
    table.refused("bo: mark", "There is no vow for that yet.")


def test_a_track_is_a_clock_like_any_other(table):
    table.ok("swear easy Find my brother")
    assert "Find my brother" in table.ok("clocks").text
    assert "all but kept" in table.ok("tick Find 16").text


def test_slots_are_kept_to(table):
    table.play("gear rope", "gear ladder")
    table.refused("gear chest bulky", "that would fill 5 of 4 slots")
    assert "no room for anvil" in table.ok("loot").text
    assert "Hp 4 → 0" in table.ok("gear rope").text.replace("hp", "Hp")
    assert [(each["name"], each["count"]) for each in things(table, "gear")] == [
        ("rope", 2),
        ("Ladder", 1),
    ]


def test_a_thing_is_looked_up_written_on_and_used_up(table):
    assert "Lantern (oil 2/3)" in table.ok("gear lantern").text
    table.ok("gear lant oil-1")
    assert "The Lantern gutters out." in table.ok("gear lantern oil-1").text
    assert things(table, "gear") == []


def test_things_are_given_and_removed_by_count(table):
    table.play("gear 3 torch", "gear give Bo torch 2", "bo: gear remove torch")
    assert [things(table, "gear", name)[0]["count"] for name in ("Ada", "Bo")] == [1, 1]
    table.refused("gear remove torch 2", "only 1")
    table.refused("gear torch heat=2", "Use bulky or oil.")
    table.refused("gear remove sword", "no gear “sword”")


def test_an_argument_may_be_optional_only_while_there_is_none_to_name():
    text = """
        [lists.pets]
        [moves.whistle]
        args.pet = { from = "pets", optional = "if none" }
        text = "{pet if pet else 'Nothing'} comes."
    """
    table = playing(text, "join Ada")
    assert "Nothing comes." in table.ok("whistle").text
    table.ok("pets Rex")
    assert "Rex comes." in table.ok("whistle").text
    table.ok("pets Tib")
    assert table.refused("whistle", "Say which pet").next[:2] == ["whistle Rex", "whistle Tib"]


def test_nobody_gains_or_loses_what_is_on_a_shared_list():
    table = playing("[lists.omens]\nshared = true", "join Ada")
    assert table.ok("omens red sky").text == "Omens: red sky"
    assert table.ok("omens remove red").text == "Gone: red sky"


def test_a_track_that_a_roll_has_closed_is_gone_until_that_roll_is_revised():
    text = """
        join = ["add quests 'The ford'"]
        [tracks.quests]
        [moves.finish]
        roll = "d6"
        outcomes = { "4+" = ["clear quests"], "3-" = "Not yet." }
        [moves.again]
        revises = "finish"
        reroll = true
    """
    table = playing(text, "join Ada", "finish rolled 6")
    assert "The ford" not in table.ok("clocks").text
    table.ok("again rolled 1")
    assert "The ford" in table.ok("clocks").text


def test_an_effect_says_so_when_its_thing_is_there_already():
    game = """
        [lists.pack]
        [tables]
        finds = ["a rope"]
        [moves.loot]
        effects = ["add pack '[[finds]]'"]
    """
    assert playing(game, "join Ada", "loot").ok("loot").text == "Already has a rope"
