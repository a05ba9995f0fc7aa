"""Plays one seeded Palace Run, and exports it to examples/journal: python -m tools.showcase

The players take the first step that Oddie offers, so the game survives changes of wording.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import oddie_palace_run
import oddie_sparks
from oddie import File
from oddie.testing import Session
from oddie_adapters import exporters
from tools import campaign, mystery

FOLDER = Path(__file__).parents[1] / "examples" / "journal"
SEED = 13
EXPORTS = (
    "html journal.html",
    "markdown journal.md",
    "markdown story.md fiction",
    "lonelog journal.lonelog.md",
    "map map.png",
)

_OPENING = (
    "new palace-run The Long Way Out",
    "join Wren hand-mirror",
    'join "Old Tom" chalk',
    'as "Old Tom" say In and out, you said. An hour at most, you said.',
    "say I said it might feel like an hour.",
    "begin",
)
_AFTER_DOORS = {
    2: ["ask unlikely Has anyone seen us come in?"],
    4: ["note Tom is counting the doors behind us. I have not told him that the number changes."],
    6: [
        "check look as if we belong here",
        'as "Old Tom" say Who is that for? There is nobody here.',
        "say No. But it is a very attentive nobody.",
    ],
    9: ["ask Is that fresh air on my face?"],
}
_EXCUSES = (
    "We are here about the drains.",
    "Her Grace sent for us. You know how she hates to wait.",
    "We were never here, and nor were you.",
)
_LAST_WORDS = ('as "Old Tom" say An hour, you said.', "escape")
_MOST_STEPS = 80


def play(seed: int = SEED) -> Session:
    table = Session(oddie_palace_run, oddie_sparks, exporters, seed=seed)
    table.play(*_OPENING)
    doors, excuses = 0, iter(_EXCUSES)
    remarks: list[str] = []
    for _ in range(_MOST_STEPS):
        status = table.ok("status")
        step = status.next[0]
        if step == "escape":
            table.play(*_LAST_WORDS)
            return table
        if remarks and not status.data["foe"]:
            table.play(*remarks)
            remarks.clear()
        table.ok(f"{step} {next(excuses, '')}" if step.startswith("talk") else step)
        if step.startswith("go "):
            doors += 1
            remarks += _AFTER_DOORS.get(doors, [])
    raise RuntimeError(f"With seed {seed}, the party never gets out. Choose another.")


def files(table: Session) -> Iterator[File]:
    for words in EXPORTS:
        (message,) = table.ok(f"export {words}").reply.messages
        yield from (block for block in message.blocks if isinstance(block, File))


def main(folder: Path = FOLDER) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files(play()):
        (folder / file.name).write_bytes(file.data)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:2]))
    if not sys.argv[1:]:
        mystery.main()
        campaign.main()
