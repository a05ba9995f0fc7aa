"""The example front end, installed with pip and played over loopback. Also its first release."""

import shutil
import socket
import subprocess
import threading
import time
from base64 import b64encode
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

from tests.support.command_line import ROOT, CommandLine
from tests.support.packages import add_site, run


class Caller:
    def __init__(self, connection):
        self._connection = connection
        self._lines = connection.makefile(encoding="utf-8")
        self.heard = ""

    def send(self, *lines):
        self._connection.sendall("".join(f"{line}\n" for line in lines).encode())

    def say(self, line, until):
        self.send(line)
        return self.wait_for(until)

    def wait_for(self, text):
        for line in self._lines:
            self.heard += line
            if text in line:
                return line
        raise AssertionError(f"never heard {text!r} in:\n{self.heard}")

    def next_file(self):
        return Path(self.wait_for("File: ").removeprefix("File: ").strip())

    def leave(self):
        """Returns once the server has closed its end too."""
        self._connection.shutdown(socket.SHUT_WR)
        self.heard += self._lines.read()


class Server:
    def __init__(self, cli, args, cleanup):
        self.process = cli.start(*args, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        cleanup.enter_context(self.process)
        cleanup.callback(self.process.kill)
        watchdog = threading.Timer(300, self.process.kill)  # Or `logged` could wait for ever.
        watchdog.start()
        cleanup.callback(watchdog.cancel)
        self._cleanup = cleanup
        self.port = int(self.logged("istening on").rpartition(":")[2])

    def logged(self, text):
        for line in self.process.stdout:
            assert "Traceback" not in line
            if text in line:
                return line
        raise AssertionError(f"never logged {text!r}")

    def connect(self, hello, greeting="help lists the commands"):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=90)
        caller = Caller(self._cleanup.enter_context(connection))
        caller.say(hello, greeting)
        return caller

    def stop(self):
        self.process.terminate()
        assert "Traceback" not in self.process.stdout.read()
        assert self.process.wait(90) == 0


def install(cli, source):
    add_site(cli)
    shutil.copytree(source, cli.folder / "oddie-wire")
    run(cli, "pip install ./oddie-wire")
    assert run(cli, "oddie plugin check oddie-wire --moves 40").startswith("wire: no faults")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    cli = CommandLine(tmp_path_factory.mktemp("wire"))
    install(cli, ROOT / "examples/plugins/oddie-wire")
    return cli.env["PYTHONPATH"]


@pytest.fixture
def start(cli, site):
    cli.env |= {"PYTHONPATH": site}
    with ExitStack() as cleanup:
        yield lambda *flags, command=("wire", "--port", "0"): Server(
            cli, [*command, *flags], cleanup
        )


def test_a_next_step_is_taken_by_its_number(start):
    server = start()
    ada, bo = server.connect("Ada"), server.connect("Bo")
    ada.say("new palace-run", "[1] join")
    bo.wait_for("[1] join")
    bo.say("1", "comes to the palace gate")
    server.stop()


def test_a_secret_waits_for_its_reader_and_nobody_else_sees_it(start):
    server = start()
    ada, bo = server.connect("Ada"), server.connect("Bo")
    ada.say("referee", "referee")
    ada.leave()
    bo.say("blind note The key is under the mat.", "Ada, I have something for your eyes only")
    server.stop()
    server = start()
    bo, ada = server.connect("Bo"), server.connect("Ada", "under the mat")
    assert "🔒" in ada.heard
    bo.say("say Done.", "Done.")
    assert "under the mat" not in bo.heard


def test_a_rooms_commands_run_in_order_and_other_rooms_hear_nothing(start):
    server = start("--pace", "0")
    ada, bo = server.connect("Ada attic"), server.connect("Bo cellar")
    ada.send(*(f"note n{number}" for number in range(30)))
    ada.wait_for("n29")
    notes = [line for line in ada.heard.splitlines() if line.startswith("Note:")]
    assert notes == [f"Note: n{number}" for number in range(30)]
    bo.say("log", "empty")
    assert "Note:" not in bo.heard


