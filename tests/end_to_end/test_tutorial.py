"""Follows the tutorial from an empty folder: saves its files, applies its diffs, runs its lines."""

import re

from tests.support.command_line import ROOT
from tests.support.packages import add_site, shell

TEXT = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
BLOCKS = re.findall(r"(?ms)^```(\w+)(?: file=(\S+))?\n(.*?)^```", TEXT)


def patched(text, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert text.count(old) == 1, f"a reader could not place this:\n{hunk}"
        text = text.replace(old, new)
    return text


def type_in(cli, session):
    """`…` in the output stands for anything."""
    for line, expected in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", session):
        done = shell(cli, line)
        pattern = ".*".join(map(re.escape, expected.strip().split("…")))
        assert re.fullmatch(pattern, done.stdout.strip(), re.DOTALL), f"$ {line}\n{done.stdout}"
        if line.startswith("cd "):
            cli.folder /= line.removeprefix("cd ")
        elif line == "export ODDIE_HOME=$PWD":
            cli.env["ODDIE_HOME"] = str(cli.folder)


def test_the_tutorial_works_word_for_word(cli):
    add_site(cli)
    for kind, name, body in BLOCKS:
        if kind == "console":
            type_in(cli, body)
        else:
            path = cli.folder / name
            path.write_text(
                patched(path.read_text("utf-8"), body) if kind == "diff" else body, "utf-8"
            )
    assert len(BLOCKS) * 2 == TEXT.count("```")


def test_the_first_game_is_about_thirty_lines():
    game = next(body for kind, _, body in BLOCKS if kind == "python")
    assert len([line for line in game.splitlines() if line]) <= 30
