"""The append-only log of what was said and rolled."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from oddie._messages.audience import Audience, Viewer
from oddie._messages.blocks import Block


class Told(Struct, frozen=True):
    audience: Audience
    blocks: Sequence[Block]


def heard(told: Iterable[Told], viewer: Viewer) -> list[Block]:
    return [block for each in told if each.audience.admits(viewer) for block in each.blocks]


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One command. Never show `number`: the gaps would count the referee's secrets."""

    number: int
    at: float
    player: str
    speaker: str
    character: str | None = None
    command: str
    line: str
    told: Sequence[Told]
    thrown: int = 0
    """How many dice it threw. With none, any that it shows are being told again."""
    veiled: bool = False
    """Sent under `secret` or `blind`, so the table does not know which command it was."""
    undoes: int | None = None
    """Entries from this number on are out of the story."""
    redoes: bool = False

    def seen_by(self, viewer: Viewer) -> "Entry | None":
        """As much of the entry as the viewer may see, if any."""
        told = [each for each in self.told if each.audience.admits(viewer)]
        if not told:
            return None
        if viewer.secrets or viewer.player == self.player:
            return replace(self, told=told)
        if self.veiled:
            return replace(self, told=told, line="", command="secret", character=None)
        return replace(self, told=told, line="")


def undone(entries: Iterable[Entry]) -> set[int]:
    """The numbers of the entries taken back, given an unbroken run up to the newest."""
    story: list[int] = []
    taken_back: list[list[int]] = []
    for entry in entries:
        if entry.undoes is not None:
            taken_back.append([])
            while story and story[-1] >= entry.undoes:
                taken_back[-1].append(story.pop())
        elif not entry.redoes:
            story.append(entry.number)
        elif taken_back:
            story = sorted(story + taken_back.pop())
    return {number for numbers in taken_back for number in numbers}
