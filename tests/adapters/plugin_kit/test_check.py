"""One broken plugin for each fault that `oddie plugin check` claims to find."""

import pytest

from oddie_adapters.plugin_kit import watchdog
from tests.support.command_line import ROOT
from tests.support.samples import sample

SOUND = """\
from dataclasses import dataclass, field
from pathlib import Path
import oddie

@dataclass
class Cliff:
    height: int = 0
    finds: list[str] = field(default_factory=list)

@oddie.command("Climb.", oddie.arg.Number("metres", high=2, default=1), examples=["climb 2"])
def climb(turn, metres):
    turn.state.height += metres
    turn.state.finds.append(turn.roll_on("ledges").text)
    turn.tell("Up.")

def steps(view):
    return ["climb"]

GAME = oddie.System(
    name="cliff", title="Cliff", summary="Climb.", state=Cliff,
    commands=[climb],
    phases={"low": {"climb": ["top"]}, "top": {}},
    phase=lambda cliff: "top" if cliff.height > 5 else "low",
    steps=steps,
    tables=[Path(__file__).with_name("cliff.toml")],
)

@oddie.hookimpl
def oddie_systems():
    return [GAME]
"""
TABLES = """\
[nests]
rows = ["eggs"]

[ledges]
die = "d6"
rows = { "1-3" = "moss", "4-6" = "[[nests]]" }
"""
UP = 'turn.tell("Up.")'

