"""`ask`: the oracle, which answers yes or no, or an open question with a few words."""

from collections.abc import Sequence
from typing import Any

from oddie._commands.library.keeping import offer_to_keep
from oddie._commands.rolling import GROUP
from oddie._declarations.arguments import Text
from oddie._declarations.command import command, privileged
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._language.words import words
from oddie._messages.blocks import Roll, Story, Styled
from oddie._parts.access import Access
from oddie._parts.check import Check, Outcome
from oddie._parts.npc import Npc
from oddie._parts.oracle import Likelihood, leading_likelihood, oracle_answer, yes_up_to
from oddie._parts.tension import Tension
from oddie._tables import oracle

_NO_INSPIRATION = "something is not as it seemed"


def _split(view: View[Any], likelihood: str | None, question: str | None) -> tuple[int, str]:
    """The highest face that means yes, and the question. A likelihood may also follow its `?`."""
    asked, mark, after = (question or "").rpartition("?")
    closing = words(after) if mark and not likelihood else []
    found = leading_likelihood(closing, view) if closing else None
    if found and found[1] == len(closing):
        return yes_up_to(view, found[0]), asked + mark
    return yes_up_to(view, likelihood), question or ""


def _consultation(view: View[Any], likelihood: str | None, question: str | None) -> Check:
    from oddie._language.questions import asked_for

    (threshold, asked), tension = _split(view, likelihood, question), Tension.of(view)
    odds = f", yes up to {threshold}" if asked_for(asked) is None else ""

    def read(faces: Sequence[int]) -> Outcome:
        answer = oracle_answer(faces[0], threshold)
        twist = tension.brings_a_twist(faces[0])
        data = {"answer": answer, "twist": twist, "chance": threshold, "d100": faces[0]}
        return Outcome(answer, text="", data=data, also=["twist"] if twist else [])

    return Check(
        "Oracle",
        1,
        100,
        read,
        why="the oracle",
        shown=lambda dice: ["d100 [", *dice, f"]{odds}"],
    )


@privileged()
@command(
    "Ask the oracle anything. A yes may be certain, likely, even, unlikely or remote.",
    Likelihood(optional=True),
    Text("question", optional=True),
    examples=[
        "ask Is the door locked?",
        "ask unlikely Has anyone seen us?",
        "ask 85% Is it dark?",
        "ask Who is behind this?",
    ],
    shorthand=lambda line: line.endswith(("?", "？")) and len(line) > 1,
    check=_consultation,
    group=GROUP,
    kind="question",
    prominence=2,
)
def ask(turn: CoreTurn, likelihood: str | None, question: str | None) -> None:
    from oddie._language.questions import asked_for

    if asked := _split(turn, likelihood, question)[1]:
        turn.tell(Story([Styled(asked, "soft")]))
    kind, wording = asked_for(asked), turn.table(oracle.WORDING.id)
    if len(wording.rows) == len(oracle.ANSWERS):
        index = oracle.ANSWERS.index(_consultation(turn, likelihood, question).roll(turn).name)
        is_yes = index < len(oracle.ANSWERS) // 2
        answer = Styled(wording.rows[index].cells[-1], "good" if is_yes else "bad")
    else:  # A table of any other length is a different oracle, with its own die.
        result = turn.roll_on(oracle.WORDING.id)
        turn.tell(Roll(wording.title, result.dice))
        turn.data |= {"answer": result.text, "twist": False}
        answer = Styled(result.text)
    if kind is None:
        turn.tell(Story([answer]))
    else:
        _inspire(turn, kind)
    if turn.data["twist"]:
        _twist(turn)


def _inspire(turn: CoreTurn, kind: str) -> None:
    """Its dice are the program's, so a typed face is the d100 whatever is asked."""
    from oddie._commands.library.results import name_in, result_block
    from oddie._engine.inspiration import answering_id

    id = answering_id(turn.work, kind)
    if id is None:
        turn.data["inspiration"] = words = turn.inspiration() or _NO_INSPIRATION
        turn.tell(Story([Styled("Think of: ", "soft"), Styled(words)]))
        return
    table, result = turn.table(id), turn.roll_on(id, hand="program")
    words = ": ".join(filter(None, result.cells.values()))
    if name := name_in(table, result):
        turn.tell(result_block(table, result))
        offer_to_keep(turn, table, name)
    else:
        words = words[:1].upper() + words[1:]
        turn.tell(Story([Styled(words), "." if words[-1:].isalnum() else ""]))
    turn.data["inspiration"] = words
    if kind == "who":
        _suggest_someone_known(turn)


def _suggest_someone_known(turn: CoreTurn) -> None:
    """A mystery is dull if the answer is always a stranger."""
    met = Access(turn).mentionable(turn.parts(Npc))
    if known := [each for each in met for _ in range(each.chances)]:
        turn.tell(Story([Styled("Or someone you know: ", "soft"), turn.pick(known).name]))


def _twist(turn: CoreTurn) -> None:
    from oddie._engine.inspiration import answering_id

    id = answering_id(turn.work, "twist")
    if id is None:
        prompt = f"{(turn.inspiration() or _NO_INSPIRATION).removesuffix('.')}."
    else:
        prompt = turn.roll_on(id, hand="program").text
    turn.tell(Story([Styled("A twist: "), prompt]))


COMMANDS = [ask]
