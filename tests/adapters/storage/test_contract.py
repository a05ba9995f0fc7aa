"""What every store must do."""

import pytest

from oddie._errors import Conflict
from oddie._ports import Drop, Put, Record
from oddie._testing.memory import MemoryStore
from oddie_adapters.storage.sqlite import SqliteStore


@pytest.fixture(params=["memory", "sqlite"])
def store(request, tmp_path):
    return MemoryStore() if request.param == "memory" else SqliteStore(tmp_path / "oddie.db")


def names(records):
    return [record.name for record in records]


def test_a_put_raises_the_version(store):
    assert store.get("a", "x") is None
    store.commit([Put("a", "x", b"\x00\xff", expect=0)])
    assert store.get("a", "x") == Record("x", b"\x00\xff", 1)
    store.commit([Put("a", "x", b"", expect=1), Put("a", "x", b"3")])
    assert store.get("a", "x") == Record("x", b"3", 3)


@pytest.mark.parametrize("expect", [0, 2])
def test_a_conflict_undoes_the_whole_commit(store, expect):
    store.commit([Put("a", "x", b"1"), Put("b", "kept", b"")])
    with pytest.raises(Conflict):
        store.commit([Put("a", "y", b""), Drop("b"), Put("a", "x", b"2", expect)])
    assert store.scan("a") == [Record("x", b"1", 1)]
    assert names(store.scan("b")) == ["kept"]


def test_scans_go_by_code_point_in_either_direction(store):
    ordered = ["'; --", "0", "Z", "a", "é"]
    store.commit([Put("a", name, b"") for name in reversed(ordered)] + [Put("ab", "x", b"")])
    assert names(store.scan("a")) == ordered
    assert names(store.scan("a", after="0", limit=2)) == ["Z", "a"]
    assert names(store.scan("a", after="a", limit=2, back=True)) == ["Z", "0"]


def test_drops(store):
    store.commit([Put(shelf, name, b"") for shelf in "ab" for name in "xy"])
    store.commit([Drop("a", "x"), Drop("a", "absent"), Drop("b")])
    assert (names(store.scan("a")), store.scan("b")) == (["y"], [])


def test_a_sweep_takes_only_what_has_expired(store):
    store.commit([Put("a", "old", b"", None, 5), Put("a", "new", b"", None, 9), Put("a", "z", b"")])
    store.sweep(7)
    assert names(store.scan("a")) == ["new", "z"]
