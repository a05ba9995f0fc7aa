"""Replays the example of Ironsworn, and exports its journal to examples/the-beacon-at-skarn."""

from collections.abc import Iterator
from pathlib import Path

import oddie_game_files
import oddie_shelf
from oddie import File
from oddie.testing import Session
from oddie_adapters import exporters
from tools.mystery import exported, replay

EXAMPLES = Path(__file__).parents[1] / "examples"
FOLDER = EXAMPLES / "the-beacon-at-skarn"


def play() -> Session:
    heading, *lines = (EXAMPLES / "games" / "ironsworn.oddie").read_text("utf-8").splitlines()
    seed = int(heading.partition("--seed")[2].split()[0])
    return replay(Session(oddie_game_files, oddie_shelf, exporters, seed=seed), lines)


def files(table: Session) -> Iterator[File]:
    for words in ("html journal.html", "markdown journal.md"):
        yield exported(table, words)


def main(folder: Path = FOLDER) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files(play()):
        (folder / file.name).write_bytes(file.data)
