import pytest


def test_dice_are_rolled_for_each_and_numbers_go_on(party):
    party.ok("gm: foe Goblin count=2 hp=d6", [(6, 2), (6, 5)], names=["Goblin 1", "Goblin 2"])
    party.ok("gm: sheet Goblin 2", values={"hp": 5})
    party.ok("gm: foe goblin", names=["Goblin 3"])
    party.ok("gm: foe Cave Troll hd=4 hp=@hd*5", names=["Cave Troll"])
    party.ok("gm: sheet Cave Troll", values={"hd": 4, "hp": 20})
    party.ok("gm: foe Cave Troll", names=["Cave Troll 2"])


def test_a_poor_roll_makes_a_weak_foe_and_not_a_dead_one(party):
    party.ok("gm: foe Rat hp=d4-3", [(4, 1)])
    party.ok("ann: foes", foes={"Rat": "unhurt"})


def test_the_table_sees_only_how_a_foe_looks(party):
    party.ok("gm: foe Ogre hp=20")
    for entry, news in [("-5", "is hurt"), ("-5", "is still hurt"), ("-99", "is down")]:
        assert party.ok(f"gm: track Ogre hp{entry}").seen_by("ann") == f"Ogre {news}."
    party.ok("gm: track Ogre hp+99", values={"hp": 20}, health={"Ogre": "unhurt"})


def test_one_blow_can_fall_on_characters_and_foes(party):
    party.play("gm: foe Rat count=2 hp=9", "gm: secret foe Ogre hp=9")
    hit = party.ok("gm: track Rat 2, Ada hp-d6", [(6, 4)])
    assert hit.data["sheets"] == {"Rat 2": {"hp": 5}, "Ada": {"hp": 5}}
    party.ok("gm: track all foes hp-5", health={"Rat 1": "hurt", "Rat 2": "down"})


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("ann: foe Wolf", "Only the referee"),
        ("ann: track Rat 1 hp-1", "Only the referee"),
        ("ann: condition Rat 1 prone", "Only the referee"),
        ("ann: as Rat 1 say Eek", "Only the referee"),
        ('ann: claim "Rat 1"', "no character"),
        ('cat: join "rat 1"', "a foe's name"),
        ("gm: foe ada", "one of the cast"),
        ("gm: foe Wolf 3", "count=2"),
        ("gm: foe Rat hp-3", "track"),
        ("gm: foe count=2", "Give it a name"),
        ("gm: foe Wolf count=199", "200 foes at most"),
        ("gm: foe Wolf hp=@hd", "@hd is not a number"),
        ("gm: foe remove down", "no such foe"),
        ("gm: track Rat hp-1", "Rat 1 or Rat 2"),
        ("gm: track Rat ac=12", "Rat 1 or Rat 2"),
        ("gm: track Rat 3 hp-1", "Did you mean"),
        ("gm: track Rat 1 ac-1", "Rat 1 has no ac"),
        ("gm: as Rat 1 item cheese", "only speak or roll"),
    ],
)
def test_refusals(party, line, saying):
    party.ok("gm: foe Rat count=2 hp=3")
    party.refused(line, saying)


def test_a_removed_foe_takes_its_sheet_and_conditions_with_it(party):
    party.play("gm: foe Rat hp=3", "gm: track Rat ac=9", "gm: condition Rat wet", "gm: foe Bat")
    party.ok("gm: foe remove rat", names=["Rat"])
    party.ok("gm: foe Rat")
    party.ok("gm: sheet Rat", values={}, conditions=[])


def test_a_sheet_can_be_shown_a_line_at_a_time_or_whole(party):
    party.play("gm: foe Rat hp=3 ac=12", "gm: track reveal Rat ac")
    party.ok("ann: sheet Rat", values={"ac": 12})
    party.ok("gm: foe show Rat")
    party.ok("ann: sheet Rat", values={"hp": 3, "ac": 12})


def test_with_no_referee_the_program_keeps_the_sheet(table):
    table.play("join Ada", "foe Ogre hp=73 dex=41")
    hit = table.ok("track Ogre hp-d6", [(6, 2)], values={})
    assert hit.text == "d6 [2] → 2\nOgre is hurt."
    started = table.ok("initiative d20+@dex rolled 20 1", order=["Ogre", "Ada"])
    assert "41" not in started.text + table.ok("counters").text + table.ok("log").text
    assert "hp 71/73" in table.ok("peek").text


def test_foes_and_characters_met_can_speak_and_roll(party):
    party.play("gm: npc Mother Sedge, who keeps the toll", "gm: foe Ogre str=4")
    assert party.ok("gm: as Sedge say Toll first.").text == "Mother Sedge: “Toll first.”"
    assert party.ok("gm: as Ogre roll d6", [(6, 2)]).text.startswith("Ogre: d6")
    assert party.ok("gm: as Ogre roll d6+@str", [(6, 2)], total=6).seen_by("ann") == ""


def test_the_cast_keeps_the_starts_of_its_names(party):
    party.ok("gm: npc Adam")
    assert party.ok("ann: as Ad say Mine.").text.startswith("Ada:")


def test_a_foe_speaks_in_a_game_that_knows_nothing_of_it(table):
    table.play("new palace-run", "join Wren", "begin", "foe Wolf", "as Wolf say Grr")
    table.refused("as Wolf rest", "only speak or roll")


@pytest.mark.parametrize("word", ["Foe", "Next", "Item", "Give", "Call", "Vote", "Deck", "Answer"])
def test_a_question_that_starts_with_a_tools_name_goes_to_the_oracle(party, word):
    assert "answer" in party.ok(f"ann: {word} is near?").data


@pytest.mark.parametrize(
    "line",
    ["sheet Goblin 3", "track goblin 3 hp-2", "sheet Cave Troll 2", "track Goblin 3 hp=4"],
)
def test_a_number_that_no_foe_has_is_not_taken_for_a_line_of_ones_own(party, line):
    party.play("gm: foe Goblin count=2 hp=5", "gm: foe Cave Troll hp=9")
    for player in ("gm", "ann"):
        party.refused(f"{player}: {line}", "There is no foe")


def test_a_line_may_still_be_named_after_foes(party):
    party.play("gm: foe Goblin count=2 hp=5", "gm: secret foe Orc count=2")
    party.ok("ann: track Goblin=3", values={"Goblin": 3})
    party.ok("ann: track Goblin 4", values={"Goblin": 4})
    party.ok("ann: track Orc 3", values={"Orc": 3})
    assert not party.refused("gm: sheet Orc 3", "Orc 1").to("table")
