"""The kit with a referee seated: whose things are whose, locks, prep and scenes."""

import pytest

from tests.support.group import Group

THINGS = [
    ("clock Alarm 4", "clock {} Alarm", "tick Alarm"),
    ("thread Find the ferry", "thread {} ferry", "thread close ferry"),
    ("npc Sedge", "npc {} Sedge", "npc close Sedge"),
    ("counter gold 3", "counter {} gold", "counter gold+1"),
    ("track Ada xp=3", "track {} Ada xp", "track xp+1"),
    ("shuffle tarot", "deck {} tarot", "draw tarot"),
]


@pytest.fixture
def seated(table):
    table.play("gm: new freeform", "gm: referee", "ann: join Ada")
    return table


@pytest.mark.parametrize(("make", "verb", "change"), THINGS)
def test_the_referees_things_are_theirs_to_remove_and_lock(seated, make, verb, change):
    seated.ok(f"gm: {make}")
    seated.refused(f"ann: {verb.format('remove')}", "The referee made")
    seated.refused(f"ann: {verb.format('lock')}", "Only the referee")
    seated.ok(f"gm: {verb.format('lock')}", locked=True)
    assert change not in seated.refused(f"ann: {change}", "has locked").next
    seated.play(f"gm: {verb.format('unlock')}", f"ann: {change}", f"gm: {verb.format('remove')}")


@pytest.mark.parametrize(("make", "verb", "change"), THINGS)
def test_with_the_seat_empty_nothing_is_held_back(seated, make, verb, change):
    seated.play(f"gm: {make}", f"gm: {verb.format('lock')}", "gm: resign")
    seated.play(f"ann: {change}", f"ann: {verb.format('remove')}")


@pytest.mark.parametrize(
    ("line", "data"),
    [
        ("clock Lock picking 4", {"clock": "Lock picking"}),
        ("clock lock picking 4", {"clock": "lock picking"}),
        ("thread Lock the gate", {"thread": "Lock the gate"}),
        ("thread Rename the ship", {"thread": "Rename the ship"}),
        ('thread "rename The gate is open"', {"thread": "rename The gate is open"}),
        ("thread add lock The gate is open", {"thread": "lock The gate is open"}),
        ("counter lock 3", {"values": {"lock": 3}}),
        ("track lock dc=15", {"values": {"dc": 15}}),
    ],
)
def test_a_name_may_start_with_a_verb(seated, line, data):
    seated.ok("gm: thread The gate is open")
    seated.ok(f"gm: {line}", **data)


def test_renaming(seated):
    seated.play("ann: npc Mother Sola, the smith", "ann: npc Sedge", "gm: clock Alarm 2/4")
    seated.ok("ann: npc rename Sola Aunt", npc="Aunt")
    seated.ok("ann: npc rename Aunt to Old Aunt May", npc="Old Aunt May")
    seated.ok("ann: npc rename Old Aunt May Aunt May", npc="Aunt May")
    seated.refused("ann: npc rename Aunt May sedge", "already")
    seated.refused("ann: npc rename Zed Aunt", "There is no npc")
    seated.refused("ann: npc rename Sedge", "OLD NEW")
    seated.refused("ann: clock rename Alarm Calm", "The referee made")
    seated.ok("gm: clock rename al The watch", clock="The watch", filled=2)


def test_a_referees_scene_asks_the_oracle_only_when_they_do(seated):
    assert seated.ok("gm: scene Toll", [], scene=1, outcome="expected").text == "Scene 1: Toll"
    seated.ok("gm: scene Road rolled 70", outcome="altered")
    assert "d100" in seated.ok("gm: scene likely Ford").text
    assert "d100" in seated.ok("ann: scene Inn").text


def test_a_scene_ends(seated):
    seated.refused("ann: scene end", "No scene is open")
    assert "Scene 1: end" in seated.ok('gm: scene "end"').text
    seated.ok("ann: scene end", [], scene=1, ended=True)
    assert "Scene" not in seated.ok("ann: status").text
    seated.ok("gm: scene End of the road", scene=2)


def test_closing_with_nothing_open_says_so(seated):
    seated.refused("ann: thread close", "There is no open thread to close.")


@pytest.fixture
def chat(table):
    chat = Group(table)
    for who, line in [("gm", "new freeform"), ("gm", "referee"), ("ann", "join")]:
        chat.ok(who, line)
    chat.heard.clear()
    return chat


@pytest.mark.parametrize(
    "line",
    [
        *("clock Doom 4", "thread Doom", "npc Doom", "counter doom 3", "macro doom d6"),
        *("track Doom hull=3", "shuffle tarot", "draw tarot", "foe Doom count=2 hp=3"),
    ],
)
def test_prep_is_unannounced_until_its_step_is_taken(chat, line):
    reveal = next(step for step in chat.ok("gm", line, private=True).next if "reveal" in step)
    assert chat.heard == []
    assert "doom" not in (chat.ok("ann", "status").text + chat.ok("ann", "log").text).lower()
    assert chat.tap("gm", reveal, private=True).to("table")


def test_changes_to_what_the_table_sees_are_told_from_behind_the_screen(chat):
    for line in ("clock Alarm 4", "counter gold 3", "track Ferry hull=3", "draw tarot"):
        chat.ok("ann", line)
    changes = ["tick Alarm", "clock Alarm 6", "counter gold+1", "track Ferry oars=2", "draw tarot"]
    for line in (*changes, "track Ann xp=1", "give Ann rope", "condition Ann wet"):
        assert chat.ok("gm", line, private=True).to("table"), line


def test_tension_is_changed_unannounced_from_behind_the_screen(chat):
    assert "The table is not told" in chat.ok("gm", "tension up", private=True).text
    chat.ok("gm", "undo", private=True)
    assert chat.ok("gm", "tension 4", private=True).data == {"tension": 4}
    assert chat.heard == []
    assert "tension" not in chat.ok("ann", "log").text.lower()
    assert "Tension is" in chat.ok("gm", "tension down").to("table")
