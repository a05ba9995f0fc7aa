"""Making a character, and keeping their sheet true to the rules."""

import pytest

from tests.support.game_files import playing, values

GAME = """
    [game]
    name = "trial"
    out = "dead"
    [sheet]
    edge = { min = 0, max = 4 }
    iron = { min = 0, max = 4 }
    wits = { min = 0, max = 4 }
    calling.choices.Smith = { text = "{name} smells of coal.", effects = ["coin +5"] }
    calling.choices.Poet = ["coin -1"]
    coin = "d6"
    health = { start = 3, max = 3, rises_if = "not wounded", under = ["drive -excess"] }
    drive = { start = 2, min = -3, max = "5 - count(harms)", full = "{name} is unstoppable." }
    best = { value = "highest(stats)" }
    wounded = false
    dead = false
    [shared]
    supply.start = 2
    supply.max = 5
    supply.empty = { text = "The sacks are empty.", effects = ["party.wounded = true"] }
    [groups]
    stats = { fields = ["edge", "iron", "wits"], array = [3, 2, 1] }
    harms = ["wounded"]
    skills.any = { kind = "die", start = "d6" }
    [moves.hurt]
    args.by = "number"
    effects = ["health -by"]
    [moves.heal]
    effects = ["health +2"]
    [moves.die]
    effects = ["mark dead"]
    [moves.train]
    args.skill = "skills"
    effects = ["skill +1"]
"""
ADA = "join Ada edge=1 iron=2 wits=3 calling=poet coin=4"


def test_what_is_not_given_is_rolled_and_asked():
    table = playing(GAME)
    joined = table.ok("join Ada rolled 4")
    assert "Coin: d6 [4]" in joined.text
    assert joined.next == ["choose 1", "choose 2"]
    assert "Ada smells of coal." in table.ok("choose smith").text
    assert "Which of Ada's stats is 2?" in table.ok("choose 3").text
    done = table.ok("choose edge")
    assert "Stats: edge 2 · iron 1 · wits 3" in done.text
    assert (values(table)["coin"], values(table)["calling"], values(table)["best"]) == (
        9,
        "Smith",
        3,
    )


def test_what_is_given_stands_and_is_not_asked():
    table = playing(GAME)
    assert "choose 1" not in table.ok(ADA, dice=[]).next
    assert (values(table)["coin"], values(table)["calling"]) == (4, "Poet")


def test_the_rest_of_an_array_is_dealt_at_once():
    table = playing(GAME, "join Old Tom iron=3 calling=smith")
    found = values(table, "Old Tom")
    assert (found["edge"], found["iron"], found["wits"]) == (2, 3, 1)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("join Ada egde=1", "no “egde”"),
        ("join Ada edge=9", "edge can be 4 at most"),
        ("join Ada edge=lots", "give a number"),
        ("join Ada best=2", "worked out"),
        ("join Ada edge=1 edge=2", "once"),
        ("join Ada edge 3", "with ="),
        ("join Ada wounded=perhaps", "yes or no"),
        ("join edge=1", "Give a name"),
    ],
)
def test_a_bad_value_is_refused_and_nobody_joins(line, reason):
    table = playing(GAME)
    table.refused(line, reason)
    table.refused("sheet", "Nobody has joined")


def test_what_a_meter_cannot_take_goes_to_its_trigger():
    table = playing(GAME, ADA)
    assert "Health 3 → 0 · drive 2 → 0" in table.ok("hurt 5").text


def test_a_field_does_not_rise_while_its_condition_fails():
    table = playing(GAME, ADA, "hurt 2", "track wounded=yes")
    assert "Health cannot rise now" in table.ok("heal").text
    table.play("track wounded=0", "heal")
    assert values(table)["health"] == 3


def test_a_bound_that_moves_takes_its_value_along():
    table = playing(GAME, ADA)
    assert "Ada is unstoppable." in table.ok("track drive=9").text
    assert "Drive 5 → 4" in table.ok("track wounded=1").text
    assert (values(table)["drive"], values(table)["wounded"]) == (4, True)


def test_track_reaches_a_shared_field_and_sets_off_its_trigger():
    table = playing(GAME, ADA, "bo: join Bo edge=1 iron=2 wits=3 calling=poet")
    assert "The sacks are empty." in table.ok("bo: track supply-2").text
    assert [values(table, each)["wounded"] for each in ("Ada", "Bo")] == [True, True]
    assert "sacks" not in table.ok("track supply-1").text


def test_a_worked_out_value_follows_and_serves_any_roll():
    table = playing(GAME, ADA, "track wits=4")
    table.ok("roll d6+@best rolled 1", total=5)


def test_players_name_their_own_fields():
    table = playing(
        GAME, f"{ADA} climbing=d8", "track lock_picking=d10", "train swimming", "train climb"
    )
    found = values(table)
    assert [found[each] for each in ("climbing", "lock picking", "swimming")] == [
        "d10",
        "d10",
        "d8",
    ]
    assert "d8 → d6" in table.ok("track swimming-1").text
    table.refused("train climbign", "Did you mean climbing?")


def test_someone_out_of_play_cannot_act_until_that_is_overruled():
    table = playing(GAME, ADA)
    assert "Ada is out of play." in table.ok("die").text
    table.refused("heal", "a character who can act")
    assert "Ada is back in play." in table.ok("track Ada dead=no").text
    table.ok("heal")


def test_undo_takes_a_move_back():
    table = playing(GAME, ADA, "hurt 5", "undo")
    assert (values(table)["health"], values(table)["drive"]) == (3, 2)


def test_an_effect_can_name_a_field_that_players_name():
    game = """
        join = ["move learn with skill = 'Piloting'"]
        [groups]
        skills.any = { kind = "die", start = "d6" }
        [moves.learn]
        args.skill = "skills"
        effects = ["skill +1"]
    """
    assert values(playing(game, "join Ada"))["piloting"] == "d8"


def test_a_quoted_field_is_not_taken_for_part_of_the_name():
    table = playing('[groups]\nskills.any = { kind = "die" }')
    table.refused('join Ada "lock picking"=d8', "like lock-picking=")
    assert table.ok("join Ada lock-picking=d8").data["values"] == {"lock picking": "d8"}


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("track helth+1", "Did you mean health?"),
        ("track doom+1", "use tick"),
        ("track hound-1", "hound=3"),
    ],
)
def test_a_change_to_what_is_not_on_the_sheet_makes_no_counter(line, fix):
    table = playing(GAME, ADA, "clock Doom 4")
    assert fix in table.refused(line).text
    table.play("track arrows+5", "track hound=2")
    assert table.ok("track arrows-1 hound-1").data["values"] == {"arrows": 4, "hound": 1}
