"""What a careless or heavy user does to a bot.

Each load is a context manager that takes a new chat. Inside its `with`, the load is at its height
and any fault of the network holds. Leaving waits for the answers that the load has earned.
"""

import json
import string
import subprocess
import threading
from contextlib import contextmanager, suppress
from random import Random

from oddie import limits

TOPICS = 16

HANGING_PLUGIN = """
import time
import oddie

@oddie.command("Wait for ever.")
def oversleep(turn):
    time.sleep(1e6)

@oddie.command("Work for ever.")
def spin(turn):
    while True:
        pass

@oddie.hookimpl
def oddie_commands():
    return [oversleep, spin]
"""


@contextmanager
def slow_file(chat):
    """A megabyte that looks like the start of an inline roll."""
    rows = ["[[/" + "w" * 2**20, "A short row"]
    chat.send("import", file=("slow.json", json.dumps({"Slow": rows}).encode()))
    yield
    chat.await_answers()


@contextmanager
def hung_download(chat, backlog=600):
    with chat.downloads_hanging():
        chat.send("import", file=("weather.txt", b"Rain\nFog\n"))
        chat.flood("roll d20", times=backlog)
        yield
    chat.await_answers()


@contextmanager
def table_fan(chat):
    """A hundred results, each of which rolls 300 times on a table of 50,000 rows.

    That is over a limit, so it then asks for the most that is allowed.
    """
    rows = "\n".join(f"Pebble {number}" for number in range(50_000))
    assert "Imported" in chat.ask("import", file=("pebbles.txt", rows.encode()))
    heap = "[[pebbles]]" * 300
    assert "Imported" in chat.ask(f"import Fan: {heap}, {heap}!")
    chat.send("table fan 100")
    chat.send(f"table fan {limits.COMMAND_TABLE_ROLLS // 301}")
    yield
    chat.await_answers()


@contextmanager
def heavy_odds(chat):
    """No two rolls are alike, so no cache helps."""
    for index in range(TOPICS):
        chat.send(f"odds {80 - index}d100", topic=chat.new_topic())
    yield
    chat.await_answers()


@contextmanager
def limited_member_lookups(chat):
    """Only for Telegram, which `erase` asks whether its sender is an admin. It then only warns."""
    with chat.member_lookups_limited():
        for _ in range(2 * TOPICS):
            chat.send("erase", topic=chat.new_topic())
        yield
    chat.await_answers()


@contextmanager
def long_table_id(chat):
    """The letters are random, or PostgreSQL would compress the id until it fitted an index."""
    id = "".join(Random(0).choices(string.ascii_lowercase, k=4_000))
    table = {"id": id, "title": "Loot", "die": "d2", "rows": [[1, 2, ["A key"]]]}
    chat.send("load", file=_save_file(tables=[table]))
    yield
    chat.await_answers()


@contextmanager
def refused_upload(chat):
    chat.ask("note We set out at dawn.")
    with chat.uploads_refused():
        chat.send("export markdown")
        chat.send("roll d20")
        yield
        chat.await_answers()


@contextmanager
def bloated_log(chat, rolls=140, songs=10):
    for _ in range(rolls):
        chat.ask("roll 10000d6")
    assert "Imported" in chat.ask(f"import Verse: {'la' * 1_000}, {'lo' * 1_000}")
    song = "[[verse]]" * 24
    assert "Imported" in chat.ask(f"import Song: {song}, {song}!")
    most_allowed = limits.COMMAND_TABLE_CHARACTERS // limits.TABLE_RESULT_CHARACTERS
    for results in [100, most_allowed] * songs:
        chat.ask(f"table song {results}")
    chat.send("log 30")
    chat.send("export html")
    yield
    chat.await_answers()
    chat.until(chat.has_a_file, "the exported journal")


@contextmanager
def huge_clock(chat):
    clock = {"name": "Doom", "maker": "terminal:you", "segments": 50_000_000}
    kit = {"version": 1, "state": {"clocks": [clock]}}
    chat.send("load", file=_save_file(play={"states": {"kit": kit}}))
    chat.send("clocks")
    yield
    chat.await_answers()


@contextmanager
def import_beside_rolls(chat):
    """A terminal shares the chat's game, and changes it several times during the import."""
    cli = chat.bot.cli
    _, link = cli.replies("new freeform", "link")
    assert "2 places" in chat.ask(f"link {link['data']['code']}")
    rows = "".join(f"| {number} | Coin {number} |\n" for number in range(1, 10_001))
    tables = (f"# Hoard {index}\n\n| d10000 | Find |\n|-|-|\n{rows}\n" for index in range(10))
    with _rolling(cli, seconds_apart=0.5):
        sent = chat.send("import", file=("hoards.md", "".join(tables).encode()))
        yield
        assert "Imported 10 tables" in chat.answer(sent)


@contextmanager
def sleeping_plugin(chat):
    """Like the next, it does not wait for its answer, which comes when the bot gives up."""
    chat.send("oversleep")
    yield


@contextmanager
def spinning_plugin(chat):
    chat.send("spin")
    yield


LOADS = (
    slow_file,
    hung_download,
    table_fan,
    heavy_odds,
    limited_member_lookups,
    long_table_id,
    refused_upload,
    bloated_log,
    huge_clock,
    import_beside_rolls,
    sleeping_plugin,
    spinning_plugin,
)


def install_hanging_plugin(cli):
    folder = cli.home / "plugins"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "hanging.py").write_text(HANGING_PLUGIN)


def _save_file(**changes):
    save = {
        "oddie": "save",
        "format": 1,
        "name": "Edited",
        "system": "freeform",
        "saved_by": "terminal:you",
        "referee": None,
        "players": {"terminal:you": "you"},
        "play": {"states": {}},
        "tables": [],
        "log": [],
    }
    return "edited.json", json.dumps(save | changes).encode()


@contextmanager
def _rolling(cli, seconds_apart):
    done = threading.Event()

    def type_rolls():
        with suppress(BrokenPipeError):
            while not done.wait(seconds_apart):
                print("roll d20", file=terminal.stdin, flush=True)

    with cli.start("run", "--json", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as terminal:
        print("roll d20", file=terminal.stdin, flush=True)
        assert json.loads(terminal.stdout.readline())["ok"]
        typing = threading.Thread(target=type_rolls)
        typing.start()
        try:
            yield
        finally:
            done.set()
            typing.join()
            output, _ = terminal.communicate()
    assert terminal.returncode == 0, output
