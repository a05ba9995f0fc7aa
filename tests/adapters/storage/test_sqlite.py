"""The file: that it shrinks, and which of its errors are worth a retry."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from oddie import StoreError, StoreRejected
from oddie.ports import Drop, Put, Record
from oddie_adapters.storage import sqlite_space
from oddie_adapters.storage.sqlite import SqliteStore

SMALL = 200_000
SECRET = b"The steward did it. "


@pytest.fixture
def path(tmp_path):
    return tmp_path / "oddie.db"


def size(path):
    return sum(each.stat().st_size for each in path.parent.glob("oddie.db*"))


def fill(store, shelf="log", expires=None):
    store.commit([Put(shelf, str(n), SECRET * (n * 3), None, expires) for n in range(500)])
    store.commit([Put("kept", "x", b"1")])


def as_in_the_first_release(path):
    SqliteStore(path).close()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA auto_vacuum = NONE; VACUUM")


@pytest.mark.parametrize("old", [False, True])
def test_a_dropped_shelf_leaves_the_disk(path, old):
    if old:
        as_in_the_first_release(path)
    with closing(SqliteStore(path)) as store:
        fill(store)
        assert size(path) > 7_000_000
        store.commit([Drop("log")])
        assert size(path) < SMALL
        assert store.get("kept", "x") == Record("x", b"1", 1)
        assert SECRET not in path.read_bytes()


def test_what_a_sweep_removes_leaves_the_disk(path):
    with closing(SqliteStore(path)) as store:
        fill(store, expires=5)
        store.sweep(6)
        assert size(path) < SMALL


@pytest.mark.parametrize(("limit", "shrinks"), [(SMALL, True), (0, False)])
def test_an_old_file_in_use_is_rewritten_only_if_that_is_quick(path, monkeypatch, limit, shrinks):
    monkeypatch.setattr(sqlite_space, "_QUICK_REWRITE_BYTES", limit)
    as_in_the_first_release(path)
    with closing(sqlite3.connect(path)) as other:
        other.execute("SELECT * FROM records").fetchall()
        with closing(SqliteStore(path)) as store:
            fill(store)
            store.commit([Drop("log")])
            assert (size(path) < SMALL) == shrinks
    with closing(SqliteStore(path)), closing(SqliteStore(path)) as second:
        assert size(path) < SMALL
        assert second.get("kept", "x").value == b"1"


def test_others_commit_between_the_steps_of_shrinking(path, monkeypatch):
    with closing(SqliteStore(path)) as store, ThreadPoolExecutor() as pool:
        fill(store)
        commit = [Put("a", "x", b"")]
        monkeypatch.setattr(
            sqlite_space, "sleep", lambda _: pool.submit(store.commit, commit).result(90)
        )
        store.commit([Drop("log")])
        assert store.get("a", "x").version > 3


def test_a_backup_under_way_does_not_fail_an_erase(path):
    with closing(SqliteStore(path)) as store, closing(SqliteStore(path, read_only=True)) as reader:
        fill(store)
        with reader.snapshot() as rows:
            next(rows)
            store.commit([Drop("log")])
            assert len(list(rows)) == 500
        store.sweep(0)
        assert size(path) < SMALL


def test_commits_reach_the_disk_on_macos_too(path):
    with closing(SqliteStore(path)) as store:
        assert store._db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_value_that_sqlite_refuses_is_final_and_a_full_disk_is_not(path):
    with closing(SqliteStore(path)) as store:
        store._db.execute("PRAGMA max_page_count = 10")
        with pytest.raises(StoreError, match="is full") as caught:
            store.commit([Put("a", "x", bytes(100_000))])
        assert not isinstance(caught.value, StoreRejected)
        store._db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 1000)
        with pytest.raises(StoreRejected, match="too big"):
            store.commit([Put("a", "x", bytes(2000))])
