"""`ask`: the yes/no oracle."""

from collections.abc import Callable
from typing import Any

from oddie._commands import likelihoods
from oddie._commands.rolling import GROUP
from oddie._declarations.command import command
from oddie._engine.turn import Turn
from oddie._engine.view import View
from oddie._language.arguments import Text
from oddie._messages.blocks import Roll, Story, Styled
from oddie._tables import oracle


def _odds(view: View[Any], roll: Callable[[int], int], likelihood: str | None, **_: Any) -> str:
    return oracle.ANSWERS[oracle.answer(roll(100), likelihoods.threshold(view, likelihood))]


@command(
    "Ask the oracle a yes/no question: certain, likely, even, unlikely or remote.",
    likelihoods.LIKELIHOOD,
    Text("question", optional=True),
    examples=["ask Is the door locked?", "ask unlikely Has anyone seen us?"],
    shorthand=lambda line: line.endswith(("?", "？")) and len(line) > 1,
    odds=_odds,
    group=GROUP,
)
def ask(turn: Turn[Any], likelihood: str | None, question: str | None) -> None:
    if question:
        turn.tell(Story([Styled(question, "soft")]))
    wording = turn.table(oracle.WORDING.id)
    if len(wording.rows) != len(oracle.ANSWERS):
        # Not a rewording but another oracle altogether, with its own die.
        result = turn.roll_on(oracle.WORDING.id)
        turn.tell(Roll(wording.title, result.dice), Story([Styled(result.text)]))
        turn.data |= {"answer": result.text, "twist": False}
        return
    threshold = likelihoods.threshold(turn, likelihood)
    die = turn.roll(100, "the oracle")
    place = oracle.answer(die.face, threshold)
    words = Styled(wording.rows[place].cells[-1], "good" if die.face <= threshold else "bad")
    turn.tell(Roll("Oracle", ["d100 [", die, f"], yes up to {threshold}"]), Story([words]))
    turn.data |= {"answer": oracle.ANSWERS[place], "twist": oracle.is_twist(die.face)}
    if oracle.is_twist(die.face):
        prompt = turn.inspiration() or "something is not as it seemed"
        turn.tell(Story([Styled("A twist: "), f"{prompt}."]))


COMMANDS = [ask]
