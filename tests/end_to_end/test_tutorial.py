"""Follows each tutorial from an empty folder: saves its files, changes them, and runs its lines."""

import re

import pytest

from tests.support.command_line import ROOT
from tests.support.packages import add_site, shell


def blocks_of(page):
    """The kind, the verb (`file` or `add`), the file's name and the body of each block."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    blocks = re.findall(r"(?ms)^```(\w+)(?: (file|add)=(\S+))?\n(.*?)^```", text)
    assert len(blocks) * 2 == text.count("```")
    return blocks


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


@pytest.mark.parametrize("page", ["tutorial.md", "write-a-game.md"])
def test_a_tutorial_works_word_for_word(cli, page):
    add_site(cli)
    for kind, verb, name, body in blocks_of(page):
        path = cli.folder / name
        if kind == "console":
            type_in(cli, body)
        elif kind == "diff":
            path.write_text(patched(path.read_text("utf-8"), body), "utf-8")
        else:
            path.write_text(
                f"{path.read_text('utf-8')}\n{body}" if verb == "add" else body, "utf-8"
            )


def test_the_first_game_is_about_thirty_lines():
    game = next(body for kind, _, _, body in blocks_of("tutorial.md") if kind == "python")
    assert len([line for line in game.splitlines() if line]) <= 30
