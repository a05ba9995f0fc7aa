"""Names that clash, as an author meets them: at start, in `plugin check` and in transcripts."""

import pytest

from tests.support.packages import add_site, run

GAME = """\
from dataclasses import dataclass
import oddie

@dataclass
class Duel:
    blows: int = 0

def saying(name):
    return oddie.command("Act.", name=name)(lambda turn: turn.tell(f"Our own {name}."))

@oddie.hookimpl
def oddie_systems():
    own = [saying(name) for name in ("draw", "roll", "log", "odds", "referee")]
    return [oddie.System(name="palace-run", title="Duel", summary="", state=Duel, commands=own)]

@oddie.hookimpl
def oddie_commands():
    return [saying("spark")]
"""
TRANSCRIPT = """\
plugins: oddie_palace_run oddie_sparks home/plugins/duel.py
> new palace-run
says: Duel
> draw
says: Our own draw.
> log
says: Our own log.
> spark
says: Our own spark.
"""
SCORER = """\
from dataclasses import dataclass
import oddie

@dataclass
class Score:
    points: int = 0

SAVED = oddie.Saved("{saved}", Score)

@oddie.command("Score a point.")
def {command}(turn):
    turn.saved(SAVED).points += 1

@oddie.hookimpl
def oddie_commands():
    return [{command}]
"""
DECLARED = "\n@oddie.hookimpl\ndef oddie_saved():\n    return [SAVED]\n"


@pytest.fixture
def plugins(cli):
    (cli.home / "plugins").mkdir(parents=True)
    return cli.home / "plugins"


def test_a_plugin_may_take_the_names_of_built_ins(cli, plugins):
    (plugins / "duel.py").write_text(GAME)
    done = cli("run", input="new palace-run\ndraw\nroll\nlog\nspark")
    assert (done.stderr, done.stdout.count("Our own")) == ("", 4)
    assert " ! " not in cli("plugin", "list").stdout
    add_site(cli)
    assert run(cli, "oddie plugin check home/plugins/duel.py --moves 10").startswith("duel: no f")
    (cli.folder / "duel.transcript").write_text(TRANSCRIPT)
    assert "1 passed" in run(cli, "pytest duel.transcript")


@pytest.mark.parametrize(
    ("saved", "command", "line", "words"),
    [
        ("visitors", "cheer", 11, "“cheer” is already taken, among the commands of home"),
        ("score", "score", 8, "home also has a saved state called “score”"),
    ],
)
@pytest.mark.parametrize("hook", ["", DECLARED], ids=["undeclared", "declared"])
def test_two_outside_plugins_that_clash_are_reported_at_the_line(
    cli, plugins, saved, command, line, words, hook
):
    (plugins / "home.py").write_text(SCORER.format(saved="score", command="cheer"))
    (plugins / "visitors.py").write_text(SCORER.format(saved=saved, command=command) + hook)
    expected = f"home/plugins/visitors.py:{line}: {words}"
    assert f"! {expected}" in cli("plugin", "list").stdout
    checked = cli("plugin", "check", "home/plugins/visitors.py")
    assert checked.returncode == 1
    assert checked.stdout.startswith(expected)
