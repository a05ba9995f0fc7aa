import pytest

from oddie import Place, Player, Request, limits, plain
from oddie._engine.game_tables import GameTables
from oddie._engine.sharing import adopt
from oddie._saves.archive import Archive
from tests.support.importing import attach

LINKED = '[inn]\nrows = ["The [[sign]]"]\n[sign]\nrows = ["Crow", "Bell"]'


def ids(table, search="all"):
    return [each["id"] for each in table.ok(f"tables {search}").data["tables"]]


def chat(table, player, place, text):
    request = Request(Player(f"chat:{player}", player), Place(f"chat:{place}"), text)
    reply = table.engine.handle(request)
    return reply.ok, plain(block for message in reply.messages for block in message.blocks)


def test_a_library_serves_all_of_its_owners_games_and_outlasts_undo(table):
    table.play("note first", "import Omens: crow, bell", "undo", "new palace-run")
    table.ok("table omens rolled 2", result="bell")


def test_another_chat_reaches_none_of_it(table):
    assert chat(table, "ann", "one", "import Omens: crow, bell")[0]
    assert not chat(table, "ben", "two", "table omens")[0]
    assert "omens" not in chat(table, "ben", "two", "tables all")[1]


def test_what_a_guest_imports_serves_that_game_alone(table):
    table.play("new freeform", "import Mine: a, b", "bob: import Omens: crow, bell", "table omens")
    table.refused("bob: forget mine", "Only the game's owner")
    table.ok("new freeform")
    table.refused("table omens")


def test_under_a_referee_other_guests_cannot_import(table):
    table.play("new freeform", "bob: referee", "bob: import A: a, b", "import B: a, b")
    table.refused("cat: import C: a, b", "Only the referee")


def test_a_chat_cannot_name_a_file_of_the_hosts(table, tmp_path):
    (tmp_path / "list.txt").write_text("crow\nbell\n")
    table.refused(f"import {tmp_path / 'list.txt'}", "Attach a file")


def test_importing_again_replaces_and_another_file_does_not(table):
    attach(table, "# Omens\n\n1. crow\n2. bell", "a.md")
    assert "replacing 1" in attach(table, "# Omens\n\n1. owl\n2. bell", "a.md").text
    assert attach(table, "# Omens\n\n1. x\n2. y", "b.md").data["tables"][0]["id"] == "b-omens"
    table.ok("table omens rolled 1", result="owl")


def test_untitled_pastes_do_not_replace_each_other(table):
    table.play("import\ncrow\nbell", "import\nsun\nrain")
    assert len(ids(table, "pasted")) == 2


def test_a_renamed_table_keeps_its_links_and_its_name_when_imported_again(table):
    attach(table, LINKED, "inns.toml")
    table.ok("retitle sign Inn signs", table="inn-signs")
    table.ok("retitle inn-signs Boards")
    table.ok("table inn rolled 1 2", result="The Bell")
    attach(table, LINKED.replace("Bell", "Boot"), "inns.toml")
    assert ids(table, "inns.toml") == ["inn", "boards"]
    table.ok("table inn rolled 1 2", result="The Boot")
    table.refused("retitle boards inn", "already a table")
    table.refused("retitle sparks mine", "comes with the game")


def test_forgetting_takes_a_whole_name(table):
    attach(table, LINKED, "inns.toml")
    table.refused("forget sig", "Type it in full: sign")
    table.ok("forget sign", forgotten=["sign"])
    assert "names no table" in table.ok("rows inn").text
    table.ok("forget inns.toml", forgotten=["inn"])
    table.refused("table inn")


def test_a_refused_import_changes_nothing(table, monkeypatch):
    monkeypatch.setattr(limits, "LIBRARY_TABLES", 2)
    table.ok("import Omens: crow, bell")
    before = ids(table)
    assert "2 tables at most" in attach(table, LINKED).text
    assert ids(table) == before


def test_long_lists_come_in_pages(table):
    attach(table, "".join(f"[list{n}]\nrows = ['a']\n" for n in range(50)))
    assert "tables list page=2" in table.ok("tables list").next
    assert "list49" in table.ok("tables list page=2").text
    table.refused("tables list page=3", "only 2 pages")


def test_other_commands_and_a_roll_by_id_never_read_the_index(table, monkeypatch):
    table.ok("import Omens: crow, bell")
    shelves, get = [], table._store.get
    monkeypatch.setattr(table._store, "get", lambda *at: shelves.append(at[0]) or get(*at))
    table.play("roll d6", "ask Is it?", "status", "spark")
    assert not [shelf for shelf in shelves if shelf.startswith(("tables", "libraries"))]
    table.ok("table omens 3")
    assert "libraries" not in shelves


def test_progress_rises_through_a_file(table):
    told = []
    attach(table, "# A\n1-6 a\n7-8 b\n\n" * 9, "a.md", progress=lambda *step: told.append(step))
    reading = [done for doing, done, _ in told if doing == "Reading a.md"]
    assert len(set(reading)) > 5
    assert reading == sorted(reading)


def tables_of(table):
    archive = Archive(table._store)
    game = archive.game(archive.playing("terminal:local"))
    rules = table.engine._registry.rules
    return GameTables(rules, rules.loaded(game.system), archive, game, [game.owner]), archive


@pytest.mark.parametrize("own_sign", ["Bell", "Boot"])
def test_a_games_tables_travel_with_it_and_clobber_nothing(table, own_sign):
    table.play(f"import\n{LINKED}", "import Unused: a, b", "table inn")
    used = tables_of(table)[0].for_the_speaker.in_use()
    assert [each.id for each in used] == ["inn", "sign"]

    table.play("forget inn", f"import\n[sign]\nrows = ['Crow', '{own_sign}']", "new freeform")
    tables, archive = tables_of(table)
    adopt(tables, used, (), "a save")
    table._store.commit(archive.writes)
    table.ok("table inn rolled 1 2", result="The Bell")
    table.ok("new freeform")
    table.ok("table sign rolled 2", result=own_sign)
