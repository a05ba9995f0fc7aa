"""Several processes on one game. The first to commit wins, and the others run again.

That alone would starve a slow command among quick ones. So one that keeps losing puts a hold on
the game, and the others wait until it has committed, or until the hold lapses.
"""

from collections.abc import Callable
from contextlib import suppress

from oddie import limits
from oddie._engine.unit_of_work import UnitOfWork
from oddie._errors import Conflict
from oddie._saves.archive import Archive
from oddie.ports import Clock, Store

_LOSSES_BEFORE_A_HOLD = 5
_SECONDS_LOST_BEFORE_A_HOLD = 0.25
_TRIES_AT_A_HOLD = 20
_POLL_SECONDS = 0.01


class Contention:
    """One command's attempts to commit. With no `sleep`, it never waits for another's hold."""

    def __init__(self, store: Store, clock: Clock, sleep: Callable[[float], None] | None) -> None:
        self._store = store
        self._clock = clock
        self._sleep = sleep
        self._losses = 0
        self._own_hold: float | None = None

    def commit(self, work: UnitOfWork, began: float) -> bool:
        """False if the command, which began its run at the time `began`, must run again."""
        if self._is_anothers(work.held_until) and work.archive.saves(work.game):
            self._wait_for_release(work.game.id)
            self._losses += 1
            return False
        try:
            work.commit()
        except Conflict:
            self._losses += 1
            took = self._clock.now() - began
            if self._losses >= _LOSSES_BEFORE_A_HOLD or took > _SECONDS_LOST_BEFORE_A_HOLD:
                self._hold(work.game.id, min(1 + 2 * took, limits.HEAVY_COMMAND_SECONDS))
            return False
        return True

    def _is_anothers(self, until: float | None) -> bool:
        if self._sleep is None or until is None or until == self._own_hold:
            return False
        # A hold that ends too far ahead was timed by a wrong clock.
        return 0 < until - self._clock.now() <= limits.HEAVY_COMMAND_SECONDS

    def _wait_for_release(self, id: str) -> None:
        while self._sleep and self._is_anothers(self._held_until(id)):
            self._sleep(_POLL_SECONDS)

    def _held_until(self, id: str) -> float | None:
        game = Archive(self._store).game(id)
        return (game.held_until or None) if game else None

    def _hold(self, id: str, seconds: float) -> None:
        for _ in range(_TRIES_AT_A_HOLD):
            archive = Archive(self._store)
            game = archive.game(id)
            if game is None:
                return
            if self._is_anothers(game.held_until or None):
                self._wait_for_release(id)
                continue
            self._own_hold = game.held_until = self._clock.now() + seconds
            archive.save(game)
            with suppress(Conflict):
                self._store.commit(archive.writes)
                return
