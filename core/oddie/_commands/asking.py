"""`ask`: the yes/no oracle."""

from collections.abc import Sequence
from typing import Any

from oddie._commands.rolling import GROUP
from oddie._declarations.arguments import Text
from oddie._declarations.command import command
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._messages.blocks import Roll, Story, Styled
from oddie._parts.check import Check, Outcome
from oddie._parts.oracle import Likelihood, oracle_answer, yes_up_to
from oddie._tables import oracle


def _consultation(view: View[Any], likelihood: str | None, **_: Any) -> Check:
    threshold = yes_up_to(view, likelihood)

    def read(faces: Sequence[int]) -> Outcome:
        answer = oracle_answer(faces[0], threshold)
        return Outcome(answer, text="", data={"answer": answer, "twist": oracle.is_twist(faces[0])})

    return Check(
        "Oracle",
        1,
        100,
        read,
        why="the oracle",
        shown=lambda dice: ["d100 [", *dice, f"], yes up to {threshold}"],
    )


@command(
    "Ask the oracle a yes/no question: certain, likely, even, unlikely or remote.",
    Likelihood(optional=True),
    Text("question", optional=True),
    examples=["ask Is the door locked?", "ask unlikely Has anyone seen us?"],
    shorthand=lambda line: line.endswith(("?", "？")) and len(line) > 1,
    check=_consultation,
    group=GROUP,
    kind="question",
)
def ask(turn: Turn[Any], likelihood: str | None, question: str | None) -> None:
    if question:
        turn.tell(Story([Styled(question, "soft")]))
    wording = turn.table(oracle.WORDING.id)
    if len(wording.rows) != len(oracle.ANSWERS):
        # A table of any other length is a different oracle, with its own die.
        result = turn.roll_on(oracle.WORDING.id)
        turn.tell(Roll(wording.title, result.dice), Story([Styled(result.text)]))
        turn.data |= {"answer": result.text, "twist": False}
        return
    outcome = _consultation(turn, likelihood).roll(turn)
    index = oracle.ANSWERS.index(outcome.name)
    is_yes = index < len(oracle.ANSWERS) // 2
    turn.tell(Story([Styled(wording.rows[index].cells[-1], "good" if is_yes else "bad")]))
    if outcome.data["twist"]:
        prompt = turn.inspiration() or "something is not as it seemed"
        turn.tell(Story([Styled("A twist: "), f"{prompt}."]))


COMMANDS = [ask]
