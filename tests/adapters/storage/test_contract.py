"""What every store must do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from oddie.ports import Conflict, Drop, Put, Record
from oddie.testing import MemoryStore
from oddie_adapters.storage import open_store
from tests.support.postgres import POSTGRES


@pytest.fixture(params=["memory", "sqlite", POSTGRES])
def store(request, tmp_path):
    if request.param == "memory":
        yield MemoryStore()
        return
    url = request.param == "postgres" and request.getfixturevalue("postgres").new_database()
    with closing(open_store(tmp_path, url)) as store:
        yield store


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


def test_a_put_replaces_the_expiry(store):
    store.commit([Put("a", "x", b"", None, 5), Put("a", "y", b"", None, 9.5), Put("a", "z", b"")])
    store.commit([Put("a", "x", b""), Put("a", "z", b"", None, 7)])
    store.sweep(7)
    assert names(store.scan("a")) == ["x", "y"]


def test_writes_happen_in_order(store):
    store.commit([])
    store.commit([Put("a", "x", b"1"), Drop("a"), Put("a", "x", b"2", 0), Put("a", "y", b"")])
    store.commit([Put("a", "y", b"", 1), Drop("a", "y")])
    assert store.scan("a") == [Record("x", b"2", 1)]


def test_an_absent_record_has_no_version_to_expect(store):
    with pytest.raises(Conflict):
        store.commit([Put("a", "x", b"", 1)])
    assert store.scan("a") == []


def test_any_name_and_any_size(store):
    ordered, big = ["", "\x00", "%s", "NULL", "\\", "\uffff", "🎲"], bytes(range(256)) * 20_000
    store.commit([Put("é\x00", name, b"") for name in ordered] + [Put("", "", big)])
    assert names(store.scan("é\x00")) == ordered
    assert names(store.scan("é\x00", after="")) == ordered[1:]
    assert store.scan("é\x00", limit=0) == []
    assert store.get("", "").value == big


def test_a_commit_of_very_many_records(store):
    store.commit([Put("a", f"{number:05}", b"") for number in range(20_000)])
    assert len(store.scan("a")) == 20_000


def test_threads_lose_no_update_whatever_order_they_write_in(store):
    def count_to_30(thread):
        others = [Put("b", name, b"") for name in "pqrs"][:: 1 if thread % 2 else -1]
        for turn in range(30):
            store.commit([*others, Drop("b")] if turn % 10 == thread else others)
            while True:
                seen = store.get("a", "x") or Record("x", b"", 0)
                with suppress(Conflict):
                    store.commit([*others, Put("a", "x", seen.value + b".", seen.version)])
                    break

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_to_30, range(4)))
    assert store.get("a", "x") == Record("x", b"." * 120, 120)
