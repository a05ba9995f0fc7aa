"""What the kit keeps in a game. Every field here is part of the save format."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from oddie._declarations.saved import Saved
from oddie._messages.audience import TABLE, Audience, Viewer


class Item(Struct, kw_only=True, omit_defaults=True):
    """Anything in the kit. Two may share a name if different people know of them."""

    name: str
    maker: str
    known_to: Audience = TABLE

    @property
    def secret(self) -> bool:
        return not self.known_to.table

    @property
    def label(self) -> str:
        return self.name + " (secret)" * self.secret


class Scene(Item, kw_only=True):
    number: int


class Listed(Item, kw_only=True):
    """A thread, or someone in the story."""

    closed: bool = False


class Clock(Item, kw_only=True):
    segments: int
    filled: int = 0

    @property
    def full(self) -> bool:
        return self.filled == self.segments

    @property
    def face(self) -> str:
        segments = "●" * self.filled + "○" * (self.segments - self.filled)
        return f"{segments} {self.filled}/{self.segments}"


class Counter(Item, kw_only=True):
    """A line of a sheet. The sheet with no name is the whole table's."""

    sheet: str = ""
    value: int | str = 0
    most: int | None = None

    @property
    def reading(self) -> str:
        return str(self.value) if self.most is None else f"{self.value}/{self.most}"


class Macro(Item, kw_only=True):
    dice: str


class Card(Item, kw_only=True):
    """A card that is out of its deck: in its maker's hand, or discarded."""

    place: int
    discarded: bool = False


class Deck(Item, kw_only=True):
    """A table in use as a deck. Its order is never stored: a draw picks among what is left."""

    title: str
    size: int
    out: list[Card] = []

    @property
    def left(self) -> int:
        return self.size - len(self.out)


class Kit(Struct, omit_defaults=True):
    scenes: list[Scene] = []
    """The latest for each audience. The log has the rest."""
    threads: list[Listed] = []
    npcs: list[Listed] = []
    clocks: list[Clock] = []
    counters: list[Counter] = []
    macros: list[Macro] = []
    decks: list[Deck] = []
    """The one last drawn from or shuffled is at the end."""


T = TypeVar("T", bound=Item)


def _known(items: Iterable[T], viewer: Viewer) -> list[T]:
    return [item for item in items if item.known_to.admits(viewer)]


def _deck_as_seen(deck: Deck, viewer: Viewer) -> Deck:
    """A card that is face down shows who holds it, and nothing else."""
    out = [c if c.known_to.admits(viewer) else replace(c, name="", place=-1) for c in deck.out]
    return replace(deck, out=out)


def _view(kit: Kit, viewer: Viewer) -> Kit:
    seen = Kit(*(_known(getattr(kit, part), viewer) for part in Kit.__struct_fields__))
    seen.decks = [_deck_as_seen(deck, viewer) for deck in seen.decks]
    return seen


KIT = Saved("kit", Kit, _view)
