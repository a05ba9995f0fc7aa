"""Secret fields, and foes' hidden numbers, reach only those who may know them."""

from oddie_adapters import exporters
from tests.support.game_files import session_of, system_of
from tests.support.secrecy import RECORDS, PairedGames

GAME = """
    [sheet]
    hp = 5
    str = { start = 9, foe = 10 }
    guilt = { start = "d4", secret = true }
    nerve = { value = "9 - guilt" }
    [shared]
    doom = { start = 0, secret = true }
    [moves.brood]
    let.old = "guilt"
    roll = "d20 + nerve"
    outcomes."1+".name = "steady"
    effects = ["guilt +1", "doom +d4", { text = "It was {old}." }]
    text = "{name} broods."
    data.guilt = "guilt"
    [moves.spend]
    revises = "brood"
    change.total = "total + 1"
    [moves.hit]
    args.who = "anyone"
    args.dice = "dice"
    roll = "dice"
    outcomes."1+" = { name = "hit", effects = ["who.hp -total", "move brace for who"] }
    data.hp = "who.hp"
    [moves.brace]
    hidden = true
    roll = "d20"
    show = "{total} under {str}"
    outcomes.holds.when = "total <= str"
    outcomes.reels = {}
"""
SYSTEM = system_of(GAME)


def refereed(*lines):
    table = session_of(SYSTEM, exporters)
    table.play("gm: referee", "bob: join Bo guilt=1", *lines)
    return table


def test_a_secret_reaches_its_player_and_the_referee():
    done = refereed("ann: join Ada guilt=2").ok("ann: brood rolled 3", guilt=3)
    assert "It was 2." in done.seen_by("gm")
    assert "guilt 2 → 3" in done.seen_by("ann")
    assert "doom" not in done.seen_by("ann").lower()
    assert done.seen_by("bob") == "Ada · Brood: d20 [3] → steady (real dice)\nAda broods."


def test_games_that_differ_in_secrets_look_alike():
    pair = PairedGames(
        refereed(
            "ann: join Ada guilt=2", "gm: secret foe Ogre hp=30 str=12", "gm: foe reveal Ogre"
        ),
        refereed(
            "ann: join Ada guilt=4", "gm: secret foe Ogre hp=40 str=15", "gm: foe reveal Ogre"
        ),
        stems=("", "hit "),
    )
    pair.assert_alike(
        "ann: brood rolled 3", "bob: hit Ogre d6 rolled 4 2", "bob: sheet", "bob: sheet Ada"
    )
    pair.assert_alike(
        "bob: status", "bob: odds as Ada brood", *(f"bob: {each}" for each in RECORDS)
    )


def test_a_foe_is_hurt_on_its_hidden_sheet():
    table = refereed("gm: secret foe Ogre hp=7", "gm: foe reveal Ogre")
    done = table.ok("bob: hit ogre d8+1 rolled 6 11", outcome="hit")
    assert "hp" not in done.data
    assert "Ogre is down." in done.seen_by("bob")
    assert "Ogre · Brace: d20 [11] → reels" in done.seen_by("bob")
    assert "Ogre: hp 7 → 0" in done.seen_by("gm")


def test_a_question_from_a_secret_move_is_not_the_tables():
    table = session_of(
        system_of('[sheet]\nhp = 1\n[moves.plot]\nchoose.Poison = ["hp +0"]\nchoose.Flee = []')
    )
    table.play("gm: referee", "ann: join Ada", "bob: join Bo")
    plotted = table.ok("ann: secret plot")
    assert "Poison" in plotted.seen_by("ann")
    assert "Poison" not in plotted.seen_by("bob")
    assert all("choose 1" not in each.next for each in plotted.reply.messages if each.to is None)
    assert "secret choose 1" in plotted.next
    table.refused("ann: choose 1", "asked in secret")
    assert "Poison" not in table.ok("ann: secret choose 1").seen_by("bob")
