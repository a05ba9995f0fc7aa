from contextlib import closing, contextmanager

import pytest

from oddie import StoreError
from oddie.ports import Put
from oddie_adapters.storage import open_store
from oddie_adapters.storage.copying import copy_all, copy_to_file, copy_to_new_file
from oddie_adapters.storage.sqlite import SqliteStore

ROWS = [
    *(("a", f"{number:04}", 1, None, b"%d" % number) for number in range(500)),
    ("a", "é\t\\\x00", 1, 1893456000.1234567, bytes(range(256))),
    ("a/b", "", 2, None, b""),
]


@pytest.fixture
def empty(tmp_path, url):
    with closing(open_store(tmp_path / "empty", url)) as store:
        yield store


@pytest.fixture
def full(tmp_path):
    with closing(SqliteStore(tmp_path / "full" / "oddie.db")) as store:
        for shelf, name, version, expires, value in ROWS[-2:]:
            store.commit([Put(shelf, name, value, None, expires)] * version)
        store.commit([Put(shelf, name, value) for shelf, name, _, _, value in ROWS[:-2]])
        yield store


def rows(store):
    with store.snapshot() as found:
        return list(found)


def test_there_and_back_keeps_every_version_and_expiry(full, empty, tmp_path):
    assert copy_all(full, empty) == copy_to_file(empty, tmp_path / "back.db") == len(ROWS)
    with closing(SqliteStore(tmp_path / "back.db", read_only=True)) as back:
        assert rows(back) == rows(empty) == ROWS
    assert sorted(path.name for path in tmp_path.glob("*.*")) == ["back.db"]
    assert (tmp_path / "back.db").stat().st_mode & 0o077 == 0


def test_a_snapshot_is_of_one_moment_and_holds_nobody_up(full, empty, tmp_path, url):
    copy_all(full, empty)
    with empty.snapshot() as found, closing(open_store(tmp_path / "empty", url)) as other:
        first = next(found)
        other.commit([Put("a", "0499", b"later"), Put("z", "z", b"")])
        assert [first, *found] == ROWS


def test_data_is_never_overwritten(full, empty):
    empty.commit([Put("mine", "x", b"")])
    with pytest.raises(StoreError, match="already holds data"):
        copy_all(full, empty)
    assert rows(empty) == [("mine", "x", 1, None, b"")]


def test_a_file_with_data_is_left_untouched_and_an_unused_one_is_filled(full, tmp_path):
    copy_to_file(full, path := tmp_path / "backup.db")
    before = path.read_bytes()
    for copy in (copy_to_file, copy_to_new_file):
        with pytest.raises(StoreError, match="already holds data"):
            copy(full, path)
    assert path.read_bytes() == before
    SqliteStore(tmp_path / "unused.db").close()
    (tmp_path / "blank.db").touch()
    for name in ("unused.db", "blank.db"):
        assert copy_to_file(full, tmp_path / name) == len(ROWS)
    with pytest.raises(StoreError, match="not a file"):
        copy_to_file(full, tmp_path)


def test_the_log_of_an_earlier_database_is_not_adopted(full, tmp_path):
    (tmp_path / "oddie.db-wal").write_bytes(b"left behind")
    with pytest.raises(StoreError, match=r"oddie\.db-wal"):
        copy_to_file(full, tmp_path / "oddie.db")


def test_a_copy_that_reads_back_wrong_is_undone(full, empty, monkeypatch):
    bulk_load = empty.bulk_load
    monkeypatch.setattr(empty, "bulk_load", lambda rows: bulk_load((*r[:4], b"") for r in rows))
    with pytest.raises(StoreError, match="did not read back"):
        copy_all(full, empty)
    assert rows(empty) == []


def test_an_interrupted_copy_leaves_nothing(full, empty, tmp_path, monkeypatch):
    def interrupted():
        yield from ROWS
        raise KeyboardInterrupt

    monkeypatch.setattr(full, "snapshot", contextmanager(lambda: (yield interrupted())))
    with pytest.raises(KeyboardInterrupt):
        copy_all(full, empty)
    with pytest.raises(KeyboardInterrupt):
        copy_to_file(full, tmp_path / "backups" / "one.db")
    assert (rows(empty), list((tmp_path / "backups").iterdir())) == ([], [])


def test_a_damaged_source_is_the_one_blamed(full, empty, tmp_path):
    copy_to_file(full, path := tmp_path / "backup.db")
    path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"x"))
    damaged = SqliteStore(path, read_only=True)
    with closing(damaged), pytest.raises(StoreError, match=r"backup\.db is damaged"):
        copy_all(damaged, empty)


def test_an_empty_source_makes_no_backup(empty, tmp_path):
    with pytest.raises(StoreError, match="nothing to copy"):
        copy_to_file(empty, tmp_path / "backup.db")
    assert not (tmp_path / "backup.db").exists()
