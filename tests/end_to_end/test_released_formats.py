"""Games saved by a release open, whole, in every later one."""

import shutil

import pytest

from tests.support.command_line import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"

# For each game: a line, some of the data that it must give, and some of its text.
KEPT = {
    "Palace": [
        ("bob: sheet", {"stat": 17, "items": ["Marbles (60)"]}, ""),
        ("bob: look", {"room": "Library", "feature": None}, ""),
        ("gm: map", {"here": 2}, "Hungry Guards"),
        ("gm: log 50", {}, "777"),
        ("bob: log 50", {}, "A velvet façade"),
        ("bob: search rolled 1", {"success": True}, "A secret door leads west"),
    ],
    "House": [
        ("gm: sheet Hound", {"wounds": 1, "stunned": True}, ""),
        ("bob: sheet Ada", {"edge": "steady hands"}, ""),
        ("gm: peek", {}, "Fatigue"),
        ("gm: status", {"phase": "declaring", "round": 2}, ""),
        ("gm: amend Ada 1", {"degree": 1}, ""),
    ],
    "Road": [
        ("table omens rolled 3", {}, "silence"),
        ("roll sneak rolled 1 1", {"total": 4}, ""),
        ("threads", {}, "Find the ferryman"),
        ("clocks", {}, "2/6"),
        ("draw tarot", {}, "75 left"),
    ],
}


def check(cli, opening, game):
    opened, *replies = cli.replies(opening, *(line for line, _, _ in KEPT[game]))
    assert opened["ok"], opened
    for reply, (line, data, text) in zip(replies, KEPT[game], strict=True):
        assert reply["ok"], (line, reply)
        assert {key: reply["data"][key] for key in data} == data
        assert text in "\n".join(message["text"] for message in reply["messages"])


@pytest.fixture
def old_database(cli):
    cli.home.mkdir()
    shutil.copy(FIXTURES / "oddie.db", cli.home)
    return cli


@pytest.mark.parametrize("game", KEPT)
def test_a_game_in_an_old_database(old_database, game):
    check(old_database, f"switch {game}", game)


def test_its_undo_history(old_database):
    assert old_database.replies("gm: undo", "bob: sheet")[1]["data"]["stat"] == 18


@pytest.mark.parametrize("game", KEPT)
def test_an_old_save_file(cli, game):
    check(cli, f'load "{FIXTURES / game.lower()}.json"', game)
