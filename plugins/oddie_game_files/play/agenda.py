"""The questions that wait for each character, in the order in which they will be put."""

from typing import Literal

from oddie import TABLE, Audience
from oddie_game_files import limits
from oddie_game_files.language.errors import Misuse
from oddie_game_files.play.game import Game
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import Question


class Agenda:
    def __init__(self, game: Game, known_to: Audience = TABLE) -> None:
        self._game, self._known_to = game, known_to
        self._raised: dict[str, list[int]] = {}
        """The ids of those that have come up since the last was put, by character."""
        self.title = ""
        self.roll = 0

    def of(self, actor: str) -> list[Question]:
        return [each for each in self._game.state.questions if each.actor == actor]

    def has_raised(self, actor: str) -> bool:
        return bool(self._raised.get(actor))

    def begin_anew(self) -> None:
        """What comes up next goes before all that is waiting."""
        self._raised.clear()

    def add(self, kind: Literal["options", "move", "array"], source: str, scope: Scope) -> Question:
        state, actor = self._game.state, scope.actor
        waiting, raised = self.of(actor), self._raised.setdefault(actor, [])
        scope.charge(len(state.questions) + len(scope.locals))
        if len(waiting) >= limits.QUESTIONS:
            raise Misuse(f"over {limits.QUESTIONS} questions would be waiting. Answer some first.")
        question = Question(
            asked=[actor] if self._game.character(actor) else [],
            id=state.new_id(),
            kind=kind,
            source=source,
            actor=actor,
            title=self.title,
            locals=dict(scope.locals),
            hidden=sorted(scope.hidden),
            roll=self.roll,
            known_to=self._known_to,
        )
        older = next((each for each in waiting if each.id not in raised), None)
        for each in waiting:
            each.is_shown = False
        state.questions.insert(
            state.questions.index(older) if older else len(state.questions), question
        )
        raised.append(question.id)
        return question

    def remove(self, question: Question) -> None:
        state = self._game.state
        state.questions = [each for each in state.questions if each is not question]
