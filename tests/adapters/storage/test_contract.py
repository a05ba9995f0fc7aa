"""What every store must do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import pytest

from oddie import StoreRejected
from oddie.ports import Conflict, Drop, Put, Record
from oddie.testing import MemoryStore
from oddie_adapters.storage import bounds, open_store
from tests.support.postgres import POSTGRES, SHARED

DATABASES = ["sqlite", POSTGRES, pytest.param("pgbouncer", marks=SHARED)]
in_databases = pytest.mark.parametrize("store", DATABASES, indirect=True)


@pytest.fixture(params=["memory", *DATABASES])
def store(request, tmp_path):
    if request.param == "memory":
        yield MemoryStore()
        return
    url = request.param != "sqlite" and request.getfixturevalue(request.param).new_database()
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


def incompressible(length):
    return "".join(map(chr, Random(1).choices(range(128), k=length)))


def test_the_longest_key(store):
    key = incompressible(bounds.KEY_BYTES)
    store.commit([Put(key[:1300], key[1300:], b"1")])
    assert store.get(key[:1300], key[1300:]).value == b"1"


@in_databases
@pytest.mark.parametrize(
    "key",
    [incompressible(bounds.KEY_BYTES), "a" * 4000, "🎲" * 700, "\ud800"],
    ids=["one byte over", "compressible", "wide letters", "half a letter"],
)
def test_a_key_that_any_store_would_refuse_is_rejected_by_all(store, key):
    for put in (Put("a", key, b""), Put(key, "a", b"")):
        with pytest.raises(StoreRejected, match="Nothing was changed"):
            store.commit([Put("a", "x", b""), put])
    assert store.scan("a") == []


def test_a_key_too_long_to_put_is_simply_absent(store):
    key = incompressible(20_000)
    store.commit([Drop("a", key), Drop(key)])
    assert (store.get("a", key), store.scan(key, after=key)) == (None, [])


@in_databases
def test_a_read_that_can_never_work_is_rejected(store):
    with pytest.raises(StoreRejected):
        store.get("a", "\ud800")
    with pytest.raises(StoreRejected):
        store.scan("a", after="\ud800")
    with pytest.raises(StoreRejected):
        store.scan("a", limit=2**70)


@in_databases
def test_too_large_a_commit_is_rejected(store):
    value = bytes(bounds.COMMIT_BYTES // 100)
    with pytest.raises(StoreRejected, match="500 MB"):
        store.commit([Put("a", str(number), value) for number in range(101)])
