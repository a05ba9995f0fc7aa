"""Starting up is mostly imports, so what a roll loads is held here. `make bench` times it."""

import subprocess
import sys

import pytest

from tests.support.command_line import ROOT, CommandLine

MOST_OF_OUR_MODULES = 286
"""Five modules cost a millisecond. Before raising this, see what could be imported on use."""

ROLL = """
import sys
from oddie_adapters.cli.main import main
assert main(["roll", "4d6kh3"]) == 0
print(*sys.modules, file=sys.stderr)
"""


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    cli = CommandLine(tmp_path_factory.mktemp("roll"))
    assert cli("roll", "d6").returncode == 0
    command = [sys.executable, "-c", ROLL]
    done = subprocess.run(command, env=cli.env, capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_a_roll_imports_no_slow_library(imported):
    assert "msgspec" in imported
    slow = "prompt_toolkit telegram nio rich click icepool PIL jinja2 yaml psycopg asyncio json"
    assert not imported & {*slow.split(), "tomllib", "logging"}


def test_a_roll_imports_no_game_and_no_other_commands_machinery(imported):
    assert "oddie._dice.roller" in imported
    assert not imported & {
        "oddie._dice.odds",
        "oddie._language.questions",
        "oddie._messages.map_text",
        "oddie._saves.save_file",
        "oddie._tables.building",
        "oddie._tables.rolling",
        "oddie_game_files.loading",
        "oddie_journal.chronicle",
        "oddie_labyrinthiathan.system",
        "oddie_palace_run.system",
    }


def test_a_roll_imports_a_bounded_number_of_our_modules(imported):
    ours = sorted(name for name in imported if name.startswith("oddie"))
    assert len(ours) <= MOST_OF_OUR_MODULES, ours


def test_the_core_compiles_its_patterns_on_first_use():
    sources = {path.name: path.read_text("utf-8") for path in (ROOT / "core").rglob("*.py")}
    assert [name for name, text in sources.items() if "re.compile(" in text] == ["_patterns.py"]
