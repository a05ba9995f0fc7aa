"""The dice in a game's log that a viewer has seen, each once."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

from msgspec import Struct

from oddie import Aside, Die, LogEntry, Roll, Story, View, limits


class Kind(Struct, frozen=True, order=True):
    sides: int
    fate: bool = False

    @classmethod
    def of(cls, die: Die) -> "Kind":
        return cls(die.sides, die.fate)

    @classmethod
    def named(cls, sides: str) -> "Kind":
        """From what follows the d in notation: `20`, `%` or `f`."""
        return cls(3, fate=True) if sides == "f" else cls(100 if sides == "%" else int(sides))

    @property
    def name(self) -> str:
        return "dF" if self.fate else f"d{self.sides}"

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    @property
    def mean(self) -> Fraction:
        return Fraction(self.faces[0] + self.faces[-1], 2)


def thrown_dice(view: View[Any], player: str | None) -> Iterator[Die]:
    """Newest first. Dropped and undone dice count too: they were thrown like any other."""
    played_by = {name: p.id for p in view.players for name in (*p.characters, *p.spare)}
    revealed: list[Die] = []
    for entry in view.log():
        dice = _shown(entry)
        # A referee saw a paced move's dice as it was accepted; others see them as it is revealed.
        if entry.kind == "revealed":
            revealed = [] if view.viewer.secrets else dice
            continue
        if entry.kind == "accepted":
            dice, revealed = dice + revealed, []
        if entry.rolled and player in (None, played_by.get(entry.character or "", entry.player)):
            yield from dice


def _shown(entry: LogEntry) -> list[Die]:
    blocks = [block for told in entry.told for block in told.blocks]
    lines = [block.dice for block in blocks if isinstance(block, Roll)]
    lines += [block.text for block in blocks if isinstance(block, Story | Aside)]
    spans = (span for line in lines if not isinstance(line, str) for span in line)
    dice = [span for span in spans if isinstance(span, Die)]
    if entry.omitted_dice:
        dice += islice(Counter(entry.omitted_dice).elements(), limits.STATS_DICE + 1)
    return dice
