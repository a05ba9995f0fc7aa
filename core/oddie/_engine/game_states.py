"""Every plugin's state in one game, as it is and as each viewer may know it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from oddie._declarations.saved import Saved
from oddie._engine.registry import Registry
from oddie._messages.audience import Viewer
from oddie._parts.hidden import Redaction, may_hold
from oddie._saves.game import Game
from oddie._saves.states import States, UnreadableState

S = TypeVar("S")


def redacted(saved: Saved[S], state: S, viewer: Viewer) -> tuple[S, bool]:
    """The viewer's copy of a state, and whether another player's could differ."""
    redaction = Redaction(viewer)
    seen: S = redaction.of(state)
    return (saved.view(seen, viewer), True) if saved.view else (seen, redaction.personal)


class GameStates(States):
    def __init__(self, game: Game, of_system: Saved[Any], registry: Registry) -> None:
        super().__init__(game.play.states, registry.claim_of)
        self._game = game
        self._registry = registry
        self.of_system = of_system
        # A copy that does not depend on the player is kept under whether it has the secrets.
        self._seen: dict[tuple[str, Viewer | bool], Any] = {}
        self._as_revealed: States | None = None

    def present(self) -> list[Saved[Any]]:
        """The system's state, and then each other that has anything in this game."""
        others = {self.key(each): each for each in self._registry.saved if self.has(each)}
        others.pop(self.key(self.of_system), None)
        return [self.of_system, *others.values()]

    def of_plugins(self) -> Iterator[Saved[Any]]:
        """The stored states that add to the steps, the waiting or the status, and can be read."""
        for saved in self._registry.saved:
            if (saved.steps or saved.waiting or saved.status) and self.has(saved):
                try:
                    self.get(saved)
                except UnreadableState:
                    continue
                yield saved

    def in_use(self, holding: tuple[type, ...] = (object,)) -> list[Saved[Any]]:
        """Those that can be read. One plugin's damaged state must not stop another's commands.

        One whose type has no place for any of `holding` is left unread.
        """
        readable = []
        for saved in self.present():
            state: type = saved.state
            if not may_hold(state, holding):
                continue
            with suppress(UnreadableState):
                self.get(saved)
                readable.append(saved)
        return readable

    def seen(self, saved: Saved[S], viewer: Viewer) -> tuple[S, bool]:
        """A state as the viewer may know it, and whether another player's copy could differ."""
        key = self.key(saved)
        if (key, viewer.secrets) in self._seen:
            return self._seen[key, viewer.secrets], False
        if (key, viewer) in self._seen:
            return self._seen[key, viewer], True
        whole = self.get(saved) if viewer.secrets else self.as_revealed(saved)
        state, personal = redacted(saved, whole, viewer)
        self._seen[key, viewer if personal else viewer.secrets] = state
        return state, personal

    def forget_views(self) -> None:
        self._seen.clear()

    def as_revealed(self, saved: Saved[S]) -> S:
        """A whole state; but until a paced move is revealed, the system's is from before it."""
        unrevealed = self._game.unrevealed
        if not (unrevealed and self.key(saved) == self.key(self.of_system)):
            return self.get(saved)
        if self._as_revealed is None:
            self._as_revealed = States(dict(unrevealed.states), self._registry.claim_of)
        return self._as_revealed.get(saved)

    def changed_the_past(self) -> bool:
        """Whether a command changed the state from before a paced move, which cannot be kept."""
        if self._as_revealed is None:
            return False
        self._as_revealed.store_changes()
        return bool(self._as_revealed.changed)
