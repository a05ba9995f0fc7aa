"""Paired games that differ only in what someone imported out of the table's sight."""

import pytest
from msgspec import json

from oddie import Place, Request, terminal_request
from oddie._saves.archive import Archive
from oddie.ports import Put
from tests.support.journals import files_in, in_chat, loaded
from tests.support.secrecy import PairedGames
from tests.support.sessions import full_session

SECRET = "import Traitor: the steward, the queen"
PRIVATE = Place("terminal:private", private=True)
PRYING = [
    *("tables", "tables all", "tables trai", "tables pasted", "decks", "help table"),
    *(f"{word} {name}" for word in ("rows", "table", "draw", "shuffle", "forget", "share")
      for name in ("traitor", "trai", "t", "pasted text")),
    *("retitle traitor Mine", "replace oracle traitor", "theme pasted text", "ask Is it?"),
    *("import Bait: [[traitor]], [[traitor]]", "rows bait", "table bait", "retitle bait Traitor"),
    *("forget traitor", "import Traitor: a, b", "rows traitor"),
]  # fmt: skip


def paired():
    stems = ("table ", "rows t", "draw ", "forget ", "share ", "theme ", "replace oracle ")
    return PairedGames(full_session(), full_session(), stems=stems)


def saved_tables(table, who):
    save = files_in(table.ok(f"{who}: export save"))[0]
    return json.encode(json.decode(save.data)["tables"])


def pry(games):
    games.assert_alike(*(f"bob: {line}" for line in PRYING))
    games.assert_records_alike()


def test_a_library_filled_in_private_does_not_show_in_its_owners_group():
    games = paired()
    for table, line in zip(games.tables, (SECRET, "import Weather: sun, rain"), strict=True):
        assert table.engine.handle(Request(terminal_request("").player, PRIVATE, line)).ok
    games.assert_alike("roll d6", "tables all", "decks")
    pry(games)
    assert b"steward" not in saved_tables(games.tables[0], "bob")


@pytest.mark.parametrize("who", ["you", "gm"])
@pytest.mark.parametrize("wrapper", ["secret", "blind"])
def test_a_secret_import_and_its_use_do_not_show(who, wrapper):
    games = paired()
    games.assert_alike("new freeform")
    for table, name in zip(games.tables, ("Traitor", "Weather"), strict=True):
        table.play(f"{who}: {wrapper} import {name}: steward, queen", f"{who}: secret table {name}")
    pry(games)


@pytest.mark.parametrize("line", ["table traitor", "table trai 2 unique", "draw traitor"])
def test_a_secret_table_that_is_used_without_secret_does_not_show(line):
    games = paired()
    games.assert_alike("new freeform", "gm: referee")
    for table, rows in zip(games.tables, ("steward, queen", "sun, rain"), strict=True):
        table.play(f"gm: secret import Traitor: {rows}")
        assert all(each.to for each in table.send(f"gm: {line}").reply.messages)
    pry(games)
    games.tables[0].play("gm: share traitor")
    assert games.tables[0].ok(f"gm: {line}").reply.messages[0].to is None


@pytest.mark.parametrize("who", ["you", "gm"])
def test_only_its_keepers_save_takes_a_private_table_along(table, who):
    table.play("new freeform", f"{who}: secret {SECRET}", f"{who}: secret table traitor")
    assert b"steward" in saved_tables(table, who)
    assert b"steward" not in saved_tables(table, "bob")


def test_a_library_changed_from_a_private_chat_is_not_told_to_the_group(table):
    for line in ("roll d6", "join Ada"):
        in_chat(table, "ann", line)
    assert in_chat(table, "ann", "switch freeform", place="chat:ann", private=True).ok
    for line in (SECRET, "retitle traitor Traitors", "forget traitors", SECRET):
        answer = in_chat(table, "ann", line, place="chat:ann", private=True)
        assert "traitor" in answer.to("ann")
        assert not answer.to("table")
    assert "raitor" not in in_chat(table, "bob", "log").text + in_chat(table, "bob", "tables").text


def test_a_secret_import_does_not_change_a_table_that_others_can_read():
    games = paired()
    games.assert_alike("import Omens: crow, bell")
    for table, rows in zip(games.tables, ("steward, queen", "sun, rain"), strict=True):
        table.play(f"secret import Omens: {rows}", f"secret import Omens: {rows}, again")
        assert len(table.ok("tables omens").data["tables"]) == 2
    games.assert_alike("bob: rows omens", "bob: tables all")


def test_the_owners_mistakes_do_not_list_their_library_to_the_table(table):
    table.play("secret import Traitor: a, b", "secret import Trap: a, b")
    for line in ("table tra", "rows tra", "draw tra", "forget tra", "share tra", "theme x"):
        assert "traitor" not in table.refused(line).to("table").lower(), line


def test_another_players_table_cannot_make_the_owner_roll_a_private_one(table):
    table.play(f"secret {SECRET}", "bob: import Bait: [[traitor]], [[traitor]]")
    table.ok("table bait", result="[traitor: no such table]")
    table.ok("bob: replace oracle bait")
    table.ok("ask Is it?", answer="[traitor: no such table]")


@pytest.mark.parametrize("who", ["you", "gm"])
def test_share_opens_a_table_and_all_it_refers_to_in_this_game_alone(table, who):
    table.ok("new freeform")
    lines = ("import Sign: Crow, Bell", "import Inn: The [[sign]], The [[sign]]", SECRET)
    table.play(*(f"{who}: secret {line}" for line in lines), f"{who}: retitle sign Boards")
    table.refused(f"{who}: secret share inn", "without secret")
    table.ok(f"{who}: share inn", shared=["boards", "inn"])
    table.ok("bob: table inn rolled 1 2", result="The Bell")
    table.refused("bob: table traitor")
    table.ok("new freeform")
    table.refused("bob: table inn")
    table.ok(f"{who}: table inn rolled 1 2", result="The Bell")


def test_a_replacement_is_shared_with_the_game(table):
    table.play("secret import Omens: crow, bell")
    table.refused("secret replace oracle omens", "without secret")
    table.ok("replace oracle omens")
    table.ok("bob: ask Is it? rolled 2", answer="bell")


def test_a_save_keeps_open_tables_open_and_private_ones_private(table):
    table.play("import Omens: a, b", "table omens", f"secret {SECRET}", "secret table traitor")
    save = files_in(table.ok("export save"))[0].data
    for session in (table, full_session()):
        assert loaded(session, save).ok
        session.play("bob: table omens", "secret table traitor")
        session.refused("bob: table traitor")


def test_a_game_of_the_first_release_keeps_what_it_used_or_was_shown(table):
    table.play("import Sign: Crow, Bell", "import Inn: [[sign]], [[sign]]", SECRET)
    table.play("new freeform", "import Omens: crow, bell", "secret import Plot: a, b")
    store = table._store
    index = json.decode(store.get("libraries", "terminal:you").value)
    added = ("size", "shared_with", "predates_sharing")
    old = [{key: value for key, value in each.items() if key not in added} for each in index]
    game = Archive(store).playing("terminal:local")
    store.commit(
        [Put("libraries", "terminal:you", json.encode(old)), Put(f"tables-used/{game}", "inn", b"")]
    )
    table.play("table inn", "secret table traitor")
    found = table.ok("bob: tables pasted").data["tables"]
    assert [each["id"] for each in found] == ["sign", "inn", "omens"]
