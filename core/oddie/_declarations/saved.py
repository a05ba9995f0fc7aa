"""State that a plugin keeps in a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from oddie._messages.audience import Viewer

S = TypeVar("S")

Migration = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Saved(Generic[S]):
    """Typed state that is saved, undone and exported with the game.

    `state` is a msgspec Struct or a dataclass, with a default for every field.
    `view` gives a copy without what the viewer may not know; it must not change the original.
    `migrations[n]` turns the JSON of version n + 1 into that of the next.
    """

    name: str
    state: type[S]
    view: Callable[[S, Viewer], S] | None = None
    migrations: Sequence[Migration] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1
