import json
import os
import random
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.command_line import ODDIE


def test_a_kill_loses_no_answered_command(cli):
    chance, answered = random.Random(1), []
    for life in range(4):
        with cli.start("run", "--json", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            notes = [f"<{life}.{number}>" for number in range(100)]
            print(*(f"note {note}" for note in notes), sep="\n", file=process.stdin, flush=True)
            for note in notes[: chance.randint(1, 30)]:
                assert json.loads(process.stdout.readline())["ok"]
                answered.append(note)
            process.kill()
    log = cli("log", "1000").stdout
    assert [log.count(note) for note in answered] == [1] * len(answered)


def another_programs(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(20480, b"x")), "damaged"),
        (another_programs, "not Oddie's"),
        (newer, "newer Oddie"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_as_it_was(cli, spoil, reason):
    cli("note", "hello")
    path = cli.home / "oddie.db"
    spoil(path)
    before = path.read_bytes()
    done = cli("note", "again")
    assert (done.returncode, reason in done.stdout + done.stderr) == (1, True)
    assert path.read_bytes() == before


def test_a_full_disk(cli):
    cli("note", "hello")

    def cap_file_sizes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    lines = "\n".join(f"note <{number}>" + "x" * 9_000 for number in range(10))
    done = cli("run", "--json", input=lines, preexec_fn=cap_file_sizes)
    worked = [json.loads(line)["ok"] for line in done.stdout.splitlines()]
    assert "full" in done.stdout
    log = cli("log", "100").stdout
    assert "hello" in log
    assert [f"<{number}>" in log for number in range(10)] == worked


def test_a_read_only_folder(cli):
    cli("note", "hello")
    before = (cli.home / "oddie.db").read_bytes()
    # Root ignores permissions unless it gives up the right to.
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("running as root, and setpriv is not installed")
    mortal = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    (cli.home / "oddie.db").chmod(0o400)
    cli.home.chmod(0o500)
    done = subprocess.run(
        [*mortal, ODDIE, "note", "x"], env=cli.env, capture_output=True, text=True
    )
    cli.home.chmod(0o700)
    assert "cannot write" in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    assert (cli.home / "oddie.db").read_bytes() == before
