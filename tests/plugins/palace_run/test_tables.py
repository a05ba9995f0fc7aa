"""The rows of the author's tables, and the rules that go with them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import oddie_palace_run
from oddie.testing import Session
from oddie_adapters import importers
from tests.support.importing import attach

ROWS = {
    "possessions": "Sword (+1 damage)|Hand-mirror|Marbles (100)|Chalk|Glue|Flute|Rope|Wine|"
    "Bucket|Hammer",
    "rooms": "Courtyard · Plants|Gallery · Sculptures|Ballroom · Pillows|Bedroom · Baskets|"
    "Kitchen · Banquet|Library · Fountain",
    "exits": "N-E · ENCOUNTER|N-S · GLINT|N-W · TREASURE|S-E · TWIST|S-W · Way UP|E-W · Way DOWN",
    "encounters": "Sleepy · Guards|Happy · Nobles|Sad · Animals|Afraid · Servants|"
    "Hungry · Intruders|Angry · Supernatural",
    "treasure": "Jewels|Wine|Porcelain|Tapestry|Letters|Gold",
    "twists": "1 damage crossing (example: thorns).|Secret Door: CHECK locates.|"
    "Oubliette: SAVE or fall (d6 damage).|Non-Euclidean: exits to far rooms.|"
    "Unique room-type (example: laboratory).|Palace exit.",
}


def begun():
    table = Session(oddie_palace_run, importers)
    table.play("new palace-run", "join Ada sword", "begin rolled 1 1")
    return table


def themed(toml):
    table = begun()
    attach(table, toml, "theme.toml")
    table.ok("theme theme.toml")
    return table


def words(count):
    return [f"Word {number}" for number in range(1, count + 1)]


@pytest.mark.parametrize("id", ROWS)
def test_the_tables_are_the_authors(id):
    text = begun().ok(f"rows {id}").text
    for number, row in enumerate(ROWS[id].split("|"), 1):
        assert f"{number} · {row}" in text.splitlines()
    assert "Ian McDougall" in text


@pytest.mark.parametrize(("size", "face"), [(6, 1), (4, 1), (8, 7)])
def test_a_reworded_twist_keeps_its_rule_and_a_longer_table_wraps_round(size, face):
    table = themed(f"[twists]\nrows = {words(size)}")
    table.play(f"go north rolled 1 1 2 4 {face}", "go north rolled 1 1 1 5")
    table.ok("sheet", stat=17)


def test_reworded_exits_and_features_keep_their_rules():
    table = themed(f"[exits.columns]\nExits = {words(12)}\nFeature = {words(12)}")
    table.ok("go north rolled 1 1 6 5", doors=["east", "south", "west", "up"], feature="up")
    table.ok("go up rolled 1 1 7 12", doors=["north", "east", "down"], feature="down")


@pytest.mark.parametrize(
    ("face", "barred", "stat"), [(4, False, 18), (5, True, 18), (6, True, 17), (12, False, 18)]
)
def test_a_reworded_mood_keeps_its_rule_and_an_added_one_is_peaceful(face, barred, stat):
    table = themed(f"[encounters.columns]\nMood = {words(12)}\nEncounter = {words(12)}")
    blow = " 1" if stat < 18 else ""
    answer = table.ok(f"dawdle rolled 1 {face} 1{blow}")
    assert ("go north" not in answer.next) == barred
    table.ok("sheet", stat=stat)


SEVENTH = """
@RULES.ruling("A fountain of youth restores everyone.")
class Youth(Twist):
    name = "youth"
    row = "Fountain of youth."
    summary = "a fountain of youth"
    sights = ("It bubbles.",) * 4
    advice = "You feel new."
    mark = "spa"

    def enter(self, turn, room):
        super().enter(turn, room)
        characters.recover(turn)

"""
PLAY = """
import oddie_palace_run
from oddie.testing import Session

table = Session(oddie_palace_run)
table.play("new palace-run", "join Ada", "begin", "hurt Ada 1")
for line in ("go north rolled 1 1 1 4 7", "sheet", "map", "rows twists", "rules twists"):
    print(table.ok(line).text)
"""


def test_a_seventh_twist_is_one_class(tmp_path):
    copy = shutil.copytree(Path(oddie_palace_run.__file__).parent, tmp_path / "oddie_palace_run")
    source, marker = (copy / "twists.py").read_text("utf-8"), "# A new twist goes above this line."
    (copy / "twists.py").write_text(source.replace(marker, SEVENTH + marker), "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
    text = subprocess.check_output([sys.executable, "-c", PLAY], env=environment, encoding="utf-8")
    for expected in (
        *("It bubbles.\nYou feel new.", "Ada: STAT 18", "spa", "7 · Fountain of youth."),
        *("the palace exit or a fountain of youth.", "Ruling: A fountain of youth restores"),
    ):
        assert expected in text
