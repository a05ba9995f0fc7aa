"""The truth, and the clues that close in on it. No die here depends on what the truth is."""

from collections.abc import Iterator

from oddie import Aside, Block, Fields, Heading, Story, Styled, listed
from oddie_labyrinthiathan import lore, people
from oddie_labyrinthiathan.state import Answer, Clue, House, Mystery, Turn
from oddie_labyrinthiathan.wording import sentences

FEWEST_COMPANIONS = 3


def roll_truth(turn: Turn, natures: list[str], suspects: list[str]) -> None:
    """Rolls the truth, keeping any part of an earlier one that is still possible."""
    fresh = Answer(turn.pick(natures), turn.pick(suspects))
    old = turn.state.mystery.truth or fresh
    turn.state.mystery.truth = Answer(
        old.nature if old.nature in natures else fresh.nature,
        old.servant if old.servant in suspects else fresh.servant,
    )


def pose(turn: Turn) -> None:
    """Fixes the possible answers, now that it is known whom the players have left unplayed."""
    mystery = turn.state.mystery
    unplayed = people.free_names(turn, "travellers")
    wanted = max(len(unplayed), FEWEST_COMPANIONS)
    found = people.free_names(turn, "travellers", "strangers")[:wanted]
    mystery.suspects = found or [people.unused(turn, "Stranger")]
    mystery.natures = list(lore.by_name(turn, "natures"))
    roll_truth(turn, mystery.natures, mystery.suspects)


def truth_of(mystery: Mystery) -> Answer:
    assert mystery.truth, "it is rolled at the start, and only a view lacks it"
    return mystery.truth


def find_clue(turn: Turn) -> None:
    mystery = turn.state.mystery
    truth = truth_of(mystery)
    unfound = [(_not_nature, n) for n in mystery.natures_left if n != truth.nature]
    unfound += [(_not_servant, s) for s in mystery.suspects_left if s != truth.servant]
    if not unfound:
        turn.tell(Aside("The House has nothing left to hide. It is time to solve."))
        return
    rule_out, wrong = turn.pick(unfound)
    clue = rule_out(turn, wrong)
    mystery.clues.append(clue)
    turn.tell(Story([Styled("A clue. ", "good"), clue.text]), Aside(_still_possible(mystery)))
    turn.data["clue"] = clue.text


def _not_nature(turn: Turn, name: str) -> Clue:
    evidence = lore.named(turn, "natures", name)["clue"]
    return Clue(sentences(evidence, f"The House is not {a(name)}."), not_nature=name)


def _not_servant(turn: Turn, name: str) -> Clue:
    evidence = lore.named(turn, "travellers", name)["clue"]
    return Clue(sentences(evidence, f"{name} does not serve it."), not_servant=name)


def a(nature: str) -> str:
    if nature.casefold().startswith(("a ", "an ", "the ")):
        return nature
    return f"{'an' if nature[0] in 'AEIOUaeiou' else 'a'} {nature}"


def stated(answer: Answer) -> str:
    return f"The House is {a(answer.nature)}, and {answer.servant} serves it."


def _still_possible(mystery: Mystery) -> str:
    natures = listed(map(a, mystery.natures_left), "or")
    return f"It is {natures}; its servant is {listed(mystery.suspects_left, 'or')}."


def ledger(house: House) -> Iterator[Block]:
    mystery = house.mystery
    yield Heading("The ledger")
    yield from (Story(f"{number}. {clue.text}") for number, clue in enumerate(mystery.clues, 1))
    if not mystery.clues:
        yield Aside("No clues yet. Find them with explore, or write one down: clue TEXT.")
    if mystery.natures:
        yield Aside(_still_possible(mystery))
    if house.accusations:
        votes = house.accusations.items()
        yield Fields({f"{name} stands accused by": listed(voters) for name, voters in votes})
    if house.history:
        yield Heading("Those who came before")
        yield from map(Story, house.history)
