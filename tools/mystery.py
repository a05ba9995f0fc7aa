"""Replays the solo mystery in examples/the-last-tram, and exports it there."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from oddie import File
from oddie.testing import Session
from oddie_adapters import exporters

FOLDER = Path(__file__).parents[1] / "examples" / "the-last-tram"
SEED = 11

_WEEK = 7 * 24 * 60 * 60


def play(script: Path = FOLDER / "played.txt") -> Session:
    """Each command starts with `> `, and a note may run on over several lines."""
    lines = re.split(r"^> ", script.read_text("utf-8"), flags=re.MULTILINE)[1:]
    return replay(Session(exporters, seed=SEED), lines)


def replay(table: Session, lines: Iterable[str]) -> Session:
    """A week goes by after each session."""
    for line in lines:
        if table.ok(line).data.get("ended"):
            table.engine._clock.time += _WEEK  # type: ignore[attr-defined]
    return table


def files(table: Session) -> Iterator[File]:
    for words in ("html journal.html", "markdown journal.md"):
        yield exported(table, words)
    with ZipFile(BytesIO(exported(table, "obsidian").data)) as vault:
        yield from (File(f"obsidian/{name}", vault.read(name)) for name in vault.namelist())


def exported(table: Session, words: str) -> File:
    (message,) = table.ok(f"export {words}").reply.messages
    return next(block for block in message.blocks if isinstance(block, File))


def main(folder: Path = FOLDER) -> None:
    for file in files(play()):
        (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.name).write_bytes(file.data)
