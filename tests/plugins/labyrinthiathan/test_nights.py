"""Whole nights with no Beast, and nights on tables that a game has replaced."""

import random
import re
from collections import Counter
from dataclasses import replace
from statistics import mean, median
from types import SimpleNamespace

import pytest

import oddie
import oddie_labyrinthiathan
from oddie.testing import Session
from oddie_labyrinthiathan.system import LABYRINTHIATHAN
from oddie_labyrinthiathan.validation import validate
from tests.support.samples import sample
from tools.labyrinthiathan_odds import guessing, night_of, play, play_on, shared_by_two_nights


def test_reasoning_wins_some_nights_and_guessing_hardly_any():
    nights = [night_of(seed) for seed in range(16)]
    assert 0.3 <= mean(each.won for each in nights) <= 0.85
    assert 10 <= median(each.rooms for each in nights) <= 20
    assert sum(night_of(seed, guessing).won for seed in range(6)) <= 1


def test_the_next_night_has_other_rooms_and_perils():
    assert max(map(shared_by_two_nights, range(3))) < 1 / 3


@pytest.mark.parametrize("seed", range(3))
def test_the_first_step_always_leads_to_an_end(seed):
    table = Session(oddie_labyrinthiathan, seed=seed)
    night = play_on(table, table.ok("new labyrinthiathan"), lambda house, steps, chance: steps[0])
    assert night.commands < 200


def test_no_sentence_of_the_house_comes_twice_in_a_night():
    table = Session(oddie_labyrinthiathan)
    view = table.ok("new labyrinthiathan") and table.engine.view(
        oddie.TERMINAL_USER, oddie.TERMINAL
    )
    ids = ["rooms", "rests", "misfortunes", "comings"]
    ids += [each.id for each in view.tables() if each.id.startswith("house-")]
    cells = {cell for id in ids for row in view.table(id).rows for cell in row.cells}
    prose = [cell for cell in cells if cell.endswith((".", "”")) or " the " in cell]
    attempts = {row.cells[1] for row in view.table("house-ways").rows}
    for seed in range(4):
        told = "\n".join(play(table, seed).told)
        counts = Counter(
            {cell: told.count(cell) for cell in prose if cell not in attempts and len(cell) > 25}
        )
        assert counts.most_common(1)[0][1] == 1, counts.most_common(1)


@pytest.mark.parametrize("refereed", [False, True])
@pytest.mark.parametrize("seed", range(sample(2, full=4)))
def test_every_step_that_is_offered_works(seed, refereed):
    table, chance = Session(oddie_labyrinthiathan, seed=seed), random.Random(seed)
    table.play("new labyrinthiathan", *["gm: referee"] * refereed, "bob: join Ada", "eve: join Bo")
    speaker, steps = "bob", []
    for _ in range(150):
        if not steps or chance.random() < 0.5:
            speaker = chance.choice(["bob", "eve", *["gm"] * refereed])
            steps = table.ok(f"{speaker}: status").next
        steps = [step for step in steps if not step.startswith("new")]
        if steps:
            steps = table.ok(f"{speaker}: {chance.choice(steps)}").next
            validate(
                table.engine.view(oddie.TERMINAL_USER, oddie.TERMINAL, oddie.Viewer(secrets=True))
            )


def test_a_game_can_be_played_out_on_tables_of_another_shape():
    ids = [
        id
        for file in LABYRINTHIATHAN.tables
        for id in re.findall(r"^\[([a-z-]+)\]$", file.read_text("utf-8"), re.MULTILINE)
    ]
    rows = [
        tuple(oddie.Row(n, n, (f'The "{id}" {"abc"[n - 1]}',)) for n in (1, 2, 3)) for id in ids
    ]
    bare = [oddie.Table(id, id, "d3", each) for id, each in zip(ids, rows, strict=True)]
    system = replace(LABYRINTHIATHAN, tables=bare)
    for seed in range(5):
        table = Session(SimpleNamespace(oddie_systems=oddie.hookimpl(lambda: [system])), seed=seed)
        assert play_on(table, table.ok("new labyrinthiathan")).rooms > 0


def test_an_imported_list_replaces_the_deck_and_a_hit_chart(cli):
    (cli.folder / "omens.csv").write_text("d3,Omen\n1,crow\n2,wolf\n3,moth\n")
    *_, tested, _, _, _, resolved = cli.replies(
        *("new labyrinthiathan", "import omens.csv", 'join Ada self="1 fire"'),
        *("replace arcana omens", "replace hits-physical omens", "test rolled 9 9 10"),
        *("foe Hound", "fight", "attack Hound", "resolve rolled 5 7 10 1 2 9"),
    )
    assert tested["data"]["cards"][0] in ("crow", "wolf", "moth")
    assert "Hound's moth" in resolved["messages"][0]["text"]


def test_dice_are_rolled_in_a_row_that_is_looked_up(cli):
    (cli.folder / "ribs.csv").write_text("d2,Place\n1,rib [[d1+6]]\n2,rib [[d1+8]]\n")
    *_, resolved = cli.replies(
        *("new labyrinthiathan", "import ribs.csv", 'join Ada self="1 fire"'),
        *("replace hits-physical ribs", 'foe Hound self="9 air"', "fight", "attack Hound"),
        "resolve rolled 5 7 10 1 2 9",
    )
    assert "Hound's rib 9." in resolved["messages"][0]["text"]
