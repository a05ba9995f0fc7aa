"""The save format, and saves that have been edited out of step with themselves."""

import msgspec
import pytest

import oddie_labyrinthiathan
from oddie.testing import Session
from oddie_labyrinthiathan import state
from tests.support.journals import editable, exported, loaded

HOUSE = ("states", "labyrinthiathan", "state")
GONE = object()

FORMAT_1 = {
    state.Trait: "text tried_by",
    state.Character: "name role edge flaw value element fatigue about health wounds side aided_by "
    "has_aided haunt",
    state.Test: "name throw difficulty verdict faces_danger ticks wounds",
    state.Declaration: "deed targets text edge flaw modifier held automatic",
    state.Fight: "form sides round stunned declared previous",
    state.Action: "actor deed difficulty verdict outcome target free shaken parried damage fells "
    "shares",
    state.Round: "fight strength throws zero_misses free_throws beats",
    state.Room: "name attempt kind foe form faced roused searched",
    state.Visit: "room rooms clock weary mourned",
    state.House: "people fight last visit mystery accusations generation history moves",
}


@pytest.mark.parametrize("record", FORMAT_1)
def test_renamed_and_inherited_fields_are_saved_under_their_first_names(record):
    saved = {field.encode_name for field in msgspec.structs.fields(record)}
    assert saved >= set(FORMAT_1[record].split())


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("cast", "Hound"), GONE),
        (("cast", "Zed"), {}),
        ((*HOUSE, "people", "Ada", "name"), "Zed"),
        ((*HOUSE, "people", "Ada", "fatigue"), None),
        ((*HOUSE, "mystery", "truth"), GONE),
        ((*HOUSE, "fight", "previous", "Hound", "targets"), []),
        ((*HOUSE, "fight", "previous", "Hound", "deed"), GONE),
        ((*HOUSE, "last", "fight", "form"), "musical"),
        ((*HOUSE, "last", "fight", "declared", "Ada"), GONE),
        ((*HOUSE, "last", "throws", "Ada", "dice"), []),
    ],
)
def test_an_edited_save_is_refused_on_loading(path, value):
    table = Session(oddie_labyrinthiathan)
    table.play("new labyrinthiathan", "join Ada", "foe Hound", "fight", "defend", "resolve")
    save = editable(exported(table, "export save"))
    assert loaded(table, save).ok
    part = save["play"]
    for key in path[:-1]:
        part = part[key]
    if value is GONE:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    answer = loaded(table, save)
    assert not answer.ok
    assert "can be played" in answer.text
