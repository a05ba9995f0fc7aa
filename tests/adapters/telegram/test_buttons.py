import pytest

from oddie import Moment
from oddie_adapters.telegram import buttons
from oddie_chat import ButtonStep


@pytest.fixture
def lobby(group, people):
    group.ask(people[0], "/new palace-run")
    return group.ask(people[0], "/join Wren")


def test_a_press_is_headed_by_who_pressed_what(lobby, people):
    assert lobby.tap(people[0], "begin").text.startswith("▸ Ada: begin\n")


def test_a_stale_press_gets_a_pop_up_and_no_message(lobby, group, people):
    room = group.ask(people[0], "/begin rolled 1 1")
    group.ask(people[0], "/go north rolled 6 5 1 3 1")
    before, north = list(group.sent), next(x for x in room.buttons if x.startswith("go north"))
    assert "out of date" in room.press(people[0], north)
    assert group.settle() == before


def test_a_button_that_changes_nothing_still_acts_once_for_each_player(lobby, group, people):
    lobby.tap(people[0], "rules")
    before = list(group.sent)
    assert "already" in lobby.press(people[0], "rules")
    assert group.settle() == before
    assert "Palace Run" in lobby.tap(people[1], "rules").text


def test_a_press_is_authorised_for_whoever_pressed(group, people):
    ada, bo, _ = people
    group.ask(ada, "/note Precious")
    question = group.ask(ada, "/delete")
    (yes,) = (label for label in question.buttons if label.endswith("yes"))
    before = list(group.sent)
    assert "Only the owner" in question.press(bo, yes)
    assert group.settle() == before
    assert "deleted" in question.tap(ada, yes).text


@pytest.mark.parametrize("data", ["junk", "a:b:c", "x:1:", "x:1:#0", "x:1:roll d6"])
def test_data_that_no_button_carried_does_nothing(lobby, group, people, data):
    before = list(group.sent)
    assert "out of date" in lobby.press(people[1], data=data)
    assert group.settle() == before


def test_a_long_refusal_is_cut_to_fit_its_pop_up(lobby, people):
    start = lobby.buttons["begin"]["callback_data"].removesuffix("begin")
    assert lobby.press(people[0], data=f"{start}set {'🐉' * 5} x")


def test_a_step_too_long_for_a_buttons_data_works(group, people):
    name = "Долгая дорога через соляные болота"
    group.ask(people[0], f"/new freeform {name}")
    group.ask(people[0], "/new freeform")
    assert name in group.ask(people[0], "/games").tap(people[0], f'switch "{name}"').text


def test_a_second_player_joins_by_tapping(lobby, people):
    join, *_ = (label for label in lobby.buttons if label.startswith("join"))
    assert "comes to the palace" in lobby.tap(people[1], join).text


def test_a_long_line_is_read_from_its_button_without_its_note():
    line, moment = "test " + "very " * 20 + "slowly", Moment("0" * 16, 7)
    shown = buttons.keyboard({line: f"{line} · 50% clue · else wound"}, moment, "bot")
    data = shown.inline_keyboard[0][0].callback_data
    assert buttons.read(data, shown) == ButtonStep(line, moment)
