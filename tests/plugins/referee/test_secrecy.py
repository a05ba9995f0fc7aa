"""Games that differ only in a foe's sheet, prep, a ballot or who paused, look the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.journals import exported
from tests.support.samples import sample
from tests.support.secrecy import PairedGames
from tests.support.sessions import full_session

STEMS = ["track ", "track Rat ", "as ", "counters ", "condition ", "roll ", "foe remove ", "item "]
LOOKS = [
    *("status", "counters", "counters Rat", "sheet", "sheet Rat", "sheet Ogre", "foes", "items"),
    *("log 50", "stats", "waiting", "odds d20+@rat.ac", "roll d6+@rat.hp", "roll d6+@ac", "next"),
    *("track Rat hp-1", "track Rat", "track Ogr hp-1", "track Ogre hp-1", "track Bo hp-@rat.ac"),
    *("track remove Rat ac", "track reveal Rat ac", "track all foes hp-1", "condition Ogre wet"),
    *("as Rat roll d6+@ac", "as Ogre say Hi", "join Ogre", "claim Rat", "condition remove Rat"),
]


def game(*lines, refereed=True):
    table = full_session()
    table.play("gm: new freeform", *["gm: referee"] * refereed, "ann: join Ada", "bob: join Bo")
    table.play("gm: track all hp=9/9 dex=1", *lines)
    return table


def fights(refereed=True):
    """The rat comes first in both, and is hurt in both."""
    blow = "gm: track Rat hp-2"
    return PairedGames(
        game("gm: foe Rat hp=73 ac=12 dex=40", "gm: secret foe Ogre", blow, refereed=refereed),
        game("gm: foe Rat hp=41 dex=50 wits=3", "gm: secret note No.", blow, refereed=refereed),
        stems=STEMS,
    )


@settings(max_examples=sample(12, full=40))
@given(
    st.lists(
        st.tuples(st.sampled_from(["", "", "secret ", "blind "]), st.sampled_from(LOOKS)),
        min_size=4,
        max_size=10,
    )
)
def test_no_run_of_commands_tells_of_a_foes_sheet(probes):
    fights().assert_alike(*(f"bob: {wrapper}{line}" for wrapper, line in probes))


def test_a_whole_fight_tells_nothing_of_the_foes_numbers():
    games = fights()
    games.assert_alike("gm: initiative d20+@dex with Rat", "gm: as Rat roll d20+@dex")
    games.assert_alike("gm: track Rat hp-d6", "gm: track Rat ac=3", "gm: track Rat wits-1 hp-")
    games.assert_alike("gm: sheet Rat", "gm: foes", "gm: counters", "gm: status", "gm: next")
    games.assert_alike("gm: undo", "gm: redo", "gm: foe Ogre", "gm: initiative add")
    games.assert_alike(*(f"bob: {line}" for line in LOOKS))
    games.assert_records_alike()


def test_with_no_referee_nobody_sees_a_foes_numbers():
    games = fights(refereed=False)
    games.assert_alike("bob: initiative d20+@dex", "bob: track Rat hp-d6", "bob: next")
    games.assert_alike(*(f"bob: {line}" for line in LOOKS[:14]))
    games.assert_records_alike()


def test_the_referees_refusals_do_not_name_prepared_foes():
    games = fights()
    games.assert_alike("gm: initiative Zed", "gm: condition Zed wet", "gm: as Zed say Hi")
    games.assert_alike("gm: foe remove Zed", "gm: track Rat, Zed hp-1", "gm: initiative add Zed")


@pytest.mark.parametrize("onlooker", ["cat", "gm"])
@pytest.mark.parametrize("refereed", [True, False])
def test_nothing_tells_how_anyone_voted(onlooker, refereed):
    opening = ("cat: join Cy", "gm: join Di", "cat: vote Which way: left, right")
    one, other = (
        game(*opening, f"ann: choose {a}", f"bob: choose {b}", refereed=refereed)
        for a, b in (("1", "right"), ("2", "left"))
    )
    games = PairedGames(one, other, onlooker=onlooker, stems=["choose ", "vote "])
    looks = ["gm: status", "gm: peek", "gm: peek log", "gm: export markdown referee"]
    games.assert_alike(*looks, "gm: undo", "gm: redo", "cat: vote close", *looks, "gm: undo")
    games.assert_alike("cat: vote close", *looks)
    games.assert_records_alike()


def test_no_save_holds_a_ballot():
    def save(ballot):
        table = game("gm: vote Which way: left, right", f"ann: choose {ballot}")
        return exported(table, "gm: export save")

    assert save("1") == save("right")


@pytest.mark.parametrize("onlooker", ["cat", "gm"])
@pytest.mark.parametrize("system", ["freeform", "palace-run"])
def test_nothing_tells_who_paused_resumed_or_left_a_subject_out(onlooker, system):
    def after(asker):
        table = full_session()
        table.play(f"gm: new {system}", "gm: referee", "ann: join Ada", "bob: join Bo")
        table.play("cat: join Cy", "dan: note Only watching.", "ann: ping on", "bob: ping on")
        table.play("gm: call d6")
        alone = PairedGames(table, full_session(), onlooker=onlooker)
        lines = ("pause", "resume", "omit spiders", "gm: call end", "omit rats", "pause")
        seen = [alone.seen(line if ":" in line else f"{asker}: {line}")[0] for line in lines]
        return table, seen

    one, told_one = after("ann")
    for asker in ("bob", "dan"):
        other, told_other = after(asker)
        assert told_one == told_other
    games = PairedGames(one, other, onlooker=onlooker, stems=["", "whisper ", "omit remove "])
    looks = ("status", "players", "waiting", "peek", "peek log", "export markdown referee")
    games.assert_alike(*(f"{who}: {line}" for who in ("gm", "cat") for line in looks))
    games.assert_records_alike()
