"""Foes in a game whose rules wear down more than hp."""

from tests.support.game_files import mistakes_in, playing

GAME = """
    [game]
    name = "trial"
    foe_life = "str"
    [sheet]
    hp = { start = 5, max = "str", foe = 3 }
    str = { start = 9, foe = 10 }
    [moves.hit]
    args.who = { kind = "anyone", when = "who in foes" }
    args.part = ["hp", "str"]
    args.harm = "number"
    effects = ["who.part -harm"]
    data.standing = "count(foes)"
"""


def test_a_foe_is_down_only_when_its_life_is_gone():
    table = playing(GAME, "join Ada", "foe Rat hp=2 str=4", "foe Bat")
    assert "Rat is hurt." in table.ok("hit Rat hp 2", standing=2).text
    table.ok("track Rat str-1")
    table.ok("foes", foes={"Rat": "hurt", "Bat": "unhurt"})
    assert "Rat is down." in table.ok("hit Rat str 3", standing=1).text
    table.refused("hit Rat hp 1", "Choose Bat")


def test_a_foe_with_no_sheet_is_hurt_by_its_first_wound():
    assert "Bat is hurt." in playing(GAME, "join Ada", "foe Bat").ok("hit Bat hp 1").text


def test_a_fight_offers_no_blows_that_would_skip_the_rules():
    steps = playing(GAME, "join Ada", "foe Rat hp=2").ok("initiative Ada, Rat").next
    assert "next" in steps
    assert not [each for each in steps if each.startswith(("track", "roll"))]


def test_the_life_of_foes_must_be_a_field():
    ((line, text),) = mistakes_in(GAME.replace('life = "str"', 'life = "grit"'))
    assert (line, "grit" in text) == (3, True)


def test_the_ways_out_of_a_room_are_offered_until_a_foe_stands_in_it():
    table = playing(GAME, "join Ada", "room Gate")
    assert "go north" in table.ok("door north").next
    assert "go north" not in table.ok("foe Rat").next
    assert "go north" in table.ok("hit Rat str 10").next
