"""The argument that names a game to start."""

from collections.abc import Sequence
from typing import Any

from oddie._declarations.arguments import Choice
from oddie._declarations.view import View
from oddie._engine.game_view import execution_of
from oddie._engine.playable import Playable
from oddie._language.matching import matches
from oddie._language.words import Word


def _playable(view: View[Any]) -> Playable:
    execution = execution_of(view)
    return Playable(execution, with_own=view.viewer.player == execution.work.roster.speaker.id)


def _summaries(view: View[Any]) -> dict[str, str]:
    return {name: each.summary for name, each in _playable(view).listings.items()}


class _SystemName(Choice):
    """A game in a group is matched by a part of its name only if no other is."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        playable, first = _playable(view), words[0].whole
        others = playable.in_group("")
        if matches(first, others) and not matches(first, playable.listings, exactly=True):
            return Choice(self.name, others).read(words, view, exactly)
        return super().read(words, view, exactly)


SYSTEM_NAME = _SystemName("system", _summaries)
