"""Moves: their arguments, questions, revisions, odds and next steps."""

from fractions import Fraction
from itertools import product

import pytest

from oddie_adapters import exporters
from tests.support.game_files import playing, session_of, system_of, things, values
from tests.support.group import Group

GAME = """
    [sheet]
    edge = 2
    iron = 1
    luck = { start = 3, max = 9 }
    health = { start = 5, max = 5 }
    [lists.boons]
    [rolls.risk]
    args.adds = "bonus"
    args.vs = { kind = "number", named = true, default = 7, min = -5 }
    args.push = "flag"
    needs."luck or not push" = "You have no luck to push."
    before = ["luck -1 if push"]
    roll.pair = "2d6"
    roll.score = "pair + stat + adds + (2 if push else 0)"
    show = "{pair}{stat:+}{adds:+} = {score} vs {vs}"
    flags.doubles = { when = "highest(pair) = lowest(pair)", text = "Fate stirs." }
    outcomes.triumph = { when = "score >= vs + 3", good = true }
    outcomes.scrape.when = "score >= vs"
    outcomes.fall.good = false
    data.score = "score"
    [moves.take-a-risk]
    uses = "risk"
    args.stat.from = { edge = "with speed", iron = "by force" }
    outcomes.triumph = { text = "{name} is through.", effects = ["add boons 'glory'"] }
    outcomes.scrape.choose = ["health -1", "luck -1"]
    outcomes.fall = { text = "{name} falls.", effects = ["health -2"], next = "rest" }
    [moves.spend]
    revises = "risk"
    args.again = "flag"
    needs."luck > 0" = "You are out of luck."
    change.adds = "adds + (0 if again else 2)"
    reroll = "again"
    only_if_better = true
    effects = ["luck -1"]
    [moves.rest]
    pick = 2
    optional = true
    choose.Sleep = ["health +1"]
    choose.Pray = { when = "luck < 9", text = "{name} prays.", effects = ["luck +1"] }
    choose.Boast = ["move squander"]
    [moves.squander]
    hidden = true
    args.boon = { from = "boons", ask = "Which boon is spent?" }
    effects = ["remove boon", "luck +3"]
"""


@pytest.fixture
def table():
    return playing(GAME, "join Ada")


def test_a_move_applies_its_outcome_and_gives_its_data(table):
    done = table.ok(
        "move take a risk edge +1 vs 8 rolled 4 4", outcome="triumph", score=11, doubles=True
    )
    assert done.text.splitlines()[:4] == [
        "Ada · Take a risk (edge): 2d6 [4, 4] + 2 + 1 = 11 vs 8 → triumph, doubles (real dice)",
        "Fate stirs.",
        "Ada is through.",
        "Gains glory",
    ]


def test_a_price_is_paid_before_the_roll_or_the_move_is_refused(table):
    table.ok("move take iron push vs=-1 rolled 1 2", score=6)
    assert values(table)["luck"] == 2
    table.ok("track luck=0")
    table.refused("move take iron push", "You have no luck to push.")


def test_a_missing_argument_is_refused_with_each_way_as_a_button(table):
    refused = table.refused("move take a risk +1", "Say which stat: edge or iron.")
    assert refused.next[:2] == ["move take a risk edge +1", "move take a risk iron +1"]
    assert refused.reply.notes["move take a risk iron +1"] == "by force"


def test_a_hidden_move_is_not_the_players(table):
    table.refused("move squander", "no move")


def test_odds_agree_with_every_throw(table):
    ways = {"triumph": 0, "scrape": 0, "fall": 0}
    for one, other in product(range(1, 7), repeat=2):
        score = one + other + 1 - 1 + 2
        ways["triumph" if score >= 12 else "scrape" if score >= 9 else "fall"] += 1
    found = table.ok("odds move take a risk iron -1 push vs 9").data["outcomes"]
    assert {k: Fraction(v) for k, v in found.items()} == {
        k: Fraction(v, 36) for k, v in ways.items()
    }
    assert values(table)["luck"] == 3


def test_the_odds_of_twenty_dice_are_exact():
    game = '[moves.pool]\nroll = "count(20d6 = 6)"\noutcomes."1+".name = "hit"\noutcomes.miss = {}'
    found = playing(game, "join Ada").ok("odds pool").data["outcomes"]
    assert Fraction(found["miss"]) == Fraction(5, 6) ** 20


def test_a_question_takes_a_number_or_words_once(table):
    asked = table.ok("move take iron rolled 3 4", outcome="scrape")
    assert asked.reply.notes["choose 2"] == "Luck −1"
    table.refused("choose 3", "from 1 to 2")
    table.refused("choose 1 2", "too many")
    table.ok("choose health")
    assert values(table)["health"] == 4
    table.refused("choose 1", "nothing to choose")


