import msgspec
import pytest

from oddie import Refusal
from oddie.parts import Declaration, TurnOrder

ORDER = ["Ada", "Bo", "Cy"]


class Move(Declaration):
    text: str = ""


def texts(declarations):
    return [(name, each.text) for name, each in declarations.items()]


def test_the_move_passes_down_the_order_until_all_have_declared():
    turns = TurnOrder()
    for index, name in enumerate(ORDER):
        assert turns.waiting(ORDER) == ORDER[index:]
        turns.declare(name, Move("run"))
        assert texts(turns.announce(ORDER)) == [(name, "run")]
    assert turns.waiting(ORDER) == []


def test_early_declarations_are_held_and_then_announced_in_order():
    turns = TurnOrder()
    turns.declare("Cy", Move("hide"))
    turns.declare("Bo", Move("run"))
    assert turns.announce(ORDER) == {}
    assert turns.waiting(ORDER) == ["Ada"]
    turns.declare("Ada", Move("wait"))
    assert texts(turns.announce(ORDER)) == [("Ada", "wait"), ("Bo", "run"), ("Cy", "hide")]
    assert turns.announce(ORDER) == {}


def test_a_declaration_is_blank_to_the_table_until_it_is_announced():
    turns = TurnOrder()
    turns.declare("Ada", Move("run"))
    assert turns.declared["Ada"].without_secrets() == Move()
    turns.announce(ORDER)
    assert turns.declared["Ada"].without_secrets().text == "run"


def test_a_declaration_can_be_replaced_only_until_it_is_heard():
    turns = TurnOrder()
    turns.declare("Ada", Move("run"))
    turns.declare("Ada", Move("hide"))
    turns.announce(ORDER)
    with pytest.raises(Refusal, match="Ada has declared"):
        turns.declare("Ada", Move("run"))
    assert texts(turns.declared) == [("Ada", "hide")]


def test_a_declaration_from_an_earlier_round_is_held_again_as_the_persons_own():
    turns, old = TurnOrder(), Move("run", held=False, automatic=True)
    turns.declare("Bo", old)
    assert turns.declared["Bo"] == Move("run")
    assert not old.held


def test_the_program_decides_only_when_the_turn_comes_and_can_be_overruled():
    turns, asked = TurnOrder(), []

    def decide(name):
        asked.append(name)
        return Move("growl") if name != "Bo" else None

    assert texts(turns.announce(ORDER, decide)) == [("Ada", "growl")]
    assert asked == ["Ada", "Bo"]
    turns.declare("Ada", Move("sit"))
    assert texts(turns.announce(ORDER, decide)) == [("Ada", "sit")]


def test_whoever_sits_out_is_passed_over_for_one_round():
    second = TurnOrder().next_round(sitting_out=["Ada"])
    assert second.taking_part(ORDER) == second.waiting(ORDER) == ["Bo", "Cy"]
    with pytest.raises(Refusal, match="Ada sits this round out"):
        second.declare("Ada", Move("run"))
    second.declare("Bo", Move("run"))
    assert list(second.announce(ORDER)) == ["Bo"]
    third = second.next_round()
    assert (third.round, third.waiting(ORDER)) == (3, ORDER)
    assert (second.round, list(second.declared)) == (2, ["Bo"])


def test_the_order_may_change_in_the_middle_of_a_round():
    turns = TurnOrder()
    turns.declare("Bo", Move("run"))
    assert list(turns.announce(["Bo", "Cy"])) == ["Bo"]
    assert turns.waiting(["Di", "Bo", "Cy"]) == ["Di", "Cy"]


def test_it_survives_a_save_with_a_games_own_declarations():
    turns = TurnOrder().next_round(["Cy"])
    turns.declare("Bo", Move("run"))
    assert msgspec.json.decode(msgspec.json.encode(turns), type=TurnOrder[Move]) == turns
