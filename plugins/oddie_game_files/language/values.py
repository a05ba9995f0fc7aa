"""What an expression can come to. Open questions keep such values, so these are saved."""

from typing import Protocol

from msgspec import Struct

FATE = 0
"""Stands for the sides of a Fate die."""


class _Tagged(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Dice(_Tagged, frozen=True):
    """Dice that have not been thrown: the count and sides of each kind, and a number to add."""

    kinds: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        kinds = [f"{count if count > 1 else ''}d{sides or 'F'}" for count, sides in self.kinds]
        if not kinds:
            return str(self.bonus)
        return "+".join(kinds) + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def sides(self) -> int:
        return max((sides for _, sides in self.kinds), default=0)


class Faces(_Tagged, frozen=True):
    """Dice that have been thrown."""

    faces: tuple[int, ...] = ()
    bonus: int = 0
    pools: tuple[int, ...] = ()
    """Which pools of the roll they are, so that its line can show them as dice."""


class Word(_Tagged, frozen=True):
    """A rung of a ladder, or a row of a table."""

    text: str
    number: int
    cells: dict[str, str] = {}


class Someone(_Tagged, frozen=True):
    """A character or a foe."""

    name: str


class FieldOf(_Tagged, frozen=True):
    """A field of someone's sheet, of the table's if they are nameless, or of an entry."""

    holder: str | int
    field: str


class EntryId(_Tagged, frozen=True):
    """A track, or a thing on a list."""

    id: int
    title: str
    """For telling of it once it is gone."""


class Several(_Tagged, frozen=True):
    """A group's fields, the party, or the entries of one `collection` that `owner` has."""

    items: "tuple[Value, ...]" = ()
    collection: str = ""
    owner: str = ""


Value = int | str | Dice | Faces | Word | Someone | FieldOf | EntryId | Several | None


class World(Protocol):
    """All that an expression can reach."""

    def look_up(self, name: str) -> Value: ...

    def attribute(self, of: Value, name: str) -> Value: ...

    def read(self, field: FieldOf) -> Value: ...

    def title(self, field: FieldOf) -> str: ...

    def throw(self, dice: Dice) -> Faces: ...

    def read_dice(self, typed: str) -> Dice: ...

    def roll_text(self, reference: str) -> str: ...

    def charge(self, steps: int) -> None: ...
