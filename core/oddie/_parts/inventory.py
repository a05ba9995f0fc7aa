"""Things that are carried or lie about, some of them counted."""

from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from oddie._errors import Refusal


class Thing(Struct, omit_defaults=True):
    """One entry of an inventory. A game subclasses it to add what its things do."""

    name: str
    """What players call it."""
    count: int | None = None
    """How many there are, or None for a single thing that is not counted."""

    def __str__(self) -> str:
        return self.name if self.count is None else f"{self.name} ({self.count})"


T = TypeVar("T", bound=Thing)


class Inventory(Generic[T]):
    """Changes a list of things in place. The list is the state, so keep that and wrap it as needed.

    Where two things have one name, the name means the first.
    """

    def __init__(self, things: list[T]) -> None:
        self._things = things

    def names(self) -> dict[str, str]:
        """The options of an `arg.Choice`: each name, with how many are left if it is counted."""
        return {
            thing.name: "" if thing.count is None else f"{thing.count} left"
            for thing in self._things
        }

    def count(self, name: str) -> int:
        """How many of a counted thing there are in all."""
        return sum(thing.count or 0 for thing in self._things if thing.name == name)

    def add(self, thing: T) -> None:
        """Puts a thing in. A counted one joins those of its name."""
        for other in self._things:
            if other.name == thing.name and other.count and thing.count:
                other.count += thing.count
                return
        self._things.append(thing)

    def find(self, name: str, number: int | None = None) -> T:
        """A copy of what `take` would give, or its refusal. Nothing is taken."""
        thing = self._things[self._index(name)]
        most = thing.count or 1
        if number is None or (number == 1 and not thing.count):
            return replace(thing)
        if most == 1 and number != 1:
            raise Refusal(f"There is only one “{name}”. Leave the number out.")
        if number < 1:
            raise Refusal(f"{number} is too few. Give a number from 1 to {most}.")
        if number > most:
            raise Refusal(f"There are only {most} of “{name}”. Give a number from 1 to {most}.")
        return replace(thing, count=number)

    def take(self, name: str, number: int | None = None) -> T:
        """Takes out some of a counted thing, or with no number all of it. Refuses too many."""
        taken, index = self.find(name, number), self._index(name)
        if left := (self._things[index].count or 0) - (taken.count or 0):
            self._things[index].count = left
        else:
            del self._things[index]
        return taken

    def move(self, name: str, to: "Inventory[T]", number: int | None = None) -> T:
        """Takes as `take` does, and adds that to another inventory."""
        taken = self.take(name, number)
        to.add(taken)
        return taken

    def _index(self, name: str) -> int:
        for index, thing in enumerate(self._things):
            if thing.name == name:
                return index
        raise Refusal(f"There is no “{name}” here. Name something else.")
