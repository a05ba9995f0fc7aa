"""Foundry, Datasworn, Dataforged, 5etools and TOML."""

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


def pack(*documents):
    return "\n".join(map(json.dumps, documents))


def test_a_foundry_pack_keeps_the_last_line_for_each_id():
    def one(id, name, text):
        return foundry({"text": text, "range": [1, 4]}, _id=id, name=name)

    lines = [one("a", "Tides", "Old"), one("b", "Gone", "x"), one("a", "Tides", "New")]
    found = contents(pack(*lines, {"_id": "b", "$$deleted": True}), "tables.db")
    assert found == {"tides": ("d4", [["1–4", "New"]])}


def test_a_foundry_link_goes_by_id_whatever_the_pack_is_called(table):
    def result(number, collection, id, text):
        place = {"documentCollection": collection, "documentId": id}
        return {"type": "pack", "text": text, "range": [number, number], **place}

    results = [
        result(1, "fen.oddments", "t2", "Old name"),
        result(2, "fen.vegetables", "i1", "Hulks"),
        {"text": "See @Compendium[fen.oddments.t2]{Wrecks}", "range": [3, 3]},
        {"text": "@Compendium[fen.gear.i2]{Oar}", "range": [4, 4]},
    ]
    hulks = foundry({"text": "Barge", "range": [1, 4]}, _id="t2", name="Hulks")
    assert remarks(attach(table, pack(foundry(*results, _id="t1"), hulks))) == []
    for face, text in enumerate(["Barge", "Hulks", "See Wrecks (Barge)", "Oar"], 1):
        table.ok(f"table tides rolled {face}", result=text)


def test_a_foundry_result_with_no_type_is_only_text():
    result = {"text": "Ebb [slow]<br>Flow", "range": [1, 4]}
    assert only(json.dumps(foundry(result))) == ("d4", [["1–4", "Ebb [slow]\nFlow"]])


def test_a_blank_foundry_formula_means_weights():
    results = [
        {"text": text, "weight": n, "range": [1, 1]} for text, n in (("Ebb", 3), ("Flow", 1))
    ]
    assert only(json.dumps(foundry(*results, formula=""))) == (
        "d4",
        [["1–3", "Ebb"], ["4", "Flow"]],
    )


def test_a_foundry_table_may_list_only_the_ids_of_its_results():
    id = "aB3dE5gH7jK9mN1p"
    text = pack(foundry(id, _id="t"), {"_id": id, "text": "Ebb", "range": [1, 4]})
    assert only(text) == ("d4", [["1–4", "Ebb"]])


def oracle(name, *texts, **more):
    rows = [{"roll": {"min": n, "max": n}, "text": text} for n, text in enumerate(texts, 1)]
    return {"name": name, "dice": f"1d{len(rows)}", "rows": rows, **more}


def ruleset(**parts):
    return json.dumps({"_id": "fen", "datasworn_version": "0.1.0", **parts})


def test_datasworn_in_a_move_is_clean_and_the_rest_is_counted(table):
    price = oracle("Price", "[Wade](datasworn:move:fen/wade) __now__", "Sink", "Roll twice")
    price["rows"][2]["oracle_rolls"] = [{"auto": True, "number_of_rolls": 2}]
    moves = {"fate": {"contents": {"pay": {"name": "Pay", "oracles": {"price": price}}, "ask": {}}}}
    answer = attach(table, ruleset(moves=moves, npcs={"beasts": {"contents": {"eel": {}}}}))
    assert "upload: It also holds 1 NPC, which cannot be rolled on." in answer.text
    assert table.ok("rows price").data["rows"][2] == ["3", "Roll twice"]
    table.ok("table price rolled 3 1 2", result="Roll twice: Wade now; Sink")


def test_datasworn_with_no_table_says_what_it_holds(table):
    answer = attach(table, ruleset(npcs={"beasts": {"contents": {"pike": {}, "eel": {}}}}))
    assert "It holds 2 NPCs, but no random table." in answer.text


def test_datasworn_columns_that_share_rolls_are_also_one_table(table):
    column = {"oracle_type": "column_text"}
    columns = {
        "a": oracle("Given", "Ann", "Bo", **column),
        "b": oracle("Kin", "Ash", "Fen", **column),
    }
    names = {"name": "Folk", "oracle_type": "table_shared_rolls", "contents": columns}
    attach(table, ruleset(oracles={"folk": names}))
    table.ok("table folk rolled 1 2", result="Ann · Fen")
    table.ok("table folk-kin rolled 1", result="Ash")


