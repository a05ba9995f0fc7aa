"""The plugin kit, for a game that is a file."""

import json
from pathlib import Path

import pytest

from oddie.testing import Session
from oddie_adapters.cli.main import main
from oddie_adapters.plugin_kit.sources import at_path
from tests.support.hosted_games import game, variant

PACKAGE = """
from pathlib import Path
import oddie

@oddie.hookimpl
def oddie_game_files():
    return [Path(__file__).with_name("salt.toml")]
"""


def test_a_new_file_has_no_faults_and_is_never_overwritten(check, capsys):
    assert main(["plugin", "new", "night-post", "--toml"]) == 0
    assert "oddie import night-post.toml" in capsys.readouterr().out
    status, report = check("night-post.toml", "--moves", "30")
    assert status == 0
    assert report.startswith("night-post: no faults. The bot made 90 moves")
    assert main(["plugin", "new", "night-post", "--toml"]) == 1
    assert "already there" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "status"), [("7seas", 1), ("palace-run", 1), ("cairn", 0)])
def test_a_new_file_needs_a_name_that_is_free_or_gives_way(check, name, status):
    assert main(["plugin", "new", name, "--toml"]) == status


def test_the_schema_is_json(check, capsys):
    assert main(["plugin", "schema"]) == 0
    assert "moves" in json.loads(capsys.readouterr().out)["properties"]
    assert main(["plugin", "schema", "stone"]) == 1


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (game(more="[moves.a]\neffects = ['wter +1']"), "12: there is no field"),
        (game(more="[tables.t]\ndie = 'd6'\nrows.1 = 'x'"), "11: in [t], no row covers 2"),
        (game(more="[moves.a]\nroll = 'd6'\noutcomes.'7+' = 'x'\noutcomes.'6-' = 'y'"), "13: "),
        (game(more="[moves.a]\neffects = ['water = 6 / (water - water)']"), "12: "),
        (game("Salt Road"), "2: “Salt Road” cannot name a game"),
        ("[game]\ntitle = 'Salt'", "1: the game needs a name"),
    ],
)
@pytest.mark.parametrize("path", ["salt.toml", "shipper.py"])
def test_each_mistake_is_told_once_with_its_line(check, text, start, path):
    Path("salt.toml").write_text(text)
    Path("shipper.py").write_text(PACKAGE)
    status, report = check(path, "--moves", "10")
    assert status == 1
    assert report.startswith(f"salt.toml:{start}")
    assert ": 1 fault." in report


def test_a_file_in_the_plugins_folder_is_listed_played_and_offered_when_it_changes(cli):
    file = cli.home / "plugins" / "salt.toml"
    file.parent.mkdir(parents=True)
    file.write_text(game())
    assert "system salt-road (in salt.toml)" in cli("plugin", "list").stdout
    assert all(each["ok"] for each in cli.replies("new salt-road", "join Ada", "cross"))
    file.write_text(game(most=3))
    status, _, sheet = cli.replies("status", "update", "sheet Ada")
    assert status["data"]["outdated"]
    assert sheet["data"]["values"] == {"water": 3}


def test_a_transcripts_file_may_extend_the_shelf(tmp_path):
    (tmp_path / "mine.toml").write_text(variant("mine", "cairn"))
    table = Session(*(source.load() for source in at_path(tmp_path / "mine.toml")))
    table.ok("new mine")
    table.ok("status", system="mine")
