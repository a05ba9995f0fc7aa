import json

import pytest
from msgspec import Struct

import oddie
from oddie.ports import Put
from oddie.testing import MemoryStore
from tests.support.toy import engine_on, send, toy


class Renamed(Struct):
    total: int = 0
    open: bool = True


@oddie.command("Count ten.")
def bump(turn):
    turn.state.total += 10
    turn.data["total"] = turn.state.total


SECOND = toy(state=Renamed, commands=[bump], migrations=[lambda old: {"total": old["count"]}])


@pytest.fixture
def store():
    store = MemoryStore()
    for line in ("new toy", "bump", "bump"):
        send(engine_on(store, toy()), line)
    return store


def test_a_migration_keeps_a_backup_and_reaches_the_undo_history(store):
    (before,) = store.scan("games")
    engine = engine_on(store, SECOND)
    assert send(engine, "bump").data == {"total": 12}
    assert [each.value for each in store.scan(f"backups/{before.name}")] == [before.value]
    send(engine, "undo")
    send(engine, "undo")
    assert send(engine, "bump").data == {"total": 11}


def test_a_newer_plugins_state_is_refused(store):
    send(engine_on(store, SECOND), "bump")
    assert "newer toy" in send(engine_on(store, toy()), "bump").text
    assert send(engine_on(store, toy()), "new freeform").ok


def test_an_absent_plugins_data_is_kept(store):
    without = engine_on(store)
    assert "not installed" in send(without, "bump").text
    assert send(without, "note Still here.").ok
    assert send(engine_on(store, toy()), "bump").data == {"count": 3}


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: json.dumps(json.loads(data) | {"format": 99}).encode(), "newer Oddie"),
        (lambda data: data[:40], "damaged"),
    ],
)
def test_an_unreadable_game_is_left_alone_and_others_can_be_played(store, spoil, reason):
    (record,) = store.scan("games")
    store.commit([Put("games", record.name, spoil(record.value))])
    engine = engine_on(store, toy())
    assert reason in send(engine, "roll d6").text
    assert "cannot be opened" in send(engine, "games").text
    assert send(engine, "new toy").ok
    assert store.get("games", record.name).value == spoil(record.value)
