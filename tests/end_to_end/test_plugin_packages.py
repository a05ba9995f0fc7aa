"""The scaffold and the examples, installed with pip and played from outside the checkout."""

import shutil
import socket
import subprocess
from contextlib import closing

import pytest

from tests.support.command_line import ROOT
from tests.support.packages import add_site, run


def install(cli, name):
    """Installs a copy of an example, which must pass the check with no note."""
    add_site(cli)
    shutil.copytree(ROOT / "examples" / "plugins" / f"oddie-{name}", cli.folder / f"oddie-{name}")
    run(cli, f"pip install ./oddie-{name}")
    assert run(cli, f"oddie plugin check oddie-{name} --moves 40").startswith(f"{name}: no faults")


def test_the_scaffold_is_made_tested_installed_checked_and_played(cli):
    add_site(cli)
    run(cli, "oddie plugin new deep-blue")
    assert "4 passed" in run(cli, "cd oddie-deep-blue; pytest")
    run(cli, "pip install ./oddie-deep-blue")
    assert run(cli, "oddie plugin check oddie-deep-blue").startswith("deep-blue: no faults")
    shutil.rmtree(cli.folder / "oddie-deep-blue")
    assert "0.1.0  system deep-blue (3 commands, 1 table)" in cli("plugin", "list").stdout
    replies = cli.replies("new deep-blue", "join Wren", *["dive rolled 1 6"] * 3, "status")
    assert "pearl" in replies[2]["messages"][0]["text"]
    assert replies[-1]["data"]["phase"] == "ashore"


def test_tall_tales_is_played_to_its_end(cli):
    install(cli, "tall-tales")
    assert "5 passed" in run(cli, "pytest oddie-tall-tales")
    shutil.rmtree(cli.folder / "oddie-tall-tales")
    opening = ["new tall-tales", "join Ada", "bo: join Bo", "deal"]
    replies = cli.replies(*opening, *["tell 1", "bo: tell 2"] * 3)
    assert all(reply["ok"] for reply in replies)
    assert [message["to"] for message in replies[3]["messages"]] == ["table", "you", "bo"]
    assert "The house drinks to" in replies[-1]["messages"][0]["text"]


@pytest.mark.parametrize("how", ["installed", "copied"])
def test_the_tables_of_wayside_serve_any_game(cli, how):
    if how == "installed":
        install(cli, "wayside")
        assert "3 passed" in run(cli, "pytest oddie-wayside")
    else:
        tables = ROOT / "examples/plugins/oddie-wayside/oddie_wayside/tables"
        shutil.copytree(tables, cli.home / "plugins" / "wayside")
    lines = ["table road rolled 1 1", "replace oracle ferryman", "ask Is it far? rolled 30"]
    replies = cli.replies("new palace-run", *lines, "draw omens-of-the-road")
    texts = [reply["messages"][0]["text"] for reply in replies]
    assert "A milestone" in texts[1]
    assert "Aye." in texts[3]
    assert "5 left" in texts[4]


class Caller:
    def __init__(self, port, name):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self._lines = self._socket.makefile(encoding="utf-8")
        self.heard = ""
        self.say(name, "Welcome")

    def say(self, line, until):
        self._socket.sendall(f"{line}\n".encode())
        return self.wait_for(until)

    def wait_for(self, text):
        for line in self._lines:
            self.heard += line
            if text in line:
                return line
        raise AssertionError(f"never heard {text!r} in:\n{self.heard}")

    def close(self):
        self._lines.close()
        self._socket.close()


def test_a_fourth_network_has_buttons_and_keeps_secrets(cli):
    install(cli, "wire")
    assert "Give a free port" in cli("wire", "many").stderr
    with cli.start("wire", "0", stdout=subprocess.PIPE) as server:
        try:
            port = int(server.stdout.readline().rpartition(":")[2])
            with closing(Caller(port, "Ada")) as ada, closing(Caller(port, "Bo")) as bo:
                ada.say("new palace-run", "[1] join")
                bo.wait_for("[1] join")
                bo.say("1", "comes to the palace gate")
                ada.say("referee", "referee")
                bo.say("blind note The key is under the mat.", "referee")
                ada.wait_for("under the mat")
                bo.say("say Done.", "Done.")
                assert "under the mat" not in bo.heard
        finally:
            server.terminate()
