import random

import msgspec
import pytest

import oddie_palace_run
from oddie.testing import Session
from oddie_palace_run import state
from tests.support.journals import editable, exported, loaded
from tests.support.samples import sample

FORMAT_1 = {
    state.Thing: "name count damage treasure",
    state.Character: "name things stat",
    state.Foe: "mood kind hostile angry stat",
    state.Room: "id floor x y name contents description doors feature twist hinted searched "
    "things lurking visit chart",
    state.Palace: "party rooms here came_by explored goal foe omen escaped",
}
RULINGS = ["prep 3", "reroll", "door up", "door west secret", "door north", "summon", "flee"]


@pytest.mark.parametrize("record", FORMAT_1)
def test_fields_are_saved_under_their_first_names(record):
    saved = {field.encode_name for field in msgspec.structs.fields(record)}
    assert saved >= set(FORMAT_1[record].split())


@pytest.mark.parametrize("seed", range(sample(3, full=8)))
def test_whatever_is_played_can_be_loaded(seed):
    table, chance = Session(oddie_palace_run, seed=seed), random.Random(seed)
    steps = table.play("new palace-run", "join Ada", "begin")[-1].next
    for _ in range(150):
        moves = [step for step in steps if step.split()[0] in ("go", "flee", "search")]
        table.send("stat Ada 12")
        steps = table.send(chance.choice(moves * 4 + RULINGS)).next
    assert loaded(table, editable(exported(table, "export save"))).ok


@pytest.mark.parametrize(
    "edit",
    [
        lambda palace: palace["rooms"][1].update(twist="quicksand"),
        lambda palace: palace["rooms"][1].update(feature="quicksand"),
        lambda palace: palace["rooms"][1]["doors"].update(up={"to": 1}),
        lambda palace: palace["party"][0].update(name="Zed"),
        lambda palace: palace["party"][0].update(stat=-1),
        lambda palace: palace["party"].append(palace["party"][0]),
        lambda palace: palace["foe"].update(stat=0),
    ],
)
def test_an_edited_save_is_refused_on_loading(edit):
    table = Session(oddie_palace_run)
    table.play(
        "new palace-run", "join Ada", "begin", "n rolled 1 1 1 3 1", "s", "summon sad nobles"
    )
    save = editable(exported(table, "export save"))
    assert loaded(table, save).ok
    edit(save["play"]["states"]["palace-run"]["state"])
    answer = loaded(table, save)
    assert not answer.ok
    assert "can be played" in answer.text
