"""A real PostgreSQL, as a subprocess that listens only on 127.0.0.1."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.support.synapse import free_port

PASSWORD = "sw0rdfish-in-the-moat"
PATIENCE = 120
MISSING = "PostgreSQL is not installed (on Debian: apt-get install postgresql)"


def programs():
    """The folder of the server's programs, or None."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self._numbers = count()
        self._process = None
        self.process_options = {"cwd": folder}
        (folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            self.process_options |= {"user": "nobody", "extra_groups": []}
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        options = "-D data -U oddie -A scram-sha-256 --pwfile password --no-sync --wal-segsize 1"
        command = [programs() / "initdb", *options.split(), "--locale=C", "--encoding=UTF8"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self.process_options)

    def url(self, database="postgres", password=PASSWORD):
        return f"postgresql://oddie:{password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"games{next(self._numbers)}"
        self.sql(self.url(), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    @staticmethod
    def sql(url, statement):
        with psycopg.connect(url, autocommit=True) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def start(self):
        # Only processes die in these tests, never the machine, so fsync would prove nothing.
        settings = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        with (self.folder / "log").open("a") as log:
            command = [programs() / "postgres", "-D", "data", *settings.split()]
            self._process = subprocess.Popen(
                command, stdout=log, stderr=log, **self.process_options
            )
        deadline = time.monotonic() + PATIENCE
        while not self._answers():
            assert self._process.poll() is None, self.log[-3000:]
            assert time.monotonic() < deadline, self.log[-3000:]
            time.sleep(0.05)

    def stop(self, *, crash=False):
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait(PATIENCE)

    @contextmanager
    def down(self, *, crash=False):
        self.stop(crash=crash)
        try:
            yield
        finally:
            self.start()

    def crash(self):
        """It dies with no time to finish anything, and comes back."""
        self.stop(crash=True)
        self.start()

    def _answers(self):
        try:
            return self.sql(self.url(), "SELECT 1")
        except psycopg.OperationalError:
            return False


@contextmanager
def running_postgres(within=None):
    # Not under pytest's own folder, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="oddie-postgres-", dir=within) as folder:
        server = Postgres(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop(crash=True)


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    with running_postgres() as server:
        yield server


SHARED = pytest.mark.xdist_group("postgres")
POSTGRES = pytest.param("postgres", marks=SHARED)


@pytest.fixture(params=["sqlite", POSTGRES])
def url(request):
    """For each store, the ODDIE_DATABASE_URL of a new database."""
    return request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else ""
