"""A game's tables that give way to imported ones, and Datasworn's moves and assets."""

import json

import pytest

from oddie import TERMINAL, TERMINAL_USER
from tests.support.hosted_games import chat, game
from tests.support.importing import attach

GAME = game(
    more="""
[moves.look]
who = "anyone"
text = "You see [[sights]]."

[tables.sights]
official = "datasworn:fen/views"
rows = ["sand"]

[tables.birds]
rows = ["a vulture"]
"""
)


def oracle(name, text, **more):
    return {
        "name": name,
        "dice": "1d1",
        "rows": [{"roll": {"min": 1, "max": 1}, "text": text, **more}],
    }


def ruleset(**parts):
    return json.dumps({"_id": "fen", "datasworn_version": "0.1.0", **parts})


ORACLES = ruleset(
    oracles={
        "views": oracle("Views", "x", template={"text": "reeds and {{text>fen/birds}}"}),
        "birds": oracle("Birds", "a heron"),
    }
)


def keyed(table, key):
    return table.engine.view(TERMINAL_USER, TERMINAL).table(key)


def test_an_import_takes_the_place_of_a_table_that_names_it(table):
    attach(table, GAME)
    table.ok("new salt-road")
    assert "You see sand." in table.ok("look").text
    attach(table, ORACLES, "fen.json")
    assert "You see reeds and a heron." in table.ok("look").text
    table.ok("table sights", result="reeds and a heron")
    table.play("import Mine: fog, fog", "replace sights mine")
    table.ok("table sights", result="fog")
    table.play("replace sights off", "forget fen.json")
    table.ok("table sights", result="sand")


def test_a_private_table_is_at_hand_only_while_its_owner_plays_alone(table):
    assert chat(table, "ann", "import", ORACLES, place=None).ok
    assert chat(table, "ann", "import", GAME).ok
    assert chat(table, "ann", "new salt-road").ok
    assert "reeds and a heron" in chat(table, "ann", "look").text
    assert "You see sand." in chat(table, "bob", "look").text
    assert "You see sand." in chat(table, "ann", "look").text
    assert chat(table, "ann", "share views").ok
    assert "reeds and a heron" in chat(table, "bob", "look").text


def test_a_move_is_kept_as_plain_text_with_its_table(table):
    text = (
        "When __you wade__, [Sink](move:fen/mire/sink).\n\n  * Swim\n  * *Drown*\n\n"
        "Depth | Cost\n---|---\nKnee | 1\n\n{{table>move.oracle_rollable:fen/mire/wade.wade}}"
    )
    wade = {"name": "Wade", "text": text, "oracles": {"wade": oracle("Wade", "__Leeches__")}}
    answer = attach(table, ruleset(moves={"mire": {"contents": {"wade": wade}}}))
    assert "Kept the text of 1 move." in answer.text
    assert "Passed over" not in answer.text
    moves = keyed(table, "datasworn:fen/moves")
    assert (moves.columns, moves.listed) == (("Name", "Text"), False)
    plain = "When you wade, Sink.\n\n• Swim\n• Drown\n\nDepth · Cost\nKnee · 1\n\n1: Leeches"
    assert moves.rows[0].cells == ("Wade", plain)
    assert keyed(table, "datasworn:fen/moves/wade").title == "Wade"


OTTER = """
_id: fen
datasworn_version: 0.0.10
assets:
  companion:
    name: Companion Assets
    contents:
      otter:
        name: Otter
        requirement: If you __swim__...
        abilities:
          - {name: Sleek, text: Add +1.}
          - {name: Sly, text: Take a fish.}
        controls:
          lost: {field_type: checkbox, label: lost}
          health: {field_type: condition_meter, label: health, max: 3}
"""


def test_the_assets_of_several_files_are_one_table(table):
    eeler = {"name": "Eeler", "category": "Path", "abilities": [{"enabled": True, "text": "A"}] * 3}
    assert "Kept 1 asset." in attach(table, OTTER, "companion.yaml").text
    attach(table, ruleset(assets={"path": {"contents": {"eeler": eeler}}}), "path.json")
    assets = keyed(table, "datasworn:fen/assets")
    assert (
        " ".join(assets.columns) == "Name Category Requirement First Second Third Marked Meter Most"
    )
    assert sorted("|".join(row.cells) for row in assets.rows) == [
        "Eeler|Path||A|A|A|1||0",
        "Otter|Companion|If you swim...|Sleek: Add +1.|Sly: Take a fish.||0|health|3",
    ]


@pytest.mark.parametrize("key", ["datasworn:fen/nothing", "datasworn:"])
def test_a_key_that_nothing_has_is_no_table(table, key):
    attach(table, ORACLES)
    assert not table.engine.view(TERMINAL_USER, TERMINAL).has_table(key)
