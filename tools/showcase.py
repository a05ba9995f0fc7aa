"""Plays one seeded Palace Run, and exports it to examples/journal: python -m tools.showcase

The players mostly take the first step that Oddie offers, so the game survives changes of wording.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import oddie_palace_run
import oddie_sparks
from oddie import File, quote
from oddie.testing import Session
from oddie_adapters import exporters

FOLDER = Path(__file__).parents[1] / "examples" / "journal"
SEED = 109
EXPORTS = (
    "html journal.html",
    "markdown journal.md",
    "markdown story.md fiction",
    "lonelog journal.lonelog.md",
    "map map.png",
)

_OPENING = (
    "new palace-run The Long Way Out",
    "set length 10",
    "join Wren",
    'join "Old Tom"',
    'as "Old Tom" say In and out, you said. An hour at most, you said.',
    "say I said it might feel like an hour.",
    "begin",
)
_AFTER_DOORS = {
    2: ["ask unlikely Has anyone seen us come in?"],
    4: ["note Tom is chalking the doors behind us. I have not told him that the marks move."],
    6: [
        "check listen at the next door",
        'as "Old Tom" say Well?',
        "say Nothing. But it is a very attentive nothing.",
    ],
    8: ["ask Is that fresh air on my face?"],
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
        steps = table.ok("status").next
        if "escape" in steps:
            table.play(*["take"] * ("take" in steps), *_LAST_WORDS)
            return table
        if remarks and "talk" not in steps:
            table.play(*remarks)
            remarks.clear()
        step = _chosen(steps, excuses)
        table.ok(step)
        if step.startswith("go "):
            doors += 1
            remarks += _AFTER_DOORS.get(doors, [])
    raise RuntimeError(f"With seed {seed}, the party never gets out. Choose another.")


def _chosen(steps: list[str], excuses: Iterator[str]) -> str:
    excuse = next(excuses, None) if "talk" in steps and steps[0] != "attack" else None
    return f"talk {quote(excuse)}" if excuse else steps[0]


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