# What to replace, with what; then the place and the words of the report.
FAULTS = {
    "gap": ('"4-6"', '"5-6"', "toml:4", "no row covers 4. Give each total"),
    "gap before a bonus row": ('"1-3"', '8 = "gold", "1-3"', "toml:4", "no row covers 7"),
    "overlap": ('"4-6"', '"3-6"', "toml:4", "overlap at 3"),
    "bad TOML": ("[ledges]", "[ledges", "toml", "not TOML"),
    "missing reference": ("[[nests]]", "[[nets]]", "toml:4", "[[nets]] names no table"),
    "endless reference": ('"eggs"', '"[[nests]]"', "toml:1", "in a circle"),
    "missing file": ('"cliff.toml"', '"clif.toml"', "py", "clif.toml: it cannot be read"),
    "missing table": (UP, f'{UP} or metres > 9 and turn.draw("ropes")', "py:14", "table “ropes”"),
    "unreachable phase": ('"top": {}', '"top": {}, "cave": {}', "py:19", "“cave” is unreachable"),
    "unknown phase": ('["top"]', '["top", "tip"]', "py:19", "“tip”, which is no phase"),
    "unknown command": ('{"climb": [', '{"fly": [], "climb": [', "py:19", "lists “fly”"),
    "phase with no way out": (
        '["top"]},',
        '["top", "pit"]}, "pit": {"climb": []},',
        "py:19",
        "“pit” is a dead end",
    ),
    "no phase function": ("    phase=lambda", "    # ", "py:19", "phase= function"),
    "forbidden move": ('"top" if', '"sky" if', "py:10", "Add that move to the table"),
    "clash with the core": ("examples=", 'aliases=["new"], examples=', "py:10", "“new” clashes"),
    "clash within": (
        "[climb],",
        '[climb, oddie.command("", name="climb")(print)],',
        "py:11",
        "two",
    ),
    "unusable name": ("examples=", 'name="Climb-up", examples=', "py:10", "lower-case word"),
    "wrong parameters": ("(turn, metres)", "(turn)", "py:10", "take (turn, metres)"),
    "failing example": ('"climb 2"', '"climb 3"', "py:10", "“climb 3” never works"),
    "state of a plain class": ("@dataclass\n", "\n", "py:19", "would not survive a save"),
    "state with no default": ("int = 0", "int", "py:19", "Give each field a default"),
    "state of a wrong type": ('").text', '").number', "py:10", "would not survive a save"),
    "state that is no field": (UP, "turn.state.rope = 1", "py:10", "Cliff.rope is lost"),
    "state in a global": (
        UP,
        "turn.tell(str(globals().setdefault('n', []).append(1) or n))",
        "py:10",
        "a global does not survive",
    ),
    "random": ("import oddie", "import oddie, random", "py:3", "uses random"),
    "random by name": ("import oddie", "from random import choice\nimport oddie", "py:3", "pick"),
    "the clock as chance": (
        UP,
        "turn.tell(str(__import__('time').perf_counter_ns()))",
        "py:10",
        "went differently with the same dice",
    ),
    "late crash": (UP, "turn.tell(str(1 / (4 - turn.state.height)))", "py:14", "ZeroDivisionError"),
    "exit": (UP, "raise SystemExit", "py:14", "crashed: SystemExit"),
    "crash in steps": ('["climb"]', "[view.state.finds[0]]", "py:17", "IndexError"),
    "crash in status": (
        "steps=steps",
        "steps=steps, status=lambda v: v.x",
        "py:24",
        "status crash",
    ),
    "number in a block": (UP, 'turn.tell(oddie.Fields({"Up": 1}))', "py:10", "str(number)"),
    "dead end": (
        UP,
        "if turn.state.height > 4: raise oddie.Refusal('No.')",
        "py:16",
        "a dead end in",
    ),
    "no step": ('["climb"]', '["climb"] * (view.state.height < 3)', "py:16", "no next step is"),
    "refused step": ('["climb"]', '["climb", "climb 7"]', "py:16", "and then refused"),
    "misspelt step": ('["climb"]', '["climb", "clmb"]', "py:16", "no command's name"),
    "crash in parts": ("steps=steps", "steps=steps, parts=lambda v: v.x", "py:24", "parts crash"),
    "crash in after": ("steps=steps", "steps=steps, after=lambda t, _: t.x", "py:24", "Attribute"),
    "crash in sealed": ("steps=steps", "steps=steps, sealed=lambda s: s.x", "py:24", "AttributeE"),
    "crash in party": (
        "steps=steps",
        "steps=steps, party=__import__('oddie.parts').parts.Party(lambda s: s.x)",
        "py:24",
        "AttributeError",
    ),
    "crash in check": ("examples=", "check=lambda v, metres: v.x, examples=", "py:10", "odds of"),
    "validation of what play leads to": (
        "steps=steps",
        "steps=steps, validate=lambda v: int('x' * (v.state.height > 3) or 0)",
        "py:24",
        "its save would not load",
    ),
    "crash in a saved state's secrets": (
        "def steps(view):",
        "ROPES = oddie.Saved('ropes', Cliff, secrets=lambda s: s.x)\ndef steps(view):",
        "py:16",
        "AttributeError",
    ),
    "dice in a read": ("examples=", "reads=True, examples=", "py:13", "Leave out reads=True."),
    "syntax": ("def steps(view):", "def steps(view)", "py:16", "SyntaxError"),
    "newer API": ("import oddie", "import oddie; ODDIE_API = 2", "py", "needs API 2"),
    "unmarked hook": ("@oddie.hookimpl", "", "py:29", "Put @oddie.hookimpl"),
    "lazy system that fails": (
        "[GAME]",
        '[oddie.LazySystem("cliff", lambda: 1 / 0)]',
        "py:19",
        "cliff could not be loaded",
    ),
    "no hook": ("oddie_systems", "systems", "py", "adds nothing"),
}


@pytest.fixture
def changed(check, tmp_path):
    def changed(*changes):
        code, tables = SOUND, TABLES
        for old, new in changes:
            assert (code + tables).count(old) == 1
            code, tables = code.replace(old, new), tables.replace(old, new)
        (tmp_path / "cliff.py").write_text(code, "utf-8")
        (tmp_path / "cliff.toml").write_text(tables, "utf-8")
        return check("cliff.py", "--moves", "20")

    return changed


def test_the_plugin_that_the_others_are_made_from_is_sound(changed):
    status, report = changed()
    assert status == 0
    assert report.startswith("cliff: no faults. The bot made 60 moves")