def test_a_question_lapses_at_the_next_roll(table):
    table.ok("move take iron rolled 3 4")
    assert "Take a risk is left unmade" in table.ok("move take iron rolled 1 2").text
    table.refused("choose 1")


def test_several_options_keep_their_numbers_and_may_be_declined(table):
    table.play("track health=1", "rest")
    again = table.ok("choose 1")
    assert (again.next, again.reply.notes["choose 4"]) == (
        ["choose 2", "choose 3", "choose 4"],
        "No more",
    )
    table.refused("choose 1", "has been taken")
    table.play("choose 4", "rest", "choose 2, 1")
    assert (values(table)["health"], values(table)["luck"]) == (3, 4)


def test_a_move_that_an_effect_makes_asks_for_what_it_lacks(table):
    table.play("boons a song", "boons a scar", "rest")
    assert "Which boon is spent?\n1. A song\n2. A scar" in table.ok("choose boast").text
    assert "Choose one more." in table.ok("choose 2").text
    assert [each["name"] for each in things(table, "boons")] == ["a song"]


def test_each_player_answers_only_their_own_question(table):
    table.play("bo: join Bo", "move take iron rolled 3 4")
    table.refused("bo: choose 1", "nothing to choose")
    assert "choose 1" in table.ok("bo: move take iron rolled 3 4").next
    table.play("bo: as Bo choose 1", "choose 2")
    assert [values(table, name)["health"] for name in ("Ada", "Bo")] == [5, 4]


def test_a_revision_takes_back_the_outcome_and_the_choice(table):
    fallen = table.ok("move take edge rolled 1 3", outcome="fall")
    assert fallen.next[:3] == ["spend", "spend again", "rest"]
    table.ok("spend", outcome="scrape", score=8)
    table.ok("choose 1")
    table.ok("spend", outcome="triumph", score=10)
    assert (values(table)["health"], values(table)["luck"]) == (5, 1)
    table.refused("spend", "would not better")
    table.ok("spend again rolled 1 1", outcome="scrape", score=8)
    assert things(table, "boons") == []
    table.refused("spend again", "You are out of luck.")


def test_a_revision_keeps_what_others_have_done_since(table):
    table.play("move take edge rolled 1 3", "track health-1", "spend")
    assert values(table)["health"] == 4


def test_a_revision_that_would_not_help_is_not_offered(table):
    assert "spend" not in table.ok("move take iron rolled 1 2").next


def test_the_journal_has_only_the_revised_result_and_dice_count_once():
    table = session_of(system_of(GAME), exporters)
    table.play(
        "join Ada", "move take edge vs 4 rolled 1 1", "undo", "move take edge vs 7 rolled 1 3"
    )
    table.play("spend", "spend")
    (file,) = (
        b
        for m in table.ok("export markdown").reply.messages
        for b in m.blocks
        if hasattr(b, "data")
    )
    journal = file.data.decode()
    assert "Ada is through." in journal
    assert "Ada falls." not in journal
    assert journal.count("Take a risk") == 1


def test_real_dice_are_asked_for(table):
    table.ok("set dice ask")
    assert "Roll 2d6 for Take a risk." in table.ok("move take edge").text
    table.ok("6 5", outcome="triumph")


def test_steps_follow_their_conditions_and_every_one_is_taken():
    steps = """
    [steps]
    rest = { when = "health < 5", note = "hurt" }
    "take a risk" = true
    scene = true
    """
    table = playing(GAME + steps)
    assert table.ok("join Ada").next == ["move take a risk edge", "move take a risk iron", "scene"]
    hurt = table.ok("track health-1")
    assert (hurt.next[0], hurt.reply.notes["rest"]) == ("rest", "hurt")


def test_moves_gives_each_way_with_its_odds(table):
    shown = table.ok("moves take a risk")
    assert "edge · 42% · 42% · 17%" in shown.text
    assert shown.next[:2] == ["move take a risk edge", "move take a risk iron"]


TURNS = """
    [sheet]
    speed = 0
    [shared]
    doom = { start = 0, max = 2, full = { text = "Night falls.", effects = ["end"] } }
    [turns]
    order = "speed"
    each_round = ["doom +1"]
    [moves.dig]
    turn = true
    effects = ["draw finds"]
    [tables.finds]
    deck = true
    rows = ["a key", "a bone", "a coin", "a map"]
"""


