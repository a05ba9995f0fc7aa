"""The first release's examples, and what its `plugin new` wrote, work without a change."""

import shutil

import pytest

from tests.support.command_line import ROOT
from tests.support.packages import add_site, run

PLUGINS = ROOT / "tests/fixtures/release-1/plugins"


@pytest.mark.parametrize(
    ("folder", "name", "tests"),
    [
        ("oddie-tall-tales", "tall-tales", 5),
        ("oddie-wayside", "wayside", 3),
        ("scaffold", "deep-blue", 4),
    ],
)
def test_it_passes_its_own_tests_and_the_check(cli, folder, name, tests):
    add_site(cli)
    shutil.copytree(PLUGINS / folder, cli.folder / folder)
    assert f"{tests} passed" in run(cli, f"pytest {folder}")
    report = run(cli, f"oddie plugin check {folder} --moves 40")
    assert report.startswith(f"{name}: no faults")


def test_a_game_of_the_old_tall_tales_plays_on_in_the_new(cli):
    """It was saved in round 2, when Ada had chosen the squid and Bo had yet to choose."""
    shutil.copytree(ROOT / "examples/plugins/oddie-tall-tales", cli.home / "plugins/tall-tales")
    _, status, peek, again, told, *_, end = cli.replies(
        f"load {PLUGINS.parent / 'tall-tales.json'}",
        *("status", "bo: peek", "tell 1", "bo: tell 3 rolled 5 5 2 2 6 3", "tell 1", "bo: tell 1"),
    )
    assert status["data"]["cheers"] == {"Ada": 2, "Bo": 1}
    assert not peek["ok"]
    assert "Wait for Bo" in again["messages"][0]["text"]
    assert "Ada tells of the squid that stood my watch" in told["messages"][0]["text"]
    assert told["data"] == {"cheers": {"Ada": 4, "Bo": 2}}
    assert "The house drinks to" in end["messages"][0]["text"]
