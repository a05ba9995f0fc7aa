"""The scaffold and the examples, installed with pip and played from outside the checkout."""

import shutil

import pytest

from tests.support.command_line import ROOT
from tests.support.packages import add_site, run


def install(cli, name):
    """Installs a copy of an example, which must pass the check with no note."""
    add_site(cli)
    shutil.copytree(ROOT / "examples" / "plugins" / f"oddie-{name}", cli.folder / f"oddie-{name}")
    run(cli, f"pip install ./oddie-{name}")
    assert run(cli, f"oddie plugin check oddie-{name} --moves 40").startswith(f"{name}: no faults")


def test_the_scaffold_is_made_tested_installed_checked_and_played(cli):
    add_site(cli)
    run(cli, "oddie plugin new deep-blue")
    assert "4 passed" in run(cli, "cd oddie-deep-blue; pytest")
    run(cli, "pip install ./oddie-deep-blue")
    assert run(cli, "oddie plugin check oddie-deep-blue").startswith("deep-blue: no faults")
    shutil.rmtree(cli.folder / "oddie-deep-blue")
    assert "0.1.0  system deep-blue (3 commands, 1 table)" in cli("plugin", "list").stdout
    replies = cli.replies("new deep-blue", "join Wren", *["dive rolled 1 6"] * 3, "status")
    assert "pearl" in replies[2]["messages"][0]["text"]
    assert replies[-1]["data"]["phase"] == "ashore"


def test_tall_tales_is_played_to_its_end(cli):
    install(cli, "tall-tales")
    assert "9 passed" in run(cli, "pytest oddie-tall-tales")
    shutil.rmtree(cli.folder / "oddie-tall-tales")
    opening = ["new tall-tales", "join Ada", "bo: join Bo", "deal"]
    replies = cli.replies(*opening, *["tell 1", "bo: tell 2"] * 3)
    assert all(reply["ok"] for reply in replies)
    assert [message["to"] for message in replies[3]["messages"]] == ["table", "you", "bo"]
    assert "The house drinks to" in replies[-1]["messages"][0]["text"]


@pytest.mark.parametrize("how", ["installed", "copied"])
def test_the_tables_of_wayside_serve_any_game(cli, how):
    if how == "installed":
        install(cli, "wayside")
        assert "3 passed" in run(cli, "pytest oddie-wayside")
    else:
        tables = ROOT / "examples/plugins/oddie-wayside/oddie_wayside/tables"
        shutil.copytree(tables, cli.home / "plugins" / "wayside")
    lines = ["table road rolled 1 1", "replace oracle ferryman", "ask Is it far? rolled 30"]
    replies = cli.replies("new palace-run", *lines, "draw omens-of-the-road")
    texts = [reply["messages"][0]["text"] for reply in replies]
    assert "A milestone" in texts[1]
    assert "Aye." in texts[3]
    assert "5 left" in texts[4]
