"""Foundry, Datasworn, Tracery, and other JSON."""

import json

import pytest

from tests.support.importing import attach, contents, only, remarks


def foundry(*results, **fields):
    return {"name": "Tides", "formula": "1d4", "results": list(results), **fields}


def test_foundry_goes_by_range_in_every_version():
    old = {"type": 0, "text": "<p>Ebb &amp; flow</p>", "weight": 9, "range": [1, 1]}
    new = {"name": "", "description": "<p>@UUID[Item.abc]{Kelp}</p>", "range": [2, 3]}
    both = {"name": "Bore", "description": "&amp;Reference[Prone]", "range": [4, 4]}
    rows = [["1", "Ebb & flow"], ["2–3", "Kelp"], ["4", "Bore: Prone"]]
    assert only(json.dumps(foundry(old, new, both))) == ("d4", rows)


def test_foundry_yaml_keeps_its_words_as_written():
    text = "name: Answers\nresults:\n- range: [1, 1]\n  text: no\n- range: [2, 2]\n  text: 010\n"
    assert only(text) == ("d2", [["1", "no"], ["2", "010"]])


def test_foundry_rolls_twice_and_links_within_a_pack(table):
    twice = {"type": "document", "documentUuid": "RollTable.t1", "name": "Tides", "range": [4, 4]}
    link = {"text": "See @UUID[Compendium.a.b.RollTable.t2]{Wrecks}", "range": [3, 3]}
    pack = [
        foundry({"text": "Ebb", "range": [1, 2]}, link, twice, twice, _id="t1"),
        foundry(
            {"text": "Barge", "range": [1, 4]},
            {"text": "x", "range": [5, 6]},
            _id="t2",
            name="Hulks",
            formula="",
        ),
    ]
    answer = attach(table, "\n".join(map(json.dumps, pack)), "tables.db")
    assert not answer.data["warnings"]
    table.ok("table tides rolled 4 1 3 2", result="Ebb; See Wrecks (Barge)")


def test_a_missing_foundry_table_is_reported_and_can_come_later(table):
    link = {"type": 1, "collection": "RollTable", "resultId": "x", "text": "Hulks", "range": [1, 3]}
    answer = attach(table, json.dumps(foundry(link), indent=1))
    assert remarks(answer) == [(5, "[[Hulks]] names no table"), (5, "no row covers 4")]
    table.ok("table tides rolled 1", result="Hulks")
    table.ok("import Hulks: barge, punt")
    table.ok("table tides rolled 1 2", result="punt")


@pytest.mark.parametrize(
    ("bounds", "prefix"),
    [
        (lambda a, b: {"min": a, "max": b}, "fen/oracles"),
        (lambda a, b: {"roll": {"min": a, "max": b}}, "oracle_rollable:fen"),
    ],
)
def test_datasworn_of_both_versions(table, bounds, prefix):
    def row(low, high, text, **more):
        return {**bounds(low, high), "text": text, **more}

    bird = f"{prefix}/wild/bird"
    sights = [
        row(1, 2, f"A [Bird]({bird})", template={"text": f"A lone {{{{text:{bird}}}}}"}),
        row(3, 3, "Nest...", oracle_rolls=[{"oracle": bird, "auto": True}]),
        row(4, 5, "**Reeds**", oracle_rolls=[{"oracle": bird, "auto": False}]),
        row(6, 6, "Roll twice", oracle_rolls=[{"auto": True, "number_of_rolls": 2}]),
        row(None, None, "Never"),
    ]
    oracles = {
        "bird": {"name": "Bird", "dice": "1d2", "rows": [row(1, 1, "rail"), row(2, 2, "snipe")]},
        "sight": {"name": "Sight", "dice": "1d6", "rows": sights},
    }
    answer = attach(table, json.dumps({"_id": "fen", "oracles": {"wild": {"contents": oracles}}}))
    assert remarks(answer) == [(1, "no roll gives “Never”")]
    table.ok("table sight rolled 1 2", result="A lone snipe")
    table.ok("table sight rolled 6 6 4 5 3 1", result="Roll twice: Reeds; Nest... rail")


def test_datasworn_sources_use_anchors_and_omit_the_die():
    text = """_id: fen
oracles:
  depth:
    name: Depth
    rows:
      - &row.shallow {min: 1, max: 60, text: Shallow}
      - <<: *row.shallow
        min: 61
        max: 100
"""
    assert contents(text) == {"depth": ("d100", [["1–60", "Shallow"], ["61–100", "Shallow"]])}


def test_a_datasworn_row_with_no_max_is_one_number():
    text = "rows:\n- {min: 1, max: 99, text: Silt}\n- {min: 100, max: , text: Gold}"
    assert only(text) == ("d100", [["1–99", "Silt"], ["100", "Gold"]])


def test_tracery_symbols_modifiers_and_actions(table):
    grammar = {
        "origin": "#[pet:#animal#][#setMood#]tale#",
        "setMood": ["[mood:glum,merry]"],
        "tale": ["#pet.a.capitalize# met #animal.s#. The #mood# #pet# was \\#1."],
        "animal": ["owl", "fox", "#dragon.loud#"],
    }
    answer = attach(table, json.dumps(grammar, indent=0))
    assert remarks(answer) == [(9, "[[dragon]] names no table"), (9, "left out the modifier .loud")]
    table.ok("table origin rolled 1 1 2 2", result="An owl met foxes. The merry owl was #1.")


def test_a_foundry_link_with_no_label_is_reported(table):
    results = [{"range": [1, 2], "description": "@UUID[Item.x9]"}]
    answer = attach(table, json.dumps({"formula": "1d2", "results": results}))
    assert remarks(answer) == [(1, "a link has no label, so its id stands in for a name")]


def test_plain_lists_in_json():
    coin = ("d2", [["1", "Heads"], ["2", "Tails"]])
    assert contents('{"name": "Coin", "results": ["Heads", "Tails"]}') == {"coin": coin}
    assert only('["Heads", "Tails"]') == coin
    assert only('```json\n// A coin\n["Heads", "Tails"]\n```') == coin


def test_toml_flaws_have_their_lines(table):
    answer = attach(table, "# Ours\n[t]\ndie = 'd4'\n[t.rows]\n1 = 'a'\n3-4 = '[[gone]]'")
    assert remarks(answer) == [(6, "[[gone]] names no table"), (6, "no row covers 2")]
