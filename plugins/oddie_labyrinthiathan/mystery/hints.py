"""The `hint` command: one step of the reasoning, at the price of an hour."""

from oddie import Aside, Rule, Who, command, listed
from oddie_labyrinthiathan.house import clock, defeat, guards
from oddie_labyrinthiathan.mystery import solver
from oddie_labyrinthiathan.mystery.state import SUBJECTS, Mystery
from oddie_labyrinthiathan.state import Turn
from oddie_labyrinthiathan.wording import sentences

HINT_HOURS = 1
_NAMES_TRIED = 12
"""Of each subject, since replaced tables can give a great many."""

HINT_RULE = Rule(
    "Mystery",
    "stand-in",
    "The ledger rules nothing out for you, but keeps your marks. A hint costs an hour: it corrects "
    "a wrong mark; or else marks all that single clues rule out; or else the simplest thing that "
    "follows from several.",
)


@command(
    "Spend an hour on the ledger, and learn something that follows from it.",
    who=Who.PARTY,
    guard=guards.require_inside,
    gives_way=True,
    prominence=1,
)
def hint(turn: Turn) -> None:
    mystery, visit = turn.state.mystery, turn.state.current_visit
    if not any(each.is_evidence for each in mystery.clues):
        turn.tell(
            Aside("There is no evidence to reason from yet, so this takes no time.", prompt=True)
        )
        return
    nothing = "Your marks are right, and nothing more follows yet."
    turn.tell(Aside(_correct_marks(mystery) or _deduce(mystery) or nothing))
    turn.data["struck"] = mystery.struck
    visit.clock += HINT_HOURS
    clock.tell_hour(turn, visit, "It takes an hour.")
    clock.attack_if_due(turn, visit)
    defeat.check(turn)


def _correct_marks(mystery: Mystery) -> str:
    allowed = {name for subject in SUBJECTS for name in solver.possible(mystery, subject)}
    if not (hasty := [name for name in mystery.struck if name in allowed]):
        return ""
    mystery.struck = [name for name in mystery.struck if name not in allowed]
    return f"Nothing rules out {listed(hasty, 'or')} yet, so you rub out the mark."


def _deduce(mystery: Mystery) -> str:
    """Takes together all that follows from single clues, since just one is not worth an hour."""
    found: list[str] = []
    while (proof := _simplest_proof(mystery)) is not None and not (found and len(proof) > 1):
        found.append(_rule_out(mystery, proof))
        if len(proof) > 1:
            break
    return sentences(*found)


def _simplest_proof(mystery: Mystery) -> list[int] | None:
    proofs = []
    for subject in SUBJECTS:
        allowed = set(solver.possible(mystery, subject))
        missed = [name for name in mystery.unstruck(subject) if name not in allowed]
        proofs += [solver.proof_against(mystery, subject, name) for name in missed[:_NAMES_TRIED]]
    return min(proofs, key=len, default=None)


def _rule_out(mystery: Mystery, proof: list[int]) -> str:
    clues = [mystery.clues[index] for index in proof]
    names: list[str] = []
    for subject in SUBJECTS:
        allowed = set(solver.possible(mystery, subject, clues))
        names += [name for name in mystery.unstruck(subject) if name not in allowed]
    mystery.struck += names
    numbers, out = listed(str(index + 1) for index in proof), listed(names)
    if not proof:
        return f"The wrong answers of those who came before rule out {out}."
    result = f"Clue {numbers} rules out {out}."
    if len(proof) > 1:
        result = f"Clues {numbers} together rule out {out}."
    witnesses = listed(dict.fromkeys(each.witness for each in clues if each.witness))
    method = f"To see it, try {witnesses} as honest, and then as the one who lies."
    return sentences(result, method if witnesses else "")
