"""JSON, YAML and TOML that people wrote themselves: their shapes, and their mistakes."""

import json

import pytest

from tests.support.importing import attach, contents, only, remarks

CATCH = ("d4", [["1–3", "Mud"], ["4", "Eel"]])


@pytest.mark.parametrize(
    "value",
    [
        {"1-3": "Mud", "4": "Eel"},
        {"name": "Catch", "die": "d4", "1-3": {"text": "Mud"}, "4": {"text": "Eel"}},
        {"Mud": 3, "Eel": 1},
        {"Mud": 0.75, "Eel": 0.25},
        {"Mud": "1-3", "Eel": "4"},
        {"Mud": [1, 3], "Eel": [4, 4]},
        {"Mud": {"weight": 3}, "Eel": {"weight": 1}},
        [{"min": 1, "max": 3, "result": "Mud"}, {"min": 4, "max": 4, "result": "Eel"}],
        [{"From": 1, "To": 3, "Fish": "Mud"}, {"From": 4, "Fish": "Eel"}],
        [{"range": [1, 3], "name": "Mud"}, {"range": [4], "name": "Eel"}],
        [{"roll": "1-3", "text": "Mud", "id": 7}, {"roll": 4, "text": "Eel", "id": 8}],
        [{"roll": [1, 2, 3], "text": "Mud"}, {"roll": 4, "text": "Eel"}],
        [{"roll": {"min": 1, "max": 3}, "text": "Mud"}, {"roll": 4, "text": "Eel"}],
        [{"wurf": "1-3", "fang": "Mud"}, {"wurf": "4", "fang": "Eel"}],
        [{"weight": 3, "value": "Mud"}, {"weight": 1, "value": "Eel"}],
        [{"weight": 3, "text": "Mud"}, "Eel"],
        [{"1-3": "Mud"}, {"4": "Eel"}],
        [["1-3", "Mud"], [4, "Eel"]],
        [[1, 3, "Mud"], [4, 4, "Eel"]],
        [["Mud", 3], ["Eel", 1]],
        [[3, "Mud"], [1, "Eel"]],
        ["1-3 Mud", "4 Eel"],
    ],
)
def test_each_shape_alone_and_in_a_collection(value):
    assert only(json.dumps(value), "catch.json") == CATCH
    tables = [{"name": "Catch", "entries": value}]
    held = {"title": "Fen", "version": 2, "keywords": ["wet", "cold"], "tables": tables}
    assert contents(json.dumps(held)) == {"catch": CATCH}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "Day catch:\n  1-3: Mud\n  4: Eel"),
        ("a.yml", "- Mud: 3\n- Eel: 1"),
        ("pasted", "catch:\n- roll: 1-3\n  text: Mud\n- roll: 4\n  text: Eel"),
    ],
)
def test_yaml(name, text):
    assert only(text, name) == CATCH


@pytest.mark.parametrize(
    "value",
    [
        {"75": "Mud", "100": "Eel"},
        [{"Chance": 75, "Description": "Mud"}, {"Chance": 100, "Description": "Eel"}],
        [{"max": 75, "result": "Mud"}, {"max": 100, "result": "Eel"}],
        [{"chance": "75%", "result": "Mud"}, {"chance": "25%", "result": "Eel"}],
    ],
)
def test_running_totals_and_percentages(value):
    assert only(json.dumps(value)) == ("d100", [["1–75", "Mud"], ["76–100", "Eel"]])


def test_collections_nest_and_give_their_names():
    seasons = {"summer": {"skyColor": ["blue", "gold"]}, "winter": {"skyColor": ["grey", "white"]}}
    assert [*contents(json.dumps({"tables": seasons}))] == ["summer-sky-color", "winter-sky-color"]


def test_a_table_takes_the_name_of_what_holds_it():
    birds = [
        {"family": "Rails", "members": ["coot", "crake"]},
        {"family": "Owls", "members": ["barn"]},
    ]
    assert [*contents(json.dumps({"birds": birds}))] == ["rails", "owls"]


def test_things_are_known_by_their_first_field_in_any_language():
    fish = [{"Nom": name, "Taille": "petit"} for name in ("Anguille", "Brochet", "Tanche")]
    assert only(json.dumps(fish)) == ("d3", [["1", "Anguille"], ["2", "Brochet"], ["3", "Tanche"]])


def test_a_key_that_may_be_metadata_can_still_hold_a_table():
    two = ["fly", "swim"]
    value = {"name": "Fen", "items": two, "abilities": two, "tags": {"1-3": "wet", "4": "dry"}}
    assert [*contents(json.dumps(value))] == ["fen", "abilities", "tags"]


def test_named_things_are_one_table_and_their_weight_is_in_pounds():
    gear = [
        {"name": "Oar", "weight": 9, "cost": 2, "traits": ["long", "wooden"]},
        {"name": "Net", "weight": 3, "cost": 1, "traits": ["wet", "torn"]},
    ]
    assert contents(json.dumps({"gear": gear})) == {"gear": ("d2", [["1", "Oar"], ["2", "Net"]])}


