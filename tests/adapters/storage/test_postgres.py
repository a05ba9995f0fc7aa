"""What only a database across a network can do wrong."""

import select
import socket
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest

from oddie import StoreError, StoreRejected
from oddie.ports import Put, Record
from oddie_adapters.storage.postgres import PostgresStore
from tests.support.postgres import PASSWORD, PATIENCE, SHARED

pytestmark = SHARED

MARK = b"cut the line here"


class Line(ThreadingTCPServer):
    """Stands before the server, and breaks at the first statement that has MARK in it."""

    daemon_threads = True

    def __init__(self, postgres):
        super().__init__(("127.0.0.1", 0), Relay)
        self.port = postgres.port
        self.url = postgres.new_database().replace(f":{self.port}/", f":{self.server_address[1]}/")
        self.loses = None
        self.stays_down = self.down = False
        self.held_back = None


class Relay(BaseRequestHandler):
    def handle(self):
        line, client = self.server, self.request
        server = socket.create_connection(("127.0.0.1", line.port))
        with suppress(OSError):
            while not line.down:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    break
                if MARK in data and line.loses:
                    loses, line.loses, line.down = line.loses, None, line.stays_down
                    if loses == "question":
                        line.held_back = server, data
                        return
                    ask(server, data)
                    break
                (server if source is client else client).sendall(data)
        server.close()


def ask(server, statement):
    server.sendall(statement)
    answer = b""
    while not answer.endswith(b"Z\0\0\0\x05I"):  # ReadyForQuery, which follows the commit
        answer += server.recv(65536)


@pytest.fixture
def line(postgres):
    with Line(postgres) as line:
        Thread(target=line.serve_forever, args=(0.01,)).start()
        yield line
        line.shutdown()


@pytest.mark.parametrize("expect", [0, None])
@pytest.mark.parametrize("loses", ["question", "answer"])
def test_a_commit_that_is_cut_off_acts_once(line, loses, expect):
    with closing(PostgresStore(line.url)) as store:
        line.loses = loses
        store.commit([Put("a", "x", MARK, expect)])
        assert line.loses is None
        if line.held_back:  # The first try turns up after all.
            with line.held_back[0]:
                ask(*line.held_back)
        assert store.get("a", "x") == Record("x", MARK, 1)


def test_a_commit_in_doubt_does_not_claim_that_nothing_changed(line):
    with closing(PostgresStore(line.url, outage_seconds=0)) as store:
        line.loses, line.stays_down = "answer", True
        with pytest.raises(StoreError, match="lost while saving") as caught:
            store.commit([Put("a", "x", MARK)])
        assert "Nothing was changed" not in str(caught.value)
        with pytest.raises(StoreError, match="Nothing was changed"):
            store.commit([Put("a", "y", b"")])
        line.down = False
        assert store.scan("a") == [Record("x", MARK, 1)]


@pytest.mark.parametrize("crash", [False, True])
def test_a_restart_is_waited_out(postgres, crash):
    store = PostgresStore(postgres.new_database(), PATIENCE)
    store.commit([Put("a", "x", b"1")])
    with closing(store), ThreadPoolExecutor() as pool:
        with postgres.down(crash=crash):
            written = pool.submit(store.commit, [Put("a", "y", b"2", 0)])
            read = pool.submit(store.get, "a", "x")
        assert (written.result(), read.result().value) == (None, b"1")
        assert store.get("a", "y") == Record("y", b"2", 1)


def test_a_commit_to_a_server_that_has_already_gone_is_not_in_doubt(postgres):
    store = PostgresStore(postgres.new_database(), outage_seconds=0)
    with closing(store), postgres.down(), pytest.raises(StoreError, match="Nothing was changed"):
        store.commit([Put("a", "x", b"")])


def test_first_runs_at_once_share_one_schema(postgres):
    url = postgres.new_database()

    def first_run(_):
        with closing(PostgresStore(url)) as store:
            store.commit([Put("a", "x", b"")])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(first_run, range(4)))
    assert postgres.sql(url, "SELECT version FROM oddie_records") == [(4,)]
    assert postgres.sql(url, "SELECT * FROM oddie_writers") == []


def test_a_database_in_another_encoding(postgres):
    with closing(PostgresStore(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))) as db:
        db.commit([Put("🎲", "竜", b"")])
        assert db.scan("🎲") == [Record("竜", b"", 1)]


@pytest.mark.parametrize(
    ("condition", "final"),
    [
        ("program_limit_exceeded", True),
        ("character_not_in_repertoire", True),
        ("check_violation", True),
        ("undefined_column", True),
        ("data_corrupted", True),
        ("disk_full", False),
        ("lock_not_available", False),
        ("read_only_sql_transaction", False),
        ("insufficient_privilege", False),
    ],
)
def test_only_an_error_that_can_pass_is_worth_a_retry(postgres, condition, final):
    url = postgres.new_database()
    with closing(PostgresStore(url)) as store:
        postgres.sql(
            url,
            f"""CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN RAISE {condition}; END';
            CREATE TRIGGER fail BEFORE INSERT ON oddie_records EXECUTE FUNCTION fail()""",
        )
        with pytest.raises(StoreError, match="Nothing was changed") as caught:
            store.commit([Put("a", "x", b"")])
    assert isinstance(caught.value, StoreRejected) == final
    assert ("127.0.0.1" in str(caught.value)) != final  # A rejection is shown in chats.


def refusal(url):
    with pytest.raises(StoreError) as caught:
        PostgresStore(url)
    assert "moat" not in "".join(traceback.format_exception(caught.value))
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    "shape",
    [
        "mysql://oddie:{password}@{host}/games",
        "oddie:{password}@{host}/games",
        "postgresql://oddie:a@{password}@{host}/games",
        "postgresql://127.0.0.1:{port}/{password}@{host}/games",
        "postgresql://oddie:%zz{password}@{host}/games",
        "postgresql://oddie:%ff{password}@{host}/games",
        "postgresql://127.0.0.1:{password}",
        "postgresql://oddie@{host}/games?{password}=1",
    ],
)
def test_a_wrong_url_is_not_quoted(postgres, shape):
    url = shape.format(password=PASSWORD, host=f"127.0.0.1:{postgres.port}", port=postgres.port)
    assert "not a PostgreSQL URL" in refusal(url)


def test_each_way_of_failing_to_open_is_named(postgres):
    assert "password authentication failed" in refusal(postgres.url(password="another-moat"))
    assert 'database "absent" does not exist' in refusal(postgres.url("absent"))
    with postgres.down():
        assert "Check that the server is running" in refusal(postgres.url())
    url = postgres.new_database()
    assert "takes writes" in refusal(f"{url}?options=-c%20default_transaction_read_only%3Don")
    postgres.sql(url, f"CREATE USER guest PASSWORD '{PASSWORD}'")
    postgres.sql(url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    assert "owner of the database" in refusal(url.replace("oddie:", "guest:"))
    PostgresStore(url).close()
    postgres.sql(url, "UPDATE oddie_schema SET version = 99")
    assert "newer Oddie" in refusal(url)
