"""Importing a game file, who can reach it, and each game's own copy of its rules."""

import base64
import gc
import json
import weakref
from hashlib import sha256

import pytest
from msgspec.structs import replace

import oddie
from oddie import limits
from oddie._engine.game_view import execution_of
from oddie._engine.unit_of_work import UnitOfWork
from oddie._hosting import copies
from oddie.testing import Answer
from tests.support.group import GROUP
from tests.support.hosted_games import chat, game, variant, water
from tests.support.importing import attach
from tests.support.sessions import full_session, records

ELSEWHERE = oddie.Place("chat:elsewhere")


@pytest.fixture
def playing(table):
    attach(table, game(), "salt.toml")
    table.play("new salt-road", "join Ada", "cross")
    return table


def folder(table, **texts):
    class Folder:
        def read(self, path, limit):
            return [oddie.File(f"{name}.toml", text.encode()) for name, text in texts.items()]

    return Answer(table.engine.handle(replace(oddie.terminal_request("import x"), files=Folder())))


def save_of(table):
    blocks = (block for each in table.ok("export save").reply.messages for block in each.blocks)
    save = json.loads(next(block.data for block in blocks if isinstance(block, oddie.File)))
    del save["checksum"]
    return save


def load(table, save):
    return attach(table, json.dumps(save), "game.json", "load")


@pytest.mark.parametrize(
    "send",
    [
        lambda table: attach(table, game().replace("\n", "\r\n").encode("utf-16"), "a.txt"),
        lambda table: attach(table, game(more="# café").encode("cp1252"), "a.toml"),
        lambda table: table.send(f"import\n{game()}"),
        lambda table: table.send(f"import\n```toml\n{game()}```"),
    ],
)
def test_a_file_is_imported_however_it_comes(table, send):
    answer = send(table)
    assert "Imported the game Salt Road" in answer.text
    assert answer.next[0] == "new salt-road"
    table.play("new salt-road", "join Ada", "cross")
    assert water(table) == 5


def test_a_folder_may_hold_tables_and_games_that_extend_each_other(table):
    answer = folder(table, a=variant("lucky", "salt-road"), b=game(), c="[omens]\nrows = ['crow']")
    assert [each["name"] for each in answer.data["games"]] == ["lucky", "salt-road"]
    table.play("new lucky", "join Ada")
    table.ok("sheet Ada", values={"water": 6, "luck": 7})
    table.ok("table omens", result="crow")


def test_a_file_may_extend_one_that_was_imported_or_the_built_in_of_its_own_name(playing):
    assert attach(playing, variant("lucky", "salt-road")).ok
    assert attach(
        playing, variant("cairn", "cairn", "[moves.hum]\nwho = 'anyone'\ntext = 'La.'")
    ).ok
    playing.play("new cairn", "hum")


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        (game(more="[moves.a]\neffects = ['wter +1']"), ["Line 12", "Did you mean water"]),
        (game(more="[tables.t]\ndie = 'd6'\nrows.1 = 'x'"), ["Line 11", "no row covers 2"]),
        (
            game(more="[moves.a]\nroll = 'd6'\noutcomes.'7+' = 'x'\noutcomes.'6-' = 'y'"),
            ["Line 13"],
        ),
        (game("palace-run"), ["Line 2", "my-palace-run"]),
        (variant("lucky", "nothing"), ["Line 3", "no game “nothing”"]),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(table, text, reasons):
    before = records(table)
    answer = folder(table, bad=text, good=game("good"), omens="[omens]\nrows = ['crow']")
    assert not answer.ok
    assert [each for each in ("bad.toml has", *reasons) if each not in answer.text] == []
    assert records(table) == before


def test_a_groups_file_is_its_alone(table):
    assert chat(table, "ann", "import", game()).ok
    for who, place in (("bob", ELSEWHERE), ("ann", ELSEWHERE), ("ann", None)):
        assert "salt" not in chat(table, who, "systems", place=place).text
        assert not chat(table, who, "new salt-road", place=place).ok
        assert not chat(table, who, "forget salt-road", place=place).ok
        assert not chat(table, who, "import", variant("lucky", "salt-road"), place=place).ok
    assert chat(table, "bob", "new salt-road").ok


def test_a_persons_file_goes_with_them_and_is_listed_to_nobody_else(table):
    assert chat(table, "ann", "import", game(), place=None).ok
    assert "salt-road" in chat(table, "ann", "systems", place=None).text
    for who in ("ann", "bob"):
        for line in ("systems", "new", "new nothing", "help new", "forget salt"):
            answer = chat(table, who, line)
            assert "salt-road" not in str([answer.seen_by("bob"), answer.reply.messages[0].next])
    assert not chat(table, "bob", "new salt-road").ok
    assert chat(table, "ann", "new salt-road").ok
    assert chat(table, "bob", "join Bo").ok