def test_rows_that_only_a_bonus_reaches_are_no_fault(changed):
    status, report = changed(('"1-3"', '0 = "ice", 7 = "gold", "8+" = "gems", "1-3"'))
    assert status == 0, report
    assert report.startswith("cliff: no faults.")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_at_its_place(changed, fault):
    old, new, place, words = FAULTS[fault]
    status, report = changed((old, new))
    assert status == 1
    lines = [line for line in report.splitlines() if line.startswith(f"cliff.{place}:")]
    assert any(words in line for line in lines), report


def test_a_state_that_comes_back_changed_is_a_fault(changed):
    loose = ("finds: list[str]", "finds: list")
    status, report = changed(loose, ('turn.roll_on("ledges").text', "(1, 2)"))
    assert status == 1
    assert "Cliff.finds[0] is (1, 2), and comes back as [1, 2]" in report


def test_an_endless_loop_is_stopped(changed, monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS", 0.1)
    status, report = changed((UP, "while turn.state.height > 3: len([])"))
    assert status == 1
    assert "cliff.py:14: “climb” crashed: it was still running" in report


def test_a_game_that_needs_company_and_names_no_steps_is_no_dead_end(changed):
    join = '@oddie.command("Join.", oddie.arg.Name("name"))\ndef join(turn, name): turn.join(name)'
    status, report = changed(
        ("def steps(view):", f"{join}\ndef steps(view):"),
        ("    steps=steps,\n", ""),
        ("[climb],", "[join, climb],"),
        (UP, "if len(turn.cast) < 3: raise oddie.Refusal('It takes three.')"),
    )
    assert status == 0, report
    assert "never reached" not in report
    assert "The bot made 60 moves" in report


def test_what_the_bot_cannot_reach_is_only_a_note(changed):
    status, report = changed(("> 5", "> 5000"))
    assert status == 0
    assert "note: the bot never reached the phase “top”" in report


@pytest.mark.parametrize(
    ("line", "private"),
    [
        ("from oddie._engine import engine", True),
        ("from oddie import _errors", True),
        ("oddie._errors", True),
        ("from oddie_chat._retry import retry", True),
        ("import oddie_solo", True),
        ("import oddie_adapters.cli", True),
        ("import oddie.parts, oddie.ports, oddie_chat.pictures; oddie.__name__", False),
    ],
)
def test_a_private_import_gets_a_note(changed, line, private):
    status, report = changed(("import oddie\n", f"import oddie\n{line}\n"))
    assert status == 0
    assert (report.startswith("cliff.py:4: note:") and "is private" in report) == private


def test_a_folder_of_tables_has_all_its_faults_listed(check, tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/a.toml").write_text(TABLES.replace("4-6", "5-6").replace("[[n", "[[p"))
    (tmp_path / "pack/b.toml").write_text("\n[sparks]\nrows = ['x']")
    status, report = check("pack")
    places = sorted(line.partition(": ")[0] for line in report.splitlines())
    assert (status, places) == (1, ["pack", "pack/a.toml:4", "pack/a.toml:4", "pack/b.toml:2"])


@pytest.mark.parametrize(
    ("project", "words"),
    [
        (None, "is no plugin"),
        ("[project", "cannot be read"),
        ("[project]", "[project.entry-points.oddie]"),
        ("[project.entry-points.oddie]\nx = 'oddie_x'", "“oddie_x”, which is not in this folder"),
    ],
)
def test_what_is_no_plugin_is_told_so(check, tmp_path, project, words):
    if project:
        (tmp_path / "pyproject.toml").write_text(project)
    status, report = check(".")
    assert status == 1
    assert words in report


@pytest.mark.parametrize(
    ("name", "fix"), [("salt.toml.txt", "to salt.toml."), ("salt.transcript", "run: pytest")]
)
def test_what_is_nearly_a_game_file_is_told_what_to_do(check, tmp_path, name, fix):
    (tmp_path / name).write_text("")
    assert fix in check(name)[1]


@pytest.mark.parametrize("name", ["palace_run", "labyrinthiathan", "sparks"])
def test_our_own_plugins_pass(check, name):
    options = sample(["--moves", "30"], full=[])
    status, report = check(ROOT / "plugins" / f"oddie_{name}", *options)
    assert status == 0, report
