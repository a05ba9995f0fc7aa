"""The moves of the contest."""

from collections.abc import Iterator

from oddie import (
    Aside,
    Block,
    Fields,
    Grid,
    Heading,
    Refusal,
    Roll,
    Who,
    arg,
    command,
    counted,
    listed,
)
from oddie_tall_tales.state import FAVOUR, HAND, ROUNDS, SEATS, Tale, Teller, Turn, View

CHEER = 5
"""A die that shows this or more is a cheer."""


@command("Pull up a stool.", arg.Name("name"), examples=["join Wren"])
def join(turn: Turn, name: str) -> None:
    if len(turn.state.tellers) == SEATS:
        raise Refusal(f"All {SEATS} stools are taken. Type deal to begin.", "deal")
    turn.join(name)
    turn.state.tellers[name] = Teller()
    turn.tell(f"{name} pulls up a stool, with an honest face.")


@command("Deal everyone their tales, and begin.", who=Who.CHARACTER)
def deal(turn: Turn) -> None:
    for teller in turn.state.tellers.values():
        cards = [turn.draw("tales") for _ in range(HAND)]
        teller.hand = [Tale(card["tale"], card["about"], int(card["dice"])) for card in cards]
    _next_round(turn)


@command("See the tales in your hand.", reads=True, who=Who.CHARACTER)
def tales(turn: Turn) -> None:
    # A read runs on the reader's view, so Oddie sends what only they can see in private.
    teller = turn.state.tellers[turn.character]
    turn.tell(_hand(teller) if teller.hand else Aside(f"{turn.character} shows no tales."))


@command(
    "Choose a tale by its number. All are told once everyone has chosen.",
    arg.Number("number", high=HAND),
    examples=["tell 1"],
    who=Who.CHARACTER,
)
def tell(turn: Turn, number: int) -> None:
    name = next((each for each in turn.characters if each in turn.state.undecided), None)
    if name is None:
        raise Refusal(f"You have chosen. Wait for {listed(turn.state.undecided)}.")
    teller = turn.state.tellers[name]
    if number > len(teller.hand):
        raise Refusal(f"{name} has {counted(len(teller.hand), 'tale')} left. Pick one.", "tales")
    teller.chosen, teller.ready = teller.hand.pop(number - 1), True
    turn.tell(f"{name} drinks, and thinks of a good one.")
    if not turn.state.undecided:
        for each in turn.state.tellers:
            _tell(turn, each)
        _next_round(turn)


def _tell(turn: Turn, name: str) -> None:
    """The taller the tale, the more dice; but more ones than cheers, and nobody believes it."""
    teller = turn.state.tellers[name]
    tale, teller.chosen, teller.ready = teller.chosen, None, False
    assert tale, "everyone has chosen"
    pool = turn.rolls(tale.dice + FAVOUR * (tale.about == turn.state.loves), 6, f"{name}'s tale")
    cheers = sum(die.face >= CHEER for die in pool)
    turn.tell(f"{name} tells of {tale.title}.")
    if sum(die.face == 1 for die in pool) > cheers:
        teller.cheers //= 2
        turn.tell(Roll(name, pool, "caught lying, and half their cheers are gone", "bad"))
    else:
        teller.cheers += cheers
        turn.tell(Roll(name, pool, counted(cheers, "cheer"), "good"))


def _next_round(turn: Turn) -> None:
    tavern = turn.state
    tavern.round += 1
    turn.data["cheers"] = {name: each.cheers for name, each in tavern.tellers.items()}
    if tavern.round > ROUNDS:
        best = max(each.cheers for each in tavern.tellers.values())
        winners = listed(name for name, each in tavern.tellers.items() if each.cheers == best)
        turn.tell(Heading("Last orders"), scores(turn), f"The house drinks to {winners}.")
        return
    listener = turn.draw("listeners")
    tavern.listener, tavern.loves = listener["who"], listener["loves"]
    turn.tell(
        Heading(f"Round {tavern.round}"),
        f"In comes {tavern.listener}, who loves a tale of {tavern.loves}.",
    )
    for name, teller in tavern.tellers.items():
        turn.tell(_hand(teller), to=turn.player_of(name))


def _hand(teller: Teller) -> Grid:
    rows = [(str(n), t.title, t.about, f"{t.dice}d6") for n, t in enumerate(teller.hand, 1)]
    return Grid(rows, ("No.", "Tale", "About", "Dice"))


def scores(view: View) -> Fields:
    return Fields({name: counted(t.cheers, "cheer") for name, t in view.state.tellers.items()})


def every_hand(view: View) -> Iterator[Block]:
    for name, teller in view.state.tellers.items():
        yield from (Heading(name), _hand(teller))
