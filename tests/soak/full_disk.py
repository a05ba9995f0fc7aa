"""A disk that really fills: a small tmpfs, which only a mount namespace of our own can see."""

import json
import os
import shutil
import subprocess
import sys
from base64 import b64encode
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.soak.ledger import noted
from tests.support.command_line import ROOT, CommandLine
from tests.support.postgres import running_postgres

ROOM_LEFT = 300_000
REFUSALS = 3


def on_a_small_disk(folder, *command):
    unshare = ["unshare", "--mount", *["--map-root-user"] * (os.geteuid() != 0)]
    script = 'mount -t tmpfs -o size=80m tmpfs "$0" && exec "$@"'
    command = [*unshare, "sh", "-c", script, folder, *command]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def obstacle(store):
    """Why this cannot be tried here, if it cannot."""
    if store == "postgres" and os.geteuid() != 0:
        return "only root can give PostgreSQL a small disk"
    with TemporaryDirectory() as folder:
        if not shutil.which("unshare") or on_a_small_disk(folder, "true").returncode:
            return "this machine does not allow a private mount"
    return None


def fill_a_disk(store):
    with TemporaryDirectory() as folder:
        done = on_a_small_disk(folder, sys.executable, "-m", __name__, store, folder)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def play(store, disk, stack):
    cli, chance, replies = CommandLine(disk), Random(1), {}
    server = stack.enter_context(running_postgres(disk)) if store == "postgres" else None
    if server:
        cli.env["ODDIE_DATABASE_URL"] = server.url()
    process = cli.start("run", "--json", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    stack.enter_context(process)

    def note():
        mark, padding = f"<{len(replies)}>", b64encode(chance.randbytes(6_000)).decode()
        print(f"note {mark} {padding}", file=process.stdin, flush=True)
        reply = json.loads(process.stdout.readline())
        replies[mark] = None if reply["ok"] else reply["messages"][0]["text"]
        return reply["ok"]

    assert note()
    (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - ROOM_LEFT))
    while len(refusals := list(filter(None, replies.values()))) < REFUSALS:
        note()
    assert all("space" in each and "Nothing was changed" in each for each in refusals), refusals
    assert cli("backup", "copy.db").returncode == 1
    assert not [path for path in disk.iterdir() if "copy" in path.name or "unfin" in path.name]

    (disk / "ballast").unlink()
    assert note(), "the same process must carry on once there is room"
    assert noted(cli) == Counter(mark for mark, refusal in replies.items() if not refusal)
    return f"{len(replies) - REFUSALS} commands kept, {REFUSALS} refused with no trace left"


if __name__ == "__main__":
    with ExitStack() as stack:
        print(play(sys.argv[1], Path(sys.argv[2]), stack))