def test_columns_inner_tables_and_calls(table):
    rows = [
        {"d2": 1, "name": "Trap", "holds": {"1-5": "1d4 {fish}", "6": "a {boot}"}},
        {"d2": 2, "name": "Weir", "holds": ["mud", "weed"]},
    ]
    attach(table, json.dumps({"finds": rows, "fish": ["eels", "pike"]}))
    table.ok("table finds rolled 1 5 3 2", result="Trap · 3 pike")
    table.ok("table finds rolled 1 6", result="Trap · a {boot}")
    assert "Holds: mud, weed" in table.ok("table finds rolled 2").text


def test_a_slip_in_one_row_is_reported(table):
    text = '[{"text": "Mud", "weight": 3},\n{"text": "Eel", "wieght": 2}]'
    assert remarks(attach(table, text)) == [
        (2, "a row has no number for its weight, so it counts as 1")
    ]
    text = '{"1": "Mud", "2": "Eel", "2": "Pike"}'
    assert remarks(attach(table, text)) == [(1, "“2” is there twice; the last counts")]


@pytest.mark.parametrize(
    "value",
    [
        {"title": "Millers", "tags": ["mill", "flour"], "authors": ["Ann", "Bo"]},
        {"name": "app", "workspaces": ["one", "two"], "dependencies": {"a": "1"}},
        {"testMatch": "x", "fileExtensions": ["ts", "js"]},
        {"input": ["src/a.js", "src/b.js"]},
        {"width": 800, "height": 600},
        {"prices": {"oar": 2, "net": 5}},
        {"STR": 9, "DEX": 12, "WIL": 7},
        {"1": 0, "2": 300, "3": 900},
        {"404": "Not found", "500": "Broken"},
        {"name": "Pike", "size": "big", "mood": "cross", "home": "weir", "eats": ["eel", "coot"]},
        {"hero": {"kinds": ["a", "b"], "base": {f"n{n}": {"value": n} for n in range(9)}}},
        [[1, 2], [3, 4]],
        {"icons": [{"src": f"img/{size}.png", "kind": "icon"} for size in "sml"]},
    ],
)
def test_what_is_not_a_table_is_refused(table, value):
    answer = attach(table, json.dumps(value), "data.json")
    assert not answer.ok
    assert "holds no table: I saw" in answer.text


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.json", '{"a": [\n"x",\n"y",\n]}', "line 3: it has a comma too many"),
        ("a.json", '{"1": "x",\n"2": "y",\n}', "line 2: it has a comma too many"),
        ("pasted", "{“a”:\n[“x”]}", "line 1: it has curly quotes"),
        ("a.json", '{"a": [\n"x”,\n"y"]}', "line 2: it has curly quotes"),
        ("a.json", '{"a": [\n"x,\n"y",\n"z"]}', "line 2: a quote is missing"),
        ("a.json", '{\n"a": ["x",\n"y"\n}', "line 2: the [ here is never closed"),
        ("a.json", '{\n"a": ["x",\n"b": ["y"]}', "line 2: the [ here is never closed"),
        ("a.json", '{\n"a": ["x"]\n', "line 1: the { here is never closed"),
        ("a.json", '{"a": [\n"x"\n"y"]}', "line 2: a comma is missing"),
        ("a.json", '{"a":\n["x"]}}', "line 2: it has a } too many"),
        ("a.json", "{'a': ['x']}", "line 1: text needs double quotes"),
        ("a.json", '{"a": [\neel]}', "line 2: text needs double quotes"),
        ("a.json", '{"x", "y"}', "line 1: a colon is missing"),
        ("a.json", '["x", // one\n"y"]', "line 1: it has a comment"),
        ("a.json", '["x\\q"]', "line 1: a \\ is special"),
        ("a.yaml", "a:\n\t- x", "line 2: it starts with a tab"),
        ("a.yaml", "a:\n  1: Trap: a pit", "line 2: a colon is out of place"),
        ("a.yaml", 'a:\n- "x\n- y\n', "line 2: the quote here is never closed"),
        ("a.yaml", "a: [x, y\nb: [z]", "line 1: the [ here is never closed"),
        ("a.yaml", "a:\n  - x\n - y", "line 3: it does not line up"),
        ("a.yaml", "a:\n- *x* y", "line 2: it starts with a *"),
        ("a.toml", "[birds]\nrows = [“x”]", "Line 2 is not TOML: it has curly quotes"),
        ("pasted", '[birds\nrows = ["x"]', "Line 1 is not TOML: the heading is never closed"),
        ("a.toml", 'rows = ["x", "y"]', "no table has a heading"),
        ("a.toml", '[project]\nname = "x"', "a program's settings, under [project]"),
    ],
)
def test_a_mistake_has_its_line_and_its_fix(table, name, text, said):
    answer = attach(table, text, name)
    assert not answer.ok
    assert said in answer.text
