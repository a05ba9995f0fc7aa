"""Each game on the shelf is sound, and has a transcript case for every move."""

import re
from pathlib import Path

import pytest

import oddie_shelf
from oddie import Document, fold
from oddie_game_files import loading

FILES = {file.stem: file for file in oddie_shelf.oddie_game_files()}


def system_of(name):
    return loading.read(Document(name, FILES[name].read_text("utf-8")), system_of)


@pytest.mark.parametrize("name", FILES)
def test_every_move_is_made_in_the_games_transcript(name):
    commands = {each.name: each for each in system_of(name).commands}
    transcript = (Path(__file__).parent / f"{name}.transcript").read_text("utf-8")
    sent = re.findall(r"(?m)^> (?:\w+: )?(?:as \S+ )?(.*)", transcript)
    lines = [f"{fold(re.sub('[()]', '', line)).removeprefix('move ')} " for line in sent]
    moves = loading._rulebook(system_of(name).source.data).moves.values()
    visible = [each for each in moves if not each.hidden]
    assert {each.spoken for each in visible} <= set(commands["move"].args[0].options)
    unmade = [
        move.name
        for move in visible
        if not any(line.startswith((f"{move.spoken} ", f"{move.command} ")) for line in lines)
    ]
    assert unmade == []


@pytest.mark.parametrize("name", FILES)
def test_every_outcome_can_be_rolled_and_every_roll_has_one(name):
    assert [str(each) for each in loading.check(system_of(name)) if not each.is_note] == []
