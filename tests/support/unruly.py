"""A plugin for the data folder, whose commands misbehave. Each first says where it runs."""

SOURCE = """
import os, pathlib, time
import oddie

HERE = pathlib.Path(__file__).parent.parent

def begin(name):
    with (HERE / f"{name}.runs").open("a") as runs:
        print(os.getpid(), file=runs)

def until_opened():
    while not (HERE / "gate").exists():
        time.sleep(0.02)

@oddie.command("Sleep for ever.")
def doze(turn):
    begin("doze")
    time.sleep(1e6)

@oddie.command("Loop for ever, and catch what it can.")
def spin(turn):
    begin("spin")
    while True:
        try:
            (HERE / "spinning").write_text(str(os.getpid()))
        except Exception:
            pass

@oddie.command("Kill the process.")
def crash(turn):
    begin("crash")
    os._exit(1)

@oddie.command("Wait for the gate.")
def dawdle(turn):
    begin("dawdle")
    until_opened()
    turn.tell("Dawdled.")

@oddie.command("Wait for the gate, and say so beforehand.", heavy=True)
def toil(turn):
    begin("toil")
    until_opened()
    turn.tell("Toiled.")

@oddie.hookimpl
def oddie_commands():
    return [doze, spin, crash, dawdle, toil]
"""


class Unruly:
    def __init__(self, home):
        self.home = home
        (home / "plugins").mkdir(parents=True)
        (home / "plugins" / "unruly.py").write_text(SOURCE)

    def runs(self, command):
        """The id of the process of each run of a command."""
        path = self.home / f"{command}.runs"
        return [int(line) for line in path.read_text().split()] if path.exists() else []

    def open_gate(self):
        (self.home / "gate").touch()
