"""Ironsworn and Starforged with imported text, completion and several players."""

import json

import pytest

from tests.support.importing import attach
from tests.support.sessions import full_session

STATS = ["edge", "heart", "iron", "shadow", "wits"]
DANGER = (
    "When you dare, roll.\n\nOn a __strong hit__, rejoice.\n\n"
    "On a __weak hit__, wince. On a __miss__, weep.\n\nOn a __hit__, breathe."
)


def seated(game="ironsworn"):
    table = full_session()
    table.play(f"new {game}", "join Kira edge=3 heart=2 iron=2 shadow=1 wits=1")
    return table


def load(table, package, **parts):
    ruleset = {"_id": package, "datasworn_version": "0.0.10", **parts}
    assert attach(table, json.dumps(ruleset), "rules.json").ok


@pytest.mark.parametrize(
    ("faces", "shown"),
    [("6 1 2", {"rejoice", "breathe"}), ("6 1 10", {"wince", "breathe"}), ("1 9 10", {"wince"})],
)
def test_a_roll_shows_the_official_text_of_its_outcome(faces, shown):
    table = seated()
    load(table, "classic", moves={"danger": {"name": "Face Danger", "text": DANGER}})
    text = table.ok(f"move face danger edge rolled {faces}").text
    assert {each for each in ("dare", "rejoice", "wince", "breathe") if each in text} == shown


@pytest.mark.parametrize(
    ("game", "id", "own"),
    [
        ("ironsworn", "classic/oracles/moves/pay_the_price", "pay-the-price"),
        ("starforged", "starforged/oracles/moves/endure_harm", "wounds"),
        ("starforged", "starforged/oracles/settlements/trouble", "troubles"),
        ("starforged", "oracle_rollable:starforged/settlement/trouble", "troubles"),
    ],
)
def test_oracles_of_either_edition_take_over(game, id, own):
    table, rows = seated(game), [{"min": 1, "max": 100, "text": "Eels."}]
    load(table, "any", oracles={"only": {"_id": id, "name": "Only", "rows": rows}})
    table.ok(f"table {own}", result="Eels.")


@pytest.mark.parametrize("command", ["move", "moves"])
def test_completion_offers_only_the_arguments_of_the_move_named(command):
    table = seated()
    table.play("progress epic Revenge")
    assert table.completions(f"{command} face danger e") == ["edge"]
    assert set(table.completions(f"{command} strike ")) & {*STATS, "epic"} == {"edge", "iron"}
    assert table.completions(f"{command} fulfill your vow R") == ["Revenge"]
    assert "helped" in table.completions(f"{command} face danger edge ")


def test_one_question_for_everyone_has_one_set_of_answers():
    table = seated()
    table.ok("bo: join Bo edge=3 heart=2 iron=2 shadow=1 wits=1")
    assert table.ok("move make camp rolled 6 1 2").next[:5] == [f"choose {n}" for n in range(1, 6)]
    assert "as Bo choose 1" in table.ok("bo: choose 3").next
