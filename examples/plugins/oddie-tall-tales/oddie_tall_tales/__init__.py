"""Tall Tales: a lying contest in a harbour tavern, for one to six."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Struct, field

import oddie
from oddie import Fields, Heading, Refusal, Turn, View, Who, arg, command, counted, listed
from oddie.parts import Check, Choice, Outcome, Party, Secret, Sheet, SheetField
from oddie_tall_tales import migrations

ODDIE_API = 1

SEATS, ROUNDS, HAND, FAVOUR, CHEER = 6, 3, 4, 2, 5
RULES = (
    f"Each teller is dealt {HAND} tales in secret, and chooses one in each of {ROUNDS} rounds.",
    f"Roll the tale's dice, and {FAVOUR} more if the listener loves what it is about.",
    f"Each {CHEER} or more is a cheer. With more ones than cheers you are caught lying, "
    "and lose half of all your cheers. Whoever has the most at last orders wins.",
)


class Tale(Struct):
    title: str
    about: str
    dice: int

    def __str__(self) -> str:
        return f"{self.title} ({self.about}, {self.dice}d6)"


class Teller(Sheet):
    cheers: Annotated[int, SheetField("Cheers")] = 0
    hand: Annotated[list[Tale], Secret(owner=True)] = []


class Tavern(Struct):
    tellers: dict[str, Teller] = {}
    round: int = 0
    listener: str = ""
    loves: str = ""
    choice: Choice = field(default_factory=lambda: Choice(asked=[]))


PARTY = Party(lambda tavern: tavern.tellers, names=["Wren", "Ama", "Cormac", "Ines", "Juno", "Tam"])


def require_a_stool(view: View[Tavern]) -> None:
    if len(view.state.tellers) == SEATS:
        raise Refusal(f"All {SEATS} stools are taken. Type deal to begin.", "deal")


def new_teller(turn: Turn[Tavern], name: str) -> Teller:
    turn.tell(f"{name} pulls up a stool, with an honest face.")
    return Teller(name)


join = PARTY.join_command("Pull up a stool.", new_teller, guard=require_a_stool)


@command("Deal everyone their tales, and begin.", who=Who.CHARACTER)
def deal(turn: Turn[Tavern]) -> None:
    for teller in turn.state.tellers.values():
        cards = [turn.draw("tales") for _ in range(HAND)]
        teller.hand = [Tale(card["tale"], card["about"], int(card["dice"])) for card in cards]
    next_round(turn)


@command("See the tales in your hand.", reads=True, who=Who.CHARACTER)
def tales(turn: Turn[Tavern]) -> None:
    # A read runs on the reader's view, so Oddie sends what only they can see in private.
    teller = PARTY.actor(turn)
    turn.tell(hand_of(teller) if teller.hand else f"{teller.name} shows no tales.")


def verdict(faces: Sequence[int]) -> Outcome:
    cheers = sum(face >= CHEER for face in faces)
    if faces.count(1) > cheers:
        return Outcome("caught lying", False, "caught lying, and half their cheers are gone")
    return Outcome(counted(cheers, "cheer"), True, data={"won": cheers})


def telling(view: View[Tavern], number: int, teller: Teller | None = None) -> Check:
    """The taller the tale, the more dice. This one definition also answers `odds tell 1`."""
    teller = teller or view.state.tellers[view.state.choice.chooser(view)]
    if number > len(teller.hand):
        left = counted(len(teller.hand), "tale")
        raise Refusal(f"{teller.name} has {left} left. Pick one.", "tales")
    tale = teller.hand[number - 1]
    dice = tale.dice + FAVOUR if tale.about == view.state.loves else tale.dice
    return Check(teller.name, dice, 6, verdict, why=f"{teller.name}'s tale", pool=int)


@command(
    "Choose a tale by its number. All are told once everyone has chosen.",
    arg.Number("number", high=HAND),
    examples=["tell 1"],
    who=Who.CHARACTER,
    check=telling,
)
def tell(turn: Turn[Tavern], number: int) -> None:
    telling(turn, number)  # It refuses a tale that the teller does not hold.
    choice = turn.state.choice
    turn.tell(f"{choice.answer(turn, str(number))} drinks, and thinks of a good one.")
    if choice.waiting:
        return
    for name, teller in turn.state.tellers.items():
        chosen = int(choice.answers[name])
        check = telling(turn, chosen, teller)
        turn.tell(f"{name} tells of {teller.hand.pop(chosen - 1).title}.")
        outcome = check.roll(turn)
        teller.cheers = teller.cheers + outcome.data["won"] if outcome.good else teller.cheers // 2
    next_round(turn)


def next_round(turn: Turn[Tavern]) -> None:
    tavern = turn.state
    tavern.round += 1
    scores = status(turn)
    turn.data = scores.data
    if tavern.round > ROUNDS:
        best = max(teller.cheers for teller in tavern.tellers.values())
        winners = listed(name for name, teller in tavern.tellers.items() if teller.cheers == best)
        turn.tell(Heading("Last orders"), Fields(scores.fields), f"The house drinks to {winners}.")
        return
    listener = turn.draw("listeners")
    tavern.listener, tavern.loves = listener["who"], listener["loves"]
    tavern.choice = Choice(asked=list(tavern.tellers), sealed=True)
    turn.tell(Heading(f"Round {tavern.round}"))
    turn.tell(f"In comes {tavern.listener}, who loves a tale of {tavern.loves}.")
    for name, teller in tavern.tellers.items():
        turn.tell(hand_of(teller), to=turn.player_of(name))


def hand_of(teller: Teller) -> Fields:
    return Fields({str(number): str(tale) for number, tale in enumerate(teller.hand, 1)})


def status(view: View[Tavern]) -> oddie.Status:
    tavern = view.state
    fields = {"Listener": f"{tavern.listener} ({tavern.loves})"} if tavern.choice.waiting else {}
    cheers = {name: teller.cheers for name, teller in tavern.tellers.items()}
    fields |= {name: counted(count, "cheer") for name, count in cheers.items()}
    return oddie.Status(fields, {"cheers": cheers})


def phase(tavern: Tavern) -> str:
    return "telling" if tavern.choice.waiting else "closed" if tavern.round else "gathering"


def steps(view: View[Tavern]) -> Iterator[str]:
    yield from [*PARTY.join_steps(view)[:1], "deal"]
    if set(view.characters) & set(view.state.choice.waiting):
        # Numbers, not titles: the whole table sees the buttons.
        yield from [*(f"tell {n}" for n in range(1, HAND - view.state.round + 2)), "tales"]


TALL_TALES = oddie.System(
    name="tall-tales",
    title="Tall Tales",
    summary="Out-lie your shipmates in a harbour tavern, and don't get caught.",
    state=Tavern,
    migrations=[migrations.move_scores_to_tellers, migrations.gather_the_choice],
    party=PARTY,
    commands=[join, deal, tales, tell],
    phases={
        "gathering": {"join": [], "deal": ["telling"]},
        "telling": {"tell": ["closed"], "tales": []},
        "closed": {},
    },
    phase=phase,
    steps=steps,
    status=status,
    waiting=lambda view: view.state.choice.waiting,
    tables=[Path(__file__).with_name("decks.toml")],
    rules=[oddie.Rule("The contest", "rule", text) for text in RULES],
)


@oddie.hookimpl
def oddie_systems() -> list[oddie.System[Tavern]]:
    return [TALL_TALES]
