"""Behind a pooler, each transaction may get another connection. `test_contract` runs there too."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from oddie.ports import Put, Record
from oddie_adapters.storage.copying import copy_all
from oddie_adapters.storage.postgres import PostgresStore
from tests.support.postgres import PATIENCE, SHARED

pytestmark = SHARED


def test_processes_that_share_a_connection_leave_nothing_on_it(postgres, pgbouncer):
    url = pgbouncer.new_database()
    for _ in range(3):
        with closing(PostgresStore(url)) as store:
            for _ in range(10):
                store.commit([Put("a", "x", b"")])
    assert postgres.sql(url, "SELECT version FROM oddie_records") == [(30,)]
    assert postgres.sql(url, "SHOW lock_timeout") == [("0",)]


@pytest.mark.parametrize("isolation", ["repeatable read", "serializable"])
def test_a_stricter_default_isolation_refuses_no_commit(postgres, pgbouncer, isolation):
    url = postgres.new_database()
    setting = f"default_transaction_isolation = '{isolation}'"
    postgres.sql(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET {setting}")
    with closing(PostgresStore(pgbouncer.before(url))) as store, ThreadPoolExecutor(4) as pool:
        list(pool.map(store.commit, [[Put("a", "x", b"")]] * 200))
        assert store.get("a", "x").version == 200


def test_a_restart_of_the_server_or_the_pooler_is_waited_out(postgres, pgbouncer):
    store = PostgresStore(pgbouncer.new_database(), PATIENCE)
    with closing(store), ThreadPoolExecutor() as pool:
        with postgres.down(crash=True):
            written = pool.submit(store.commit, [Put("a", "x", b"1", 0)])
        written.result()
        pgbouncer.kill()
        written = pool.submit(store.commit, [Put("a", "x", b"2", 1)])
        pgbouncer.start()
        written.result()
        assert store.get("a", "x") == Record("x", b"2", 2)


def test_a_copy(pgbouncer):
    source, target = (PostgresStore(pgbouncer.new_database()) for _ in range(2))
    with closing(source), closing(target):
        source.commit([Put("a", str(number), b"") for number in range(500)])
        assert copy_all(source, target) == 500