def test_turns_go_round_until_the_game_ends():
    table = playing(TURNS, "join Ada speed=1", "bo: join Bo speed=2")
    table.refused("dig", "It is Bo's turn.")
    table.ok("waiting", waiting=["Bo"])
    told = [table.ok(line).text for line in ("bo: dig", "dig", "bo: dig", "dig")]
    assert "Round 2." in told[1]
    assert "Night falls." in told[3]
    assert all(find in "".join(told) for find in ("a key", "a bone", "a coin", "a map"))
    table.refused("bo: dig", "This game is over.")


def test_a_label_stays_while_it_has_no_secret_and_only_a_characters_move_is_signed():
    game = """
        [sheet]
        hp = 3
        [moves.hit]
        who = "anyone"
        args.who = "anyone"
        roll = "d6 + who.hp"
        label = "A blow at {who}"
        outcomes."1+".name = "hit"
        [moves.probe]
        args.who = "anyone"
        roll = "d6"
        label = "Probe of {who.hp}"
        outcomes."1+".name = "felt"
    """
    table = playing(game, "join Ada", "foe Rat hp=77")
    assert table.ok("hit Rat rolled 2").text.startswith("A blow at Rat: d6 [2] → hit")
    assert table.ok("probe Rat rolled 2").text.startswith("Ada · Probe: d6 [2] → felt")


def test_a_command_in_a_note_is_shown_as_one():
    table = playing('[moves.fall]\nnote = "Send `sheet` to see."', "join Ada")
    assert table.ok("fall").text == "Send sheet to see."


def test_a_step_may_spell_out_more_ways():
    game = """
        [moves.walk]
        args.way = ["in", "out", "up", "down"]
        text = "Off."
        [steps]
        walk = { ways = 4 }
    """
    assert playing(game).ok("join Ada").next == ["walk in", "walk out", "walk up", "walk down"]
    assert playing(game.replace("4", "3")).ok("join Ada").next == ["moves walk"]


def test_a_group_is_offered_every_answer_before_other_players_steps():
    game = """
        [moves.wait]
        text = "Time passes."
        [moves.pick]
        choose = { A = "A.", B = "B.", C = "C." }
    """
    group = Group(playing(game))
    for who, line in (("ann", "new trial"), ("ann", "join Ada"), ("bo", "join Bo"), ("bo", "pick")):
        group.ok(who, line)
    assert list(group.buttons["group"][0][:3]) == ["choose 1", "choose 2", "choose 3"]


def test_remembered_odds_follow_the_bonus_the_sheet_and_the_rules():
    def chance(table, line):
        return table.ok(f"odds {line}").data["outcomes"]["hit"]

    text = """
        [sheet]
        grit = 0
        [moves.leap]
        args.adds = "bonus"
        roll = "d6 + adds"
        outcomes = { "6+".name = "hit", "5-".name = "miss" }
    """
    table = playing(text, "join Ada")
    assert [chance(table, each) for each in ("leap", "leap +2", "leap")] == ["1/6", "1/2", "1/6"]
    assert chance(playing(text.replace("6+", "5+"), "join Ada"), "leap") == "1/3"
    gritty = playing(text.replace("+ adds", "+ grit"), "join Ada")
    assert chance(gritty, "leap") == "1/6"
    gritty.ok("track grit=2")
    assert chance(gritty, "leap") == "1/2"


def test_a_step_may_explain_a_move_whose_name_is_like_another():
    text = """
        [moves.face-danger-scene-challenge]
        [moves.secure-an-advantage-scene-challenge]
        [steps]
        "moves face danger scene challenge" = true
    """
    assert playing(text).ok("join Ada").next == ["moves face danger scene challenge"]


def test_a_move_can_be_named_with_the_brackets_of_its_title():
    text = """
        [moves.climb]
        text = "By day."
        [moves.climb-by-night]
        title = "Climb (by night)"
        text = "In the dark."
    """
    assert "In the dark." in playing(text, "join Ada").ok("move Climb (by night)").text


def test_a_choice_that_changes_nothing_says_so():
    text = '[sheet]\nhp = { start = 3, max = 3 }\n[moves.rest]\nchoose = ["hp +1", "hp -1"]'
    table = playing(text, "join Ada", "rest")
    assert table.ok("choose 1").text == "Hp +1: nothing changes."


def test_a_question_lapses_when_a_move_has_its_character_roll():
    text = """
        [moves.pick]
        choose = { A = "A.", B = "B." }
        [moves.leap]
        roll = "d6"
        [moves.flee]
        effects = ["move leap"]
    """
    table = playing(text, "join Ada", "pick")
    assert "left unmade" in table.ok("flee").text
    table.refused("choose 1")
