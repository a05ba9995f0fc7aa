"""Makes the parts of the manual that come from declarations or from play: `make docs`.

A page holds such a part between `<!-- begin KIND ARGUMENT -->` and `<!-- end -->`.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import textwrap
from functools import cache
from pathlib import Path

from oddie import Who
from oddie._engine.settings import CHAT, DEADLINE, DICE, NUDGE, PACE
from oddie_adapters.cli.plugins import load_catalogue
from tools.api import api
from tools.limits import LIMITS

ROOT = Path(__file__).parents[1]
GAMES = ROOT / "examples" / "games"
PART = re.compile(r"(<!-- begin (\w+) ?([^\n>]*?) ?-->\n).*?(<!-- end -->)", re.DOTALL)

catalogue = cache(load_catalogue)


def grid(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in row)} |" for row in lines)


def command_grid(commands):
    def about(command):
        notes = [command.summary]
        if command.aliases:
            notes.append(f"Also `{'`, `'.join(command.aliases)}`.")
        if command.who is not Who.ANYONE:
            notes.append(f"*For {command.who.value}.*")
        return " ".join(notes)

    rows = [
        (f"`{each.usage}`", about(each), "<br>".join(f"`{line}`" for line in each.examples))
        for each in commands
    ]
    return grid(("Command", "What it does", "Examples"), rows)


def commands(system):
    if system:
        return command_grid(catalogue().systems[system].commands)
    groups = {}
    for name, command in catalogue().commands("").items():
        if name == command.name:
            groups.setdefault(command.group, []).append(command)
    return "\n\n".join(f"### {group}\n\n{command_grid(each)}" for group, each in groups.items())


def rules(system):
    topics = {}
    for rule in catalogue().systems[system].rules:
        topics.setdefault(rule.topic, []).append(f"- **{rule.kind.capitalize()}.** {rule.text}")
    return "\n\n".join(f"### {topic}\n\n" + "\n".join(lines) for topic, lines in topics.items())


def settings(system):
    of_every_game = (DICE, PACE, NUDGE, DEADLINE, CHAT)
    declared = catalogue().systems[system].settings if system else of_every_game
    rows = [(f"`{s.name}`", s.allowed(), s.shown(s.default), s.summary) for s in declared]
    return grid(("Setting", "Values", "Default", "Meaning"), rows)


def limits(subject):
    rows = [(what, f"{most:,} {unit}".strip()) for what, most, unit in LIMITS[subject]]
    return grid(("What", "At most"), rows)


def phases(system):
    table = catalogue().systems[system].phases
    lines = ["```mermaid", "stateDiagram-v2", f"    [*] --> {next(iter(table))}"]
    for phase, leads in table.items():
        for target in table:
            if names := [name for name, targets in leads.items() if target in targets]:
                lines.append(f"    {phase} --> {target}: {', '.join(names)}")
    return "\n".join([*lines, "```"])


def play(argument):
    """`NAME N`: an example game, less its first N commands."""
    name, skipped = argument.split()
    commands = re.split(r"^(?=> )", replay(GAMES / name), flags=re.MULTILINE)[1:]
    lines = "".join(commands[int(skipped) :]).splitlines()
    return "\n".join(["```", *(textwrap.fill(line, 88) for line in lines), "```"])


@cache
def replay(script):
    """Runs an example game as its first line says to."""
    _, *args = shlex.split(script.read_text("utf-8").splitlines()[0].lstrip("# "))
    with tempfile.TemporaryDirectory() as home:
        outside = {k: v for k, v in os.environ.items() if not k.startswith("ODDIE_")}
        done = subprocess.run(
            [Path(sys.executable).with_name("oddie"), *args],
            cwd=GAMES,
            env=outside | {"ODDIE_HOME": home},
            capture_output=True,
            encoding="utf-8",
        )
    assert done.returncode == 0, f"a command of {script.name} failed:\n{done.stdout}{done.stderr}"
    return done.stdout.rstrip() + "\n"


def example(path):
    """A file of `examples/`, whole."""
    return f"```python\n{(ROOT / 'examples' / path).read_text('utf-8')}```"


KINDS = {
    each.__name__: each for each in (commands, rules, settings, limits, phases, play, api, example)
}


def pages():
    return [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def sources():
    return [*pages(), *sorted(GAMES.glob("*.oddie"))]


def generated(source):
    """The file that is made from a source, and what it should hold."""
    if source.suffix == ".oddie":
        return source.with_suffix(".txt"), replay(source)
    text = source.read_text("utf-8")
    return source, PART.sub(lambda part: f"{part[1]}{KINDS[part[2]](part[3])}\n{part[4]}", text)


if __name__ == "__main__":
    for source in [ROOT / name for name in sys.argv[1:]] or sources():
        path, text = generated(source)
        path.write_text(text, "utf-8")