def test_a_datasworn_truth_rolls_the_table_in_its_text(table):
    cause = oracle("", "Rain", "Tide")["rows"]
    option = {"min": 1, "max": 100, "text": "It flooded by:\n\n{{table:fen/truths/flood/0}}"}
    attach(
        table, ruleset(truths={"flood": {"name": "Flood", "options": [option | {"table": cause}]}})
    )
    table.ok("table flood rolled 7 2", result="It flooded by: Tide")


def test_dataforged(table):
    def rows(*results):
        return [{"Floor": n, "Ceiling": n, **each} for n, each in enumerate(results, 1)]

    sights = rows(
        {"Result": "[⏵Bird](Fen/Oracles/A)", "Oracle rolls": ["Fen/Oracles/A"]},
        {"Result": "x", "Roll template": {"Result": "A lone ${{Fen/Oracles/A}}"}},
        {"Result": "Roll twice", "Multiple rolls": {"Amount": 2}},
    )
    oracles = [
        {"$id": "Fen/Oracles/A", "Name": "A", "Table": rows({"Result": "rail"}, {"Result": "owl"})},
        {"$id": "Fen/Oracles/Sight", "Name": "Sight", "Table": sights},
    ]
    source = {"Title": "Fen Book", "Authors": ["Ann"]}
    birds = {"$id": "Fen/Oracles", "Name": "Birds", "Source": source, "Oracles": oracles}
    answer = attach(table, json.dumps([birds]))
    assert [each["id"] for each in answer.data["tables"]] == ["birds-a", "sight"]
    table.ok("table sight rolled 3 1 1 2 2", result="Roll twice: Bird: rail; A lone owl")
    assert "Fen Book, Ann" in table.ok("rows sight").text


def test_5etools_tables_tags_and_cells(table):
    def cell(**roll):
        return {"type": "cell", "roll": roll}

    nested = {"type": "entries", "name": "Ring.", "entries": ["{@b Save {@dc 12}}"]}
    rows = [
        [cell(min=1, max=3), "{@dice 1d4 + 1} {@creature eel|MM|eels} in {@item net|PHB}"],
        {"type": "row", "row": [cell(exact=4), nested]},
        ["5-6", "See {@table Bait|Fen}, or {@table Elsewhere}"],
    ]
    traps = {"type": "table", "colLabels": ["{@dice d6}", "Catch"], "rows": rows}
    bait = {"caption": "Bait", "colLabels": ["d4", "Bait"] * 2}
    bait["rows"] = [["1", "worm", "3", "fly"], ["2", "crust", "4", "grub"]]
    prices = {"name": "Prices", "colLabels": ["Level", "Cost"], "rows": [["1", "5 gp"]]}
    brew = {
        "_meta": {"sources": [{"json": "Fen", "authors": ["Ann"]}]},
        "background": [{"name": "Eeler", "source": "Fen", "entries": [{"entries": [traps]}]}],
        "tableGroup": [{"name": "Fishing", "tables": [bait, prices]}],
    }
    answer = attach(table, json.dumps(brew))
    assert [(t["id"], t["rows"]) for t in answer.data["tables"]] == [("catch", 3), ("bait", 4)]
    assert "1 background and 1 chart with no die" in answer.text
    table.ok("table catch rolled 2 3", result="4 eels in net")
    table.ok("table catch rolled 4", result="Ring: Save DC 12")
    table.ok("table catch rolled 6 3", result="See Bait (fly), or Elsewhere")


def test_5etools_has_a_table_for_each_column_of_ranges():
    heads = [["Beast", "Day", "Night"], ["", "d4", "d4"]]
    rows = [["Coot", "1–4", "1"], ["Owl", "—", "2–4"]]
    assert contents(
        json.dumps({"table": [{"name": "Fen", "colLabelRows": heads, "rows": rows}]})
    ) == {
        "fen-day": ("d4", [["1–4", "Coot"]]),
        "fen-night": ("d4", [["1", "Coot"], ["2–4", "Owl"]]),
    }


def test_5etools_encounters_and_names():
    def thing(name, **variant):
        rows = [{"min": 1, "max": 2, "result": "{@creature Eel}"}]
        tables = [{"diceExpression": "d2", "table": rows, **variant}]
        return [{"name": name, "source": "Fen", "tables": tables}]

    data = {"encounter": thing("Marsh", minlvl=1, maxlvl=4), "name": thing("Elf", option="Child")}
    eel = ("d2", [["1–2", "Eel"]])
    assert contents(json.dumps(data)) == {"marsh-levels-1-4": eel, "elf-child": eel}
