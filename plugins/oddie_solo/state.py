"""What the kit keeps in a game. Every field here is part of the save format."""

from typing import ClassVar

from msgspec import Struct

from oddie import Saved
from oddie.parts import Deck, Known, Progress, SavedRoll, Value


class Scene(Known, kw_only=True):
    number: int

    def peeked(self) -> str:
        return ""  # The log has it.


class Listed(Known, kw_only=True):
    """An entry on one of the story's lists."""

    closed: bool = False

    def peeked(self) -> str:
        return "" if self.closed else super().peeked()


class Thread(Listed, kw_only=True):
    noun: ClassVar[str] = "thread"


class Npc(Listed, kw_only=True):
    noun: ClassVar[str] = "character"


class Kit(Struct, omit_defaults=True):
    scenes: list[Scene] = []
    """The latest for each audience. The log has the rest."""
    threads: list[Thread] = []
    npcs: list[Npc] = []
    clocks: list[Progress] = []
    counters: list[Value] = []
    macros: list[SavedRoll] = []
    decks: list[Deck] = []
    """The one last drawn from or shuffled is at the end."""


KIT = Saved("kit", Kit)
