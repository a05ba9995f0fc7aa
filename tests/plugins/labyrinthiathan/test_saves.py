"""A save that has been edited out of step with itself."""

import pytest

import oddie_labyrinthiathan
from oddie.testing import Session
from tests.support.journals import editable, exported, loaded

HOUSE = ("states", "labyrinthiathan", "state")
GONE = object()


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("cast", "Hound"), GONE),
        (("cast", "Zed"), {}),
        ((*HOUSE, "people", "Ada", "name"), "Zed"),
        ((*HOUSE, "people", "Ada", "fatigue"), None),
        ((*HOUSE, "fight", "previous", "Hound", "targets"), []),
        ((*HOUSE, "last", "fight", "form"), "musical"),
        ((*HOUSE, "last", "fight", "declared", "Ada"), GONE),
        ((*HOUSE, "last", "throws", "Ada", "dice"), []),
    ],
)
def test_it_is_refused_on_loading(path, value):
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
