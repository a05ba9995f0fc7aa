"""A program's own JSON and YAML, which have lists in them but no table."""

import json

import pytest

from tests.support.importing import attach, contents, remarks

DEPTHS = {"1": "Ankle", "2": "Knee", "3": "Neck"}
LABELS = {"oar": "Oar", "net": "Net", "lamp": "Lamp", "punt": "Punt"}
SCREENS = {"Sheet": {"EditName": "Umbenennen", "Bait": "Köder"}, "CANCEL": "Zurück", "Ok": "Gut"}
DOTTED = {f"FEN.{key}": text for key, text in LABELS.items()}
CATCH = {"1-3": "Mud", "4": "Eel"}


@pytest.mark.parametrize(
    "value",
    [
        {"Actor": {"types": ["eeler", "heron"]}, "Item": {"types": ["net", "bait"]}},
        {"Actor": {"types": ["eeler", "heron"], "eeler": {}, "heron": {}}},
        {"Item": {"types": ["net", "bait"], "templates": {"wet": {"depth": DEPTHS}}}},
        {"Actor": {"types": ["fen"], "fen": {"finds": [{"range": [1, 3], "text": "x"}] * 2}}},
    ],
)
def test_a_foundry_template_is_passed_over(table, value):
    answer = attach(table, json.dumps(value), "template.json")
    assert not answer.ok
    assert "a Foundry system's template" in answer.text


@pytest.mark.parametrize(
    "marks", [{"_stats": {"coreVersion": "12"}}, {"_id": "eeler", "permission": {"default": 0}}]
)
def test_a_foundry_actor_is_passed_over(table, marks):
    items = [{"name": name} for name in LABELS.values()]
    answer = attach(table, json.dumps({"name": "Eeler", "items": items, **marks}), "eeler.json")
    assert not answer.ok
    assert "one of Foundry's actors" in answer.text


def test_the_manifest_of_an_old_foundry_module_is_passed_over(table):
    packs = [{"name": "eels", "label": "Eels"}, {"name": "nets", "label": "Nets"}]
    answer = attach(table, json.dumps({"minimumCoreVersion": "9", "packs": packs}), "module.json")
    assert not answer.ok
    assert "holds no table" in answer.text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("en.json", {"FEN": {"Gear": LABELS, "Depth": DEPTHS}}),
        ("pt-BR.json", {"gear": LABELS, "calendar": {"tides": ["Ebb", "Slack", "Flood"]}}),
        ("fr.yml", {"fr": {"gear": LABELS, "depth": DEPTHS}}),
        ("en.json", {"Gear": LABELS, "Reach": {"5": "Near", "10": "Far", "20": "Out of sight"}}),
        ("en.json", {"Gear": LABELS, "Depth": {"roll": "Roll for depth", **DEPTHS}}),
        ("upload.json", {**DOTTED, "FEN.Depth": DEPTHS}),
        ("upload.json", {"FEN": {**SCREENS, "Depth": DEPTHS}}),
    ],
)
def test_a_translation_is_passed_over(table, name, value):
    answer = attach(table, json.dumps(value, indent=1), name)
    assert not answer.ok
    assert "a program's translation" in answer.text
    assert "copy that list to a file of its own" in answer.text


@pytest.mark.parametrize(
    "catch",
    [
        CATCH,
        {"die": "d2", "1": "Mud", "2": "Eel"},
        [{"text": "Mud", "weight": 3}, {"text": "Eel", "weight": 1}],
    ],
)
def test_a_translation_still_gives_a_table_that_is_plainly_rolled(table, catch):
    answer = attach(table, json.dumps({**DOTTED, "Depth": DEPTHS, "Catch": catch}), "en.json")
    assert [each["id"] for each in answer.data["tables"]] == ["catch"]
    ((_, reason),) = remarks(answer, "passed_over")
    assert "no die, ranges or weights were left out" in reason


@pytest.mark.parametrize(
    ("name", "value", "ids"),
    [
        ("en.json", {"birds": ["coot", "crake"], "fish": ["eel", "pike"]}, ["birds", "fish"]),
        ("en.json", {"ui": {"go": "Go", "stop": "Stop"}, "depth": DEPTHS}, ["depth"]),
        (
            "de.json",
            {"name": "Depth", "description": "How deep", "source": "Ann", **DEPTHS},
            ["depth"],
        ),
        ("gm.json", {"glossary": LABELS, "depth": DEPTHS}, ["depth"]),
        (
            "fen.json",
            {"ranges": {"close": "Oar", "far": "Net", **LABELS}, "depth": DEPTHS},
            ["depth"],
        ),
        ("fen.json", {"_id": "fen", "ownership": ["crown", "guild"]}, ["ownership"]),
        ("template.json", {"types": ["net", "bait"]}, ["types"]),
        (
            "loot.json",
            {"Item": {"types": ["net", "bait"], "smells": ["wet", "torn"]}},
            ["types", "smells"],
        ),
    ],
)
def test_a_file_of_lists_is_not_taken_for_a_programs(name, value, ids):
    assert [*contents(json.dumps(value), name)] == ids
