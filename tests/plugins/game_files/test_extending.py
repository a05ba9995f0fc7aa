"""A file that extends another, and the schema."""

import tomllib
from pathlib import Path

import jsonschema
import pytest

import oddie_shelf
from oddie_game_files.file.schema import schema
from tests.support.game_files import mistakes_in, playing, system_of, values

BASE = """
    [game]
    name = "base"
    title = "The Base"
    credit = "By someone."
    [sheet]
    hp = { start = 3, max = 5 }
    cursed = false
    [moves.rest]
    effects = ["hp +1"]
    [moves.pray]
    effects = ["clear cursed"]
"""
HOUSE = '[game]\nname = "house"\nextends = "base"\n'


def test_a_house_rule_is_a_few_lines():
    house = f"{HOUSE}[sheet]\nhp.start = 1\ncursed = false\n"
    house += '[moves]\npray = false\nrest.effects = ["hp +9"]'
    table = playing(house, "join Ada", base=BASE)
    assert values(table) == {"hp": 1}
    table.ok("rest")
    assert values(table) == {"hp": 5}
    table.refused("pray")
    system = system_of(house, base=BASE)
    assert (system.title, system.credit) == ("House", "By someone.")


def test_a_heading_that_is_replaced_keeps_nothing_of_the_old_one():
    house = f'{HOUSE}replaces = ["moves.rest"]\n[moves.rest]\ntext = "No rest here."'
    table = playing(house, "join Ada", "rest", base=BASE)
    assert values(table)["hp"] == 3
    ((line, text),) = mistakes_in(house.replace("moves.rest", "moves.nap", 1), base=BASE)
    assert (line, text) == (4, "there is no [moves.nap] to replace. Check its name.")


def test_a_mistake_that_falls_in_the_other_game_says_so():
    ((line, text),) = mistakes_in(f"{HOUSE}[sheet]\ncursed = false", base=BASE)
    assert line == 0
    assert text.startswith("in line 11 of the game that this extends")


def test_removing_what_is_not_there_is_a_mistake():
    assert (
        "no moves.sleep to remove" in mistakes_in(f"{HOUSE}[moves]\nsleep = false", base=BASE)[0][1]
    )


@pytest.mark.parametrize("file", oddie_shelf.oddie_game_files(), ids=lambda file: file.stem)
def test_the_schema_takes_the_shelf(file):
    jsonschema.validate(tomllib.loads(file.read_text("utf-8")), schema())


@pytest.mark.parametrize("text", ["[moves.rest]\neffect = []", "[sheet]\nhp.max = 1.5", "[move]"])
def test_the_schema_refuses_what_the_loader_does(text):
    assert mistakes_in(text)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(tomllib.loads(f'{text}\n[game]\nname = "trial"'), schema())


def test_the_manual_names_every_key_and_function():
    from oddie_game_files.language.functions import FUNCTIONS

    page = (Path(__file__).parents[3] / "docs" / "game-files.md").read_text("utf-8")
    keys = {key for each in (schema(), *schema()["$defs"].values()) for key in each["properties"]}
    named = [
        each for each in (*keys, *FUNCTIONS) if any(f"{mark}{each}" in page for mark in ("`", "["))
    ]
    assert {*keys, *FUNCTIONS} - {*named} == set()


def test_a_command_in_the_rules_is_shown_as_one():
    shown = playing('[rules]\nresting = "Send `rest` when hurt."').ok("rules")
    assert "Resting: Send rest when hurt." in shown.text