def test_a_failed_send_is_retried_and_holds_up_only_its_own_room(cli, start):
    server = start()
    ada, bo = server.connect("Ada attic"), server.connect("Bo cellar")
    obstacle = cli.home / "wire"
    obstacle.touch()
    ada.send("note before", "export markdown diary.md", "note after")
    server.logged("must wait")
    server.logged("must wait")
    bo.say("roll 2d1", "→ 2")
    obstacle.unlink()
    assert "before" in ada.next_file().read_text("utf-8")
    assert "after" not in ada.heard
    ada.wait_for("Note: after")


def test_messages_keep_to_the_pace(start):
    ada = start("--pace", "1").connect("Ada")
    began = time.monotonic()
    ada.send(*(f"note n{number}" for number in range(4)))
    ada.wait_for("n3")
    assert time.monotonic() - began >= 3  # A lower bound, which a slow machine cannot break.


def test_a_long_reply_is_split_between_words(start):
    ada = start("--message-size", "60").connect("Ada")
    words = [f"word{number}" for number in range(100)]
    ada.say(f"note {' '.join(words)}", "word99")
    assert max(map(len, ada.heard.split("\n\n"))) <= 61  # The last still has its line's end.
    assert [word for word in ada.heard.split() if word.startswith("word")] == words


def test_a_map_comes_as_a_picture(start):
    ada = start().connect("Ada")
    ada.send("new palace-run", "join Ada", "begin", "map")
    with Image.open(ada.next_file()) as picture:
        assert picture.format == "PNG"
        assert min(picture.size) > 300


def test_a_file_is_imported_unless_it_is_malformed_or_too_large(start):
    ada = start("--upload-mb", "1").connect("Ada")
    ada.say("+file inns.txt ??? import", "not in base64")
    ada.say(f"+file inns.txt {b64encode(bytes(2**20 + 1)).decode()} import", "limit of 1 MB")
    inns = b64encode(b"1. The Wet Dog\n2. The Wet Cat\n").decode()
    ada.send(f"+file inns.txt {inns} import")
    ada.say("table inns rolled 2", "The Wet Cat")


def test_a_flood_is_refused(start):
    ada = start("--rate", "1").connect("Ada")
    ada.send("note first", "note second")
    ada.wait_for("Steady, Ada")
    assert "Note: first" in ada.heard
    assert "second" not in ada.heard


def test_oddie_serve_runs_it_once_it_is_set_up(cli, start):
    assert "oddie wire --help" in cli("serve").stderr
    cli.home.mkdir(exist_ok=True)
    (cli.home / "oddie.toml").write_text("[wire]\nport = 0\nrate = 5\n")
    cli.env |= {"ODDIE_WIRE_RATE": "1"}
    server = start(command=["serve"])
    ada = server.connect("Ada")
    ada.say("roll 2d1", "→ 2")
    ada.say("roll 2d1", "I take 1 command")
    server.stop()


def test_mistakes_are_named(cli, start):
    server = start()
    assert "--message-size" in cli("wire", "--help").stdout
    assert "must be a whole number" in cli("wire", "--port", "many").stderr
    assert "40 or more" in cli("wire", "--message-size", "1").stderr
    assert "Choose another" in cli("wire", "--port", str(server.port)).stderr
    server.connect("Ada of the hills", "A name is one word")
    server.stop()


def test_the_first_releases_version_still_has_buttons_and_keeps_secrets(cli):
    install(cli, ROOT / "tests/fixtures/release-1/plugins/oddie-wire")
    assert "Give a free port" in cli("wire", "many").stderr
    with ExitStack() as cleanup:
        server = Server(cli, ["wire", "0"], cleanup)
        ada, bo = server.connect("Ada", "Welcome"), server.connect("Bo", "Welcome")
        ada.say("new palace-run", "[1] join")
        bo.wait_for("[1] join")
        bo.say("1", "comes to the palace gate")
        ada.say("referee", "referee")
        bo.say("blind note The key is under the mat.", "referee")
        ada.wait_for("under the mat")
        bo.say("say Done.", "Done.")
        assert "under the mat" not in bo.heard