def test_importing_forgetting_and_updating_are_for_the_referee(table):
    for line, file in (("import", game()), ("new salt-road", None), ("referee", None)):
        assert chat(table, "ann", line, file).ok
    assert chat(table, "ann", "import", game(most=3)).ok
    for line, file in (("import", game(most=9)), ("forget salt-road", None), ("update", None)):
        assert "referee" in chat(table, "bob", line, file).text
    assert chat(table, "ann", "update").ok


@pytest.mark.parametrize("place", [ELSEWHERE, None])
def test_erase_leaves_no_file(table, place):
    assert chat(table, "ann", "import", game(), place=place).ok
    assert chat(table, "ann", "new salt-road", place=place).ok
    assert "game files go too" in chat(table, "ann", "erase", place=place).text
    assert chat(table, "ann", "erase everything", place=place).ok
    assert [shelf for shelf, record in records(table) if b"Cross the sand" in record.value] == []


@pytest.mark.parametrize("limit", ["IMPORTED_GAMES", "IMPORTED_GAME_BYTES"])
def test_there_is_a_limit_and_forgetting_makes_room(table, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1 if limit == "IMPORTED_GAMES" else 2 * len(game()))
    assert attach(table, game(), "salt.toml").ok
    assert attach(table, game(most=3), "salt.toml").ok
    assert "Make room with forget" in attach(table, game("other")).text
    table.ok("forget salt.toml", forgotten=["salt-road"])
    assert attach(table, game("other")).ok


def test_a_game_plays_on_and_travels_without_its_file(playing):
    playing.play("forget salt-road", "cross")
    playing.refused("new salt-road")
    playing.refused("update", "no file of salt-road")
    other = full_session()
    assert load(other, save_of(playing)).ok
    other.ok("cross")
    assert water(other) == 3


def test_an_update_keeps_the_values_and_can_be_undone(playing):
    playing.refused("update", "already")
    answer = attach(playing, game(most=9, more="[moves.drink]\neffects = ['water +9']"))
    assert answer.next[0] == "update"
    playing.refused("drink")
    playing.ok("update")
    assert water(playing) == 5
    assert "drink" in playing.completions("dri")
    playing.play("drink", "undo", "undo")
    playing.refused("drink")
    playing.play("redo", "drink")
    assert water(playing) == 9


def test_the_other_games_on_earlier_rules_are_named(playing):
    playing.play("new salt-road Second", "new freeform")
    assert "“Second”" in attach(playing, game(most=3)).text
    assert playing.ok("switch Second").next[0] == "update"
    playing.ok("update")
    assert "update" not in playing.ok("switch Second").next


def test_a_game_of_code_has_nothing_to_update(table):
    table.refused("update", "not played from a game file")


def with_copy(save, data):
    key = sha256(data).hexdigest()[:32]
    save["files"] = {key: base64.b64encode(data).decode()}
    save["play"]["rules"]["file"]["kept_file"] = key


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda save: save.pop("files"), "rules is missing"),
        (lambda save: save.update(system="palace-run"), "rules cannot be read"),
        (lambda save: save["play"]["rules"].update(format="stone"), "format “stone”"),
        (lambda save: with_copy(save, b"\xff"), "rules cannot be read"),
        (lambda save: with_copy(save, b'["[game"]'), "rules cannot be read"),
    ],
)
def test_a_save_must_hold_sound_rules_even_if_they_are_open_here(playing, spoil, reason):
    save = save_of(playing)
    spoil(save)
    before = records(playing)
    assert reason in load(playing, save).text
    assert records(playing) == before


def test_the_rules_of_only_a_few_games_stay_in_memory(table, monkeypatch):
    monkeypatch.setattr(copies, "_REMEMBERED", 1)
    first = None
    for most in (2, 3):
        assert attach(table, game(most=most)).ok
        table.play("new salt-road", "join Ada", "cross", "help")
        view = table.engine.view(oddie.TERMINAL_USER, oddie.TERMINAL)
        first = first or weakref.ref(execution_of(view).work.commands["cross"])
    gc.collect()
    assert first() is None


def test_asking_whether_a_group_is_overheard_reads_no_rules(table, monkeypatch):
    for line, file in (("import", game()), ("new salt-road", None), ("set chat journal", None)):
        assert chat(table, "ann", line, file).ok
    monkeypatch.setattr(UnitOfWork, "_load_rules", lambda _: pytest.fail("the rules were read"))
    assert table.engine.overhears(GROUP)
    assert not table.engine.overhears(ELSEWHERE)
