"""The dice in a game's log that a viewer has seen, each once."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from oddie._commands.refereeing import pace
from oddie._engine.turn import CoreTurn
from oddie._messages.blocks import Aside, Die, Roll, Story
from oddie._saves.log import Entry


class Kind(Struct, frozen=True, order=True):
    sides: int
    fate: bool = False

    @classmethod
    def of(cls, die: Die) -> "Kind":
        return cls(die.sides, die.fate)

    @classmethod
    def named(cls, sides: str) -> "Kind":
        """By what follows the d."""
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


def thrown_dice(turn: CoreTurn, player: str | None) -> Iterator[Die]:
    """Newest first. Dropped and undone dice count too: they were thrown like any other."""
    game, viewer = turn.sitting.game, turn.viewer
    revealed: list[Die] = []
    for entry in turn.sitting.archive.entries(game, back=True):
        dice = _shown(entry.seen_by(viewer))
        # A referee saw a paced move's dice as it was accepted; others see them as it is revealed.
        if entry.command == pace.reveal.name:
            revealed = [] if viewer.secrets else dice
            continue
        if entry.command == pace.accept.name:
            dice, revealed = dice + revealed, []
        role = game.play.cast.get(entry.character or "")
        if entry.thrown and player in (None, (role and role.player) or entry.player):
            yield from dice


def _shown(entry: Entry | None) -> list[Die]:
    blocks = [block for told in entry.told for block in told.blocks] if entry else []
    lines = [block.dice for block in blocks if isinstance(block, Roll)]
    lines += [block.text for block in blocks if isinstance(block, Story | Aside)]
    return [
        span
        for line in lines
        if not isinstance(line, str)
        for span in line
        if isinstance(span, Die)
    ]
