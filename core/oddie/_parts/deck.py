"""A table in use as a deck: a draw pile, hands and discards."""

from typing import Any, ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from oddie import limits
from oddie._declarations.turn import Turn
from oddie._errors import Refusal
from oddie._language.words import unquoted
from oddie._messages.audience import TABLE, Audience, Viewer
from oddie._messages.wording import clipped
from oddie._parts.known import Known
from oddie._tables.table import Result, Table

FACE_DOWN = -1


class Card(Known, kw_only=True):
    """A card that is out of its deck. Its `maker` is whoever drew it."""

    row: int = field(name="place")
    """The index of its row in the deck's table."""
    discarded: bool = False
    """Whether it has left its holder's hand."""

    noun: ClassVar[str] = "card"

    @property
    def face_down(self) -> bool:
        """In a view: the viewer can see who holds it, and nothing else."""
        return self.row == FACE_DOWN

    def seen_by(self, viewer: Viewer) -> Self:
        return super().seen_by(viewer) or replace(self, name="", row=FACE_DOWN)

    def peeked(self) -> str:
        return "" if self.discarded else super().peeked()


class Deck(Known, kw_only=True):
    """A table in use as a deck; its `name` is the table's id.

    No order is stored, so there is none to leak: a draw is a die over the cards that are left.
    """

    title: str
    """What replies call it."""
    size: int
    """How many cards it has in all."""
    out: list[Card] = []
    """The cards in hands, and the discards. The latest discard is last."""
    spent: list[int] = []
    """The rows that were drawn and used at once, and that nobody held."""

    noun: ClassVar[str] = "deck"

    @classmethod
    def of(cls, table: Table) -> Self:
        """A full deck of a table's rows."""
        return cls(name=table.id, title=table.title, size=len(table.rows))

    @property
    def left(self) -> int:
        """How many cards are in the draw pile."""
        return self.size - len(self.out) - len(self.spent)

    @property
    def discards(self) -> list[Card]:
        """The discard pile, from the top."""
        return [card for card in reversed(self.out) if card.discarded]

    @property
    def held(self) -> list[Card]:
        """The cards in anyone's hand."""
        return [card for card in self.out if not card.discarded]

    def hand(self, holder: str) -> list[Card]:
        """The cards that one player or character holds."""
        return [card for card in self.held if card.maker == holder]

    def deal(self, turn: Turn[Any], holder: str, known_to: Audience = TABLE) -> Result:
        """Draws a card into a hand, and gives its row. Refuses if the draw pile is empty."""
        if not self.left:
            raise Refusal(f"{self.title} has no cards left. Shuffle it.")
        row = self._pick(turn)
        result = turn.read_row(self.name, row)
        first = next(filter(None, result.cells.values()), "A blank card")
        name = clipped(unquoted(first), limits.TITLE_CHARACTERS)
        self.out.append(Card(name=name, maker=holder, known_to=known_to, row=row))
        return result

    def draw(self, turn: Turn[Any], column: str | None = None) -> Result:
        """Draws a card to use at once. An empty pile is first reshuffled, without the hands."""
        if not self._count_to_draw():
            self.shuffle(keep_hands=True)
        if not self._count_to_draw():
            raise Refusal(f"Every card of {self.title} is in a hand. Discard one first.")
        self.spent.append(self._pick(turn))
        return turn.read_row(self.name, self.spent[-1], column)

    def discard(self, card: Card) -> None:
        """Moves one of its cards from a hand to the top of the discard pile."""
        card.discarded = True
        self.out.sort(key=lambda each: each is card)

    def shuffle(self, *, keep_hands: bool = False) -> None:
        """Returns every card to the draw pile, or all but those in hands."""
        self.out = self.held if keep_hands else []
        self.spent.clear()

    def _gone(self) -> list[int]:
        rows = {*self.spent, *(card.row for card in self.out)}
        return sorted(row for row in rows if 0 <= row < self.size)

    def _count_to_draw(self) -> int:
        return self.size - len(self._gone())

    def _pick(self, turn: Turn[Any]) -> int:
        """A row of the draw pile. It costs as much as the cards that are out, not the deck."""
        gone = self._gone()
        row = turn.pick(range(self.size - len(gone)))
        for each in gone:
            if each <= row:
                row += 1
        return row
