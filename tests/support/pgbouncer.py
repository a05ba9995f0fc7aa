"""A real PgBouncer in transaction mode, before the tests' PostgreSQL, on 127.0.0.1."""

import os
import shutil
import subprocess
import time

import psycopg
import pytest

from tests.support.postgres import PASSWORD, PATIENCE
from tests.support.synapse import free_port

MISSING = "PgBouncer is not installed (on Debian: apt-get install pgbouncer)"
# With two server connections taken in turn, a client seldom gets the same one twice.
SETTINGS = """
[databases]
* = host=127.0.0.1 port={server_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = pgbouncer-users
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
server_login_retry = 1
server_idle_timeout = 2
"""


class PgBouncer:
    def __init__(self, program, postgres):
        self._program, self._postgres = program, postgres
        self.port = free_port()
        settings = SETTINGS.format(port=self.port, server_port=postgres.port)
        (postgres.folder / "pgbouncer.ini").write_text(settings)
        (postgres.folder / "pgbouncer-users").write_text(f'"oddie" "{PASSWORD}"\n')

    def before(self, url):
        """The URL that reaches the same database through the pooler."""
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def new_database(self):
        return self.before(self._postgres.new_database())

    def start(self):
        command = [self._program, "--quiet", "pgbouncer.ini"]
        self._process = subprocess.Popen(command, **self._postgres.process_options)
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return self._postgres.sql(self.before(self._postgres.url()), "SELECT 1")
            except psycopg.OperationalError:
                assert self._process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.05)

    def kill(self):
        self._process.kill()
        self._process.wait(PATIENCE)


@pytest.fixture(scope="session")
def pgbouncer(postgres):
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    pooler = PgBouncer(program, postgres)
    pooler.start()
    yield pooler
    pooler.kill()
