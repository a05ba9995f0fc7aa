"""The truth: rolled in secret, staked on with `solve`, and handed down the generations."""

from collections.abc import Iterator

from oddie import (
    Aside,
    Block,
    Fields,
    Heading,
    Refusal,
    Rule,
    Story,
    Who,
    arg,
    command,
    counted,
    listed,
    matches,
)
from oddie_labyrinthiathan import stand_ins
from oddie_labyrinthiathan.house import defeat, rooms
from oddie_labyrinthiathan.state import Answer, Clue, Turn, View
from oddie_labyrinthiathan.travellers import characters
from oddie_labyrinthiathan.wording import a

FEWEST_COMPANIONS = 3

TRUTH_RULE = Rule(
    "House",
    "stand-in",
    "What the House is, and which companion serves it, is rolled in secret. Each clue rules one "
    "thing out. Solve it rightly to win; wrongly, and the party is lost. A new generation inherits "
    "the clues and the truth.",
)


def roll(turn: Turn, natures: list[str], suspects: list[str]) -> None:
    """Rolls the truth, keeping any part of an earlier one that is still possible."""
    fresh = Answer(turn.pick(natures), turn.pick(suspects))
    old = turn.state.mystery.truth or fresh
    turn.state.mystery.truth = Answer(
        old.nature if old.nature in natures else fresh.nature,
        old.servant if old.servant in suspects else fresh.servant,
    )


def fix_possible_answers(turn: Turn) -> None:
    """The suspects are those whom the players have left unplayed, made up with strangers."""
    mystery = turn.state.mystery
    wanted = max(len(characters.free_names(turn, "travellers")), FEWEST_COMPANIONS)
    found = characters.free_names(turn, "travellers", "strangers")[:wanted]
    mystery.suspects = found or [characters.unused_name(turn, "Stranger")]
    mystery.natures = list(stand_ins.by_name(turn, "natures"))
    roll(turn, mystery.natures, mystery.suspects)


def _stated(answer: Answer) -> str:
    return f"The House is {a(answer.nature)}, and {answer.servant} serves it."


def secrets(view: View) -> Iterator[Block]:
    house, truth = view.state, view.state.mystery.truth
    assert truth, "it is rolled at the start"
    if house.mystery.suspects or not matches(truth.servant, view.cast, exactly=True):
        yield Story(_stated(truth))
    else:
        yield Story(f"The House is {a(truth.nature)}. Its servant has yet to arrive.")
    if house.people:
        yield Fields({"Fatigue": ", ".join(f"{e.name} {e.fatigue}" for e in house.people.values())})


def _require_inside(view: View) -> None:
    defeat.require_unsolved(view)
    if view.state.visit is None:
        raise Refusal("You can solve it only inside the House. Go in with explore.", "explore")


@command(
    "Stake the party on what the House is, and who serves it.",
    arg.Choice("nature", lambda view: view.state.mystery.natures),
    arg.Choice("servant", lambda view: view.state.mystery.suspects),
    examples=["solve Grave Hester"],
    who=Who.PARTY,
    paced=True,
    guard=_require_inside,
)
def solve(turn: Turn, nature: str, servant: str) -> None:
    house, answer = turn.state, Answer(nature, servant)
    assert house.visit, "the guard has seen to it"
    rooms.leave(turn, house.visit)
    turn.tell(f"You say it aloud: “{_stated(answer)}”")
    if answer == house.mystery.truth:
        house.mystery.solved = True
        tell_solution(turn)
        turn.data["outcome"] = "won"
    else:
        house.mystery.wrong.append(answer)
        house.mystery.clues.append(Clue(f"Not this, whatever else: “{_stated(answer)}”"))
        turn.tell("For a moment, nothing. Then, on every floor at once, the House laughs.")
        defeat.take_the_party(house)
        defeat.check(turn)


def tell_solution(turn: Turn) -> None:
    house, answer = turn.state, turn.state.mystery.truth
    if answer and house.visit:
        unmasking = stand_ins.named(turn, "travellers", answer.servant)["unmasked"]
        ending = stand_ins.named(turn, "natures", answer.nature)["ending"]
        turn.tell(*filter(None, [unmasking, ending]), Heading("You are out of the House"))
        extent = counted(house.visit.rooms, "room")
        turn.tell(Aside(f"Solved in generation {house.generation}, after {extent}."))


@command("Retire the party into history. The clues and the truth remain.", who=Who.REFEREE)
def generation(turn: Turn) -> None:
    house = turn.state
    party = listed(each.name for each in house.with_role("traveller"))
    if not (party or house.visit):
        raise Refusal("There is no party to retire. Type join and a name.")
    fate = "came out" if house.mystery.solved else "lost" if house.lost else "seen no more"
    if house.visit:
        fate += f" after {counted(house.visit.rooms, 'room')}"
    house.history.append(f"Generation {house.generation}: {party or 'all'}, {fate}.")
    for each in list(house.people.values()):
        characters.remove(turn, each)
    house.visit, house.accusations = None, {}
    house.generation += 1
    turn.tell(
        Heading(f"Generation {house.generation}"),
        house.history[-1],
        "Years pass, outside. Then it rains again, and someone sees a light through the pines.",
        Aside(f"The ledger holds {counted(len(house.mystery.clues), 'clue')}. Who joins?"),
    )
    turn.data["generation"] = house.generation
