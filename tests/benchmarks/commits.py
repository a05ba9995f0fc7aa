"""What a command costs, and that a long history adds nothing to it."""

import re
import sqlite3
from itertools import cycle

from oddie import Place, Player, Request, terminal_request
from oddie.ports import SeededDice
from oddie_adapters.cli.host import SystemClock
from oddie_adapters.cli.plugins import load_catalogue
from oddie_adapters.storage.sqlite import SqliteStore
from tests.benchmarks.figures import Figure, side_by_side
from tests.support.command_line import ROOT

ROOMS = 25
"""The median length of a run."""


class Palace:
    """A run that has explored `ROOMS` rooms in a line, and paces between the last two."""

    def __init__(self, path):
        self.store = SqliteStore(path)
        self.engine = load_catalogue().engine(self.store, SeededDice(1), SystemClock())
        for line in ("new palace-run", "join Ada", "begin", *["n rolled 1 1 2 3 1"] * (ROOMS - 1)):
            self.send(terminal_request(line))
        entry = self.engine.handle(terminal_request("note The marks move.")).data["entry"]
        self._edit = terminal_request(f"edit {entry} The chalk marks move.")
        self._moves = cycle([terminal_request("go south"), terminal_request("go north")])

    def send(self, request):
        assert self.engine.handle(request).ok

    def move(self):
        self.send(next(self._moves))

    def edit(self):
        self.send(self._edit)

    def fill(self, requests):
        """Sends many requests, without waiting for the disk after each."""
        self.store._db.execute("PRAGMA synchronous = OFF")
        for request in requests:
            self.send(request)
        self.store._db.execute("PRAGMA synchronous = FULL")
        self.store._db.execute("PRAGMA wal_checkpoint")


SALT_ROAD = re.search(r"```toml\n(.*?)```", (ROOT / "docs/game-files.md").read_text("utf-8"), re.S)[
    1
]
KIRA = ["new ironsworn", "join Kira edge=3 heart=2 iron=2 shadow=1 wits=1"]
KIRA += [f"progress dangerous {title}" for title in ("Ash", "Bone", "Crown", "Wolf")]


class FileGame:
    """A game of a game file, in which one move comes out each way in turn."""

    def __init__(self, path, opening, move, *faces):
        self.engine = load_catalogue().engine(SqliteStore(path), SeededDice(1), SystemClock())
        for line in opening:
            assert self.engine.handle(terminal_request(line)).ok
        self._moves = cycle([terminal_request(f"{move} rolled {each}") for each in faces])

    def move(self):
        assert self.engine.handle(next(self._moves)).ok


def figures(folder):
    bare = sqlite3.connect(folder / "bare.db", isolation_level=None)
    bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")

    def commit():
        bare.execute("INSERT INTO t VALUES (1)")

    new = Palace(folder / "new.db")
    times = side_by_side(new.move, commit, rounds=40, calls=10)
    yield Figure(f"`go` among {ROOMS} rooms, committed", "One durable SQLite commit", *times, 3)

    opening = [f"import\n{SALT_ROAD}", "new salt-road", "join Ada"]
    small = FileGame(folder / "small.db", opening, "cross", "6 6", "3 3", "1 1")
    times = side_by_side(small.move, new.move, rounds=60, calls=9)
    yield Figure("A move in an imported game file, The Salt Road", "That `go`", *times, 1.5)

    large = FileGame(folder / "large.db", KIRA, "move face danger edge", "6 1 2", "3 2 9", "1 9 10")
    times = side_by_side(large.move, new.move, rounds=60, calls=9)
    yield Figure("Ironsworn's Face Danger, with four tracks open", "That `go`", *times, 1.5)

    long = Palace(folder / "long.db")
    long.fill(terminal_request("roll d20") for _ in range(100_000))
    times = side_by_side(long.move, new.move, rounds=60, calls=10)
    yield Figure("`go` after 100,000 log entries", "A new database", *times, 1.2)

    times = side_by_side(long.edit, new.edit, rounds=60, calls=10)
    yield Figure("`edit` of a note 100,000 entries back", "A new database", *times, 1.2)

    crowded = Palace(folder / "crowded.db")
    ids = (f"chat:{number}" for number in range(10_000))
    crowded.fill(Request(Player(id, "Bo"), Place(id), "new palace-run") for id in ids)
    times = side_by_side(crowded.move, new.move, rounds=60, calls=10)
    yield Figure("`go` among 10,000 games", "A new database", *times, 1.2)
