"""Says what happens. Changes in a row share one line, and secrets go only to their readers."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from oddie import REFEREE, TABLE, Aside, Audience, Block, Span, Story, Styled, Turn, advice
from oddie_game_files.play.game import Game
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import State
from oddie_game_files.rules.lines import sentence
from oddie_game_files.rules.model import Formula


class _News(NamedTuple):
    before: str
    now: str
    shows_before: bool


class Teller:
    """With no turn it says nothing, which is how a move is tried out."""

    def __init__(self, game: Game, turn: Turn[State] | None) -> None:
        self._game, self._turn = game, turn
        self.about = ""
        """Names the roll whose story is being told, so that a revision can replace it."""
        self._has_told = False
        self._news: dict[tuple[str, Audience], dict[tuple[str, int], _News]] = {}

    def tell(self, *blocks: Block, to: Audience = TABLE) -> None:
        if self._turn:
            self.flush()
            self._turn.tell(*blocks, to=to)
            self._has_told |= bool(blocks)

    @property
    def has_spoken(self) -> bool:
        return self._has_told or bool(self._news)

    def audience_since(self, secrets: int) -> Audience:
        """Who may hear what was worked out since that many secrets had been read."""
        owners = set(self._game.secrets_read[secrets:])
        return self.audience_of(owners.pop() if len(owners) == 1 else "") if owners else TABLE

    def audience_of(self, owner: str) -> Audience:
        """The readers of someone's secrets."""
        is_played = self._turn and owner in self._turn.cast
        return self._turn.player_of(owner) if self._turn and is_played else REFEREE

    def story(self, scope: Scope, texts: list[Formula]) -> None:
        if self._turn and texts:
            text = self._turn.pick(texts) if texts[1:] else texts[0]
            self._say(scope, text, lambda words: Story(words, about=self.about))

    def note(self, scope: Scope, text: Formula | None) -> None:
        if self._turn and text:
            self._say(scope, text, advice)

    def _say(self, scope: Scope, text: Formula, block: Callable[[str], Block]) -> None:
        secrets = len(self._game.secrets_read)
        if words := scope.text(text).strip():
            self.tell(block(sentence(words)), to=self.audience_since(secrets))

    def news(
        self,
        whose: str,
        what: str,
        now: str,
        before: str = "",
        to: Audience = TABLE,
        *,
        key: int = 0,
        shows_before: bool = True,
    ) -> None:
        """Keeps a change for the next line. Two with the same `what` and `key` are told as one."""
        changes = self._news.setdefault((whose, to), {})
        first = changes.get((what, key))
        changes[what, key] = _News(first.before if first else before, now, shows_before)

    def flush(self) -> None:
        news, self._news = self._news, {}
        for (whose, to), changes in news.items():
            if (spans := _spans(changes)) and self._turn:
                first, *rest = spans
                is_unclear = len(self._game.state.characters) > 1 or self._game.is_foe(whose)
                opening = f"{whose}: {first}" if whose and is_unclear else sentence(str(first))
                self._turn.tell(Aside([opening, *rest]), to=to)
                self._has_told = True


def _spans(changes: dict[tuple[str, int], _News]) -> list[Span]:
    """`hp 4 → 2 · gains rope, lamp`"""
    spans: list[Span] = []
    real = ((what, each) for (what, _), each in changes.items() if each.before != each.now)
    for what, alike in groupby(real, key=itemgetter(0)):
        first, *others = (each for _, each in alike)
        is_a_step = first.before and first.shows_before
        spans += [
            " · ",
            f"{what} {first.before} → " if is_a_step else f"{what} ",
            Styled(first.now),
        ]
        spans += (span for each in others for span in (", ", Styled(each.now)))
    return spans[1:]
