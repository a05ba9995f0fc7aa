"""Games saved by a release open, whole, in every later one."""

import shutil

import pytest

from tests.support.command_line import ROOT

FIXTURES = ROOT / "tests" / "fixtures"

# For each game: a line, some of the data that it must give, and some of its text.
FIRST = {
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


SECOND = {
    "Vows": [
        ("burn", {"outcome": "strong hit", "score": 8}, "Momentum 9 → 2"),
        ("sheet Kira", {}, "Find my brother (dangerous) ●●○"),
        ("asset Elkhound health-1", {}, "health 4 → 3"),
    ],
    "Stars": [("burn", {"outcome": "strong hit", "score": 9}, "Face Danger")],
    "Barrow": [
        ("bob: choose cutpurse", {"chosen": "Cutpurse"}, "STR 11, DEX 13 and WIL 10"),
        ("gm: foes", {"foes": {"Hound": "unhurt"}}, "hp 4/4"),
    ],
    "Score": [("sheet", {}, "stress 3/9"), ("clocks", {}, "1/4")],
    "Airship": [
        ("choose quick", {"options": ["Careful", "Flashy", "Forceful", "Sneaky"]}, "Quick is 2"),
        ("log", {}, "Smoke in the stacks"),
    ],
    "Haul": [("sheet", {}, "hacking d8"), ("sheet", {}, "vest")],
    # Its game file is not installed: the game holds its own rules.
    "Mail": [("ride rolled 1 1", {"outcome": "lost", "total": 4}, "Oil 4 → 2")],
    "Table": [
        ("bob: choose left", {}, ""),
        ("bob: sheet", {"conditions": ["poisoned"], "items": {"rope": 1}}, "9/12"),
        ("gm: next", {"turn": "Eve", "round": 1}, "Goblin 2 10/10"),
        ("gm: pages Duke Orsin", {"text": "He owes the ferryman."}, "hidden"),
        ("gm: omitted", {"omitted": ["spiders"]}, ""),
        ("gm: map", {"here": 1}, "Cellar"),
        ("eve: log 50", {}, "The cellar is dry"),
    ],
    "Night": [
        ("status", {"clock": 1, "rooms": 2}, "Josiah, Odile, Amos, Lucius, Prudence"),
        ("look", {}, "The Cornfield"),
    ],
    "Errand": [
        ("look", {"room": "Courtyard", "doors": ["south", "west", "down"]}, "2 h 20"),
        ("status", {"errand": "open", "rooms": 2}, "a summons to serve on the king"),
    ],
}
KEPT = {"format-1": FIRST, "release-2": SECOND}
GAMES = [(release, game) for release, games in KEPT.items() for game in games]


def check(cli, opening, kept):
    opened, *replies = cli.replies(opening, *(line for line, _, _ in kept))
    assert opened["ok"], opened
    for reply, (line, data, text) in zip(replies, kept, strict=True):
        assert reply["ok"], (line, reply)
        assert {key: reply["data"][key] for key in data} == data
        assert text in "\n".join(message["text"] for message in reply["messages"])


def install_database(cli, release):
    cli.home.mkdir()
    shutil.copy(FIXTURES / release / "oddie.db", cli.home)


@pytest.mark.parametrize(("release", "game"), GAMES)
def test_a_game_in_an_old_database(cli, release, game):
    install_database(cli, release)
    check(cli, f"switch {game}", KEPT[release][game])


def test_the_first_releases_undo_history(cli):
    install_database(cli, "format-1")
    assert cli.replies("gm: undo", "bob: sheet")[1]["data"]["stat"] == 18


def test_the_second_releases_undo_history_imported_game_and_ballot(cli):
    install_database(cli, "release-2")
    lines = ("undo", "look", "new night-mail", "switch Table", "bob: choose right")
    _, looked, started, _, counted = cli.replies(*lines)
    assert looked["data"]["room"] == "Kitchen"
    assert started["ok"]
    assert counted["data"]["counts"] == {"left": 1, "right": 1}


@pytest.mark.parametrize(("release", "game"), GAMES)
def test_an_old_save_file(cli, release, game):
    check(cli, f'load "{FIXTURES / release / game.lower()}.json"', KEPT[release][game])
