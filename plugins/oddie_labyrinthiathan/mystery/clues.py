"""Clues, and the ledger that keeps them. No die here depends on what the truth is."""

from oddie import Aside, Fields, Heading, Refusal, Story, Styled, Who, arg, command, listed
from oddie_labyrinthiathan import stand_ins
from oddie_labyrinthiathan.state import Clue, Mystery, Room, Turn
from oddie_labyrinthiathan.wording import a, sentences

LEDGER_LINES = 1_000


def find(turn: Turn, room: Room) -> None:
    """Has a room give up its clue, which rules out one wrong nature or suspect."""
    room.searched = True
    mystery, truth = turn.state.mystery, turn.state.mystery.truth
    assert truth, "it is rolled at the start, and only a view lacks it"
    unfound = [(_not_nature, n) for n in mystery.natures_left if n != truth.nature]
    unfound += [(_not_servant, s) for s in mystery.suspects_left if s != truth.servant]
    if not unfound:
        turn.tell(Aside("The House has nothing left to hide. It is time to solve."))
        return
    rule_out, wrong = turn.pick(unfound)
    found = rule_out(turn, wrong)
    mystery.clues.append(found)
    turn.tell(Story([Styled("A clue. ", "good"), found.text]), _still_possible(mystery))
    turn.data["clue"] = found.text


def _not_nature(turn: Turn, name: str) -> Clue:
    evidence = stand_ins.named(turn, "natures", name)["clue"]
    return Clue(sentences(evidence, f"The House is not {a(name)}."), not_nature=name)


def _not_servant(turn: Turn, name: str) -> Clue:
    evidence = stand_ins.named(turn, "travellers", name)["clue"]
    return Clue(sentences(evidence, f"{name} does not serve it."), not_servant=name)


def _still_possible(mystery: Mystery) -> Aside:
    natures = listed(map(a, mystery.natures_left), "or")
    return Aside(f"It is {natures}; its servant is {listed(mystery.suspects_left, 'or')}.")


@command(
    "Write a clue in the ledger, which outlasts the party.",
    arg.Text("text", verbatim=True),
    examples=["clue", "clue Every clock here stopped at ten past four."],
    who=Who.PARTY,
    alone="clues",
)
def clue(turn: Turn, text: str) -> None:
    found = turn.state.mystery.clues
    if len(found) >= LEDGER_LINES:
        raise Refusal(f"The ledger is full at {LEDGER_LINES:,} clues. Use note instead.")
    found.append(Clue(text))
    turn.tell(Story([Styled("In the ledger: "), text]))
    turn.data["clues"] = [each.text for each in found]


@command("Read the ledger: clues, accusations, and those who came before.", reads=True)
def clues(turn: Turn) -> None:
    house, mystery = turn.state, turn.state.mystery
    texts = [each.text for each in mystery.clues]
    turn.tell(Heading("The ledger"), *(f"{number}. {text}" for number, text in enumerate(texts, 1)))
    if not texts:
        turn.tell(Aside("No clues yet. Find them with explore, or write one down: clue TEXT."))
    if mystery.natures:
        turn.tell(_still_possible(mystery))
    if votes := house.accusations.items():
        turn.tell(Fields({f"{name} stands accused by": listed(voters) for name, voters in votes}))
    if house.history:
        turn.tell(Heading("Those who came before"), *house.history)
    turn.data.update(clues=texts, natures=mystery.natures_left, suspects=mystery.suspects_left)
