"""The truth: rolled in secret, staked on with `solve`, and handed down the generations."""

from collections.abc import Iterator

from oddie import (
    Aside,
    Block,
    Fields,
    Heading,
    Rule,
    Step,
    Story,
    Who,
    arg,
    command,
    counted,
    listed,
    matches,
    quote,
)
from oddie_labyrinthiathan import stand_ins
from oddie_labyrinthiathan.house import defeat, guards, rooms
from oddie_labyrinthiathan.mystery.state import Answer, Clue, Mystery, Subject
from oddie_labyrinthiathan.state import Turn, View
from oddie_labyrinthiathan.travellers import arrivals, characters
from oddie_labyrinthiathan.wording import with_article

FEWEST_COMPANIONS = 5

TRUTH_RULE = Rule(
    "Mystery",
    "stand-in",
    "What the House is, and which companion serves it, is rolled in secret. Solve it rightly to "
    "win; wrongly, and the party is lost.",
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
    mystery.suspects = found or [arrivals.unused_name(turn, "Stranger")]
    mystery.natures = list(stand_ins.by_name(turn, "natures"))
    roll(turn, mystery.natures, mystery.suspects)


def _stated(answer: Answer) -> str:
    return f"The House is {with_article(answer.nature)}, and {answer.servant} serves it."


def secrets(view: View) -> Iterator[Block]:
    house, truth = view.state, view.state.mystery.answer
    if house.mystery.suspects or not matches(truth.servant, view.cast, exactly=True):
        yield Story(_stated(truth))
    else:
        yield Story(f"The House is {with_article(truth.nature)}. Its servant has yet to arrive.")
    if house.prepared:
        yield Fields({"Prepared foes": ", ".join(house.prepared)})
    if house.people:
        yield Fields({"Fatigue": ", ".join(f"{e.name} {e.fatigue}" for e in house.people.values())})


@command(
    "Put an answer together by tapping. Nothing is staked until its last step, which is solve.",
    arg.Choice("nature", lambda view: view.state.mystery.natures, optional=True),
    examples=["theory", "theory Grave"],
    reads=True,
    gives_way=True,
    guard=guards.require_inside,
)
def theory(turn: Turn, nature: str | None) -> None:
    mystery = turn.state.mystery
    if nature is None:
        turn.tell(Aside("What is the House? You will name its servant next.", prompt=True))
        turn.offer(*_choices(mystery, "house", "theory"), "clues")
    else:
        asking = (
            f"The House is {with_article(nature)}: who serves it? A wrong answer loses the party."
        )
        turn.tell(Aside(asking, prompt=True))
        turn.offer(*_choices(mystery, "servant", f"solve {quote(nature)}"), "clues")


def _choices(mystery: Mystery, subject: Subject, start: str) -> Iterator[Step]:
    """Those that the players have ruled out come last."""
    struck = set(mystery.struck)
    for name in sorted(mystery.names(subject), key=lambda name: name in struck):
        note = "ruled out" if name in struck else mystery.traits(subject, name)
        yield Step(f"{start} {quote(name)}", note=note)


@command(
    "Stake the party on what the House is, and who serves it.",
    arg.Choice("nature", lambda view: view.state.mystery.natures),
    arg.Choice("servant", lambda view: view.state.mystery.suspects),
    examples=["solve Grave Hester", "solve"],
    who=Who.PARTY,
    paced=True,
    alone="theory",
    guard=guards.require_inside,
    prominence=1,
)
def solve(turn: Turn, nature: str, servant: str) -> None:
    house, answer = turn.state, Answer(nature, servant)
    rooms.leave(turn, house.current_visit)
    turn.tell(f"You say it aloud: “{_stated(answer)}”")
    if answer == house.mystery.truth:
        house.mystery.solved = True
        house.current_visit.note("goal", f"Named {with_article(nature)}")
        tell_solution(turn)
        turn.data["outcome"] = "won"
    else:
        house.mystery.wrong.append(answer)
        house.mystery.clues.append(Clue(f"Tried, and wrong: “{_stated(answer)}”"))
        turn.tell("For a moment, nothing. Then, on every floor at once, the House laughs.")
        defeat.take_the_party(house)
        defeat.check(turn)


def tell_solution(turn: Turn) -> None:
    house, answer = turn.state, turn.state.mystery.truth
    if answer and house.visit:
        unmasking = stand_ins.person(turn, answer.servant)["unmasked"]
        ending = stand_ins.named(turn, "natures", answer.nature)["ending"]
        if house.mystery.unmasked:
            unmasking = ""
        elif unmasking and answer.servant not in house.people:
            turn.tell(f"The wall opens, and hands out {answer.servant}, quite unharmed.")
        turn.tell(*filter(None, [unmasking, ending]), Heading("You are out of the House"))
        if freed := [e.name for e in house.with_role("companion") if e.name != answer.servant]:
            turn.tell(f"You count heads in the road, and have {listed(freed)}.")
        if kept := [name for name in house.visit.missing if name != answer.servant]:
            turn.tell(f"You wait until noon for {listed(kept)}.")
        extent = counted(house.visit.rooms, "room")
        turn.tell(Aside(f"Solved in generation {house.generation}, after {extent}."))
