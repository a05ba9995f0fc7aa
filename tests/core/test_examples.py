"""Every example in the help and in the manual works. `plugin check` covers the games' own."""

import re

from oddie_adapters.cli.plugins import load_catalogue
from oddie_adapters.plugin_kit.bot.random_play import failing_examples
from tests.support.command_line import ROOT

PROPOSED = ["new palace-run", "referee", "ada: join Ada", "begin", "set pace referee", "ada: rest"]
MAPPED = ["room Crypt", "go north", "room Gatehouse"]
WRITTEN = [f"note Day {number}." for number in range(12)]
OPENINGS = [["set dice ask", "roll d20"], PROPOSED, [*PROPOSED, "accept"], MAPPED, WRITTEN]


def test_the_examples_of_every_shared_command():
    catalogue = load_catalogue()
    commands = [each for name, each in catalogue.commands("").items() if name == each.name]
    # With no examples, the bare name is tried; these need a second place, and a changed file.
    commands = [each for each in commands if each.name not in ("unlink", "update")]
    assert [each.text for each in failing_examples(catalogue, commands, OPENINGS)] == []


def test_the_rolls_and_questions_in_the_manual(table):
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    lines = set(re.findall(r"`((?:roll|ask|odds) [^`@\n]*[a-z0-9?%!][^`@\n]*)`", pages))
    examples = [line for line in lines if re.search(r"^\w+ \S*d[\d%F]|\?$", line)]
    assert len(examples) > 25
    assert [line for line in examples if not table.send(line).ok] == []
