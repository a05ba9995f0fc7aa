"""Writing in the log, and reading it back."""

from collections.abc import Iterator
from itertools import takewhile

from oddie import _limits as limits
from oddie._declarations.command import command
from oddie._engine.turn import CoreTurn
from oddie._language.arguments import Number, Text
from oddie._messages.blocks import Aside, Block, Story, Styled
from oddie._saves.log import Entry, undone

GROUP = "Journal"


@command(
    "Write a note in the journal.",
    Text("text", verbatim=True),
    examples=["note The steward lied about the keys."],
    group=GROUP,
)
def note(turn: CoreTurn, text: str) -> None:
    turn.tell(Story([Styled("Note: ", "soft"), text]))
    turn.undoable()


@command(
    "Speak in character, for the journal.",
    Text("words", verbatim=True),
    examples=["say We are expected."],
    group=GROUP,
)
def say(turn: CoreTurn, words: str) -> None:
    narrates = turn.viewer.secrets and not turn.manner.acting
    if narrates:
        turn.tell(words)
    else:
        voice = turn.manner.acting or next(iter(turn.characters), turn.sitting.speaker.name)
        turn.tell(Story([Styled(f"{voice}: "), f"“{words}”"]))
    turn.undoable()


@command(
    "Show the latest entries of the log.",
    Number("count", high=limits.LOG_PAGE, default=10),
    examples=["log", "log 30"],
    reads=True,
    group=GROUP,
)
def log(turn: CoreTurn, count: int) -> None:
    newest_first = turn.sitting.archive.entries(turn.sitting.game, back=True)
    turn.tell(*_retold(turn, newest_first, count) or [Aside("The log is empty so far.")])


@command("Catch up on what has happened since you last acted.", reads=True, group=GROUP)
def recap(turn: CoreTurn) -> None:
    game = turn.sitting.game
    member = game.members.get(turn.sitting.speaker.id)
    since = member.last_entry if member else 0
    missed = takewhile(lambda e: e.number > since, turn.sitting.archive.entries(game, back=True))
    turn.tell(*_retold(turn, missed, _RECAP) or [Aside("You have missed nothing.")])


_RECAP = 50


def _retold(turn: CoreTurn, newest_first: Iterator[Entry], count: int) -> list[Block]:
    """The last `count` entries that the reader may see, oldest first."""
    walked: list[Entry] = []
    shown: list[Entry] = []
    blocks: list[Block] = []
    for entry in newest_first:
        walked.append(entry)
        if seen := entry.seen_by(turn.viewer):
            if len(shown) == count:
                blocks.append(Aside(f"There is more before this: log {count * 2}."))
                break
            shown.append(seen)
    taken_back = undone(reversed(walked))
    for entry in reversed(shown):
        blocks.append(_byline(entry, entry.number in taken_back))
        blocks += (block for told in entry.told for block in told.blocks)
    return blocks


def _byline(entry: Entry, taken_back: bool) -> Aside:
    who = f"{entry.character} ({entry.speaker})" if entry.character else entry.speaker
    return Aside([Styled(f"— {who}: {entry.command}{' (undone)' * taken_back}", "soft")])


COMMANDS = [note, say, log, recap]
