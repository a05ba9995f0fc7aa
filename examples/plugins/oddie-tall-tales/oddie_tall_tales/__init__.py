"""Tall Tales: a lying contest in a harbour tavern, for one to six."""

from collections.abc import Iterator
from pathlib import Path

import oddie
from oddie_tall_tales import commands, state
from oddie_tall_tales.state import FAVOUR, HAND, ROUNDS, SEATS, Tavern, View

ODDIE_API = 1

_NAMES = ("Wren", "Ama", "Cormac", "Ines", "Juno", "Tam")
_RULES = (
    f"Each teller is dealt {HAND} tales in secret, and chooses one in each of {ROUNDS} rounds.",
    f"Roll the tale's dice, and {FAVOUR} more if the listener loves what it is about.",
    f"Each {commands.CHEER} or more is a cheer. With more ones than cheers you are caught lying, "
    "and lose half of all your cheers. Whoever has the most at last orders wins.",
)


def _steps(view: View) -> Iterator[str]:
    tavern = view.state
    if not view.characters and len(tavern.tellers) < SEATS:
        yield next(f"join {name}" for name in _NAMES if name not in view.cast)
    yield "deal"
    if set(view.characters) & set(tavern.undecided):
        # Numbers, not titles: the whole table sees the buttons.
        yield from (f"tell {number}" for number in range(1, HAND - tavern.round + 2))
        yield "tales"


def _status(view: View) -> oddie.Status:
    tavern = view.state
    listening = {"Listener": f"{tavern.listener} ({tavern.loves})"} if tavern.undecided else {}
    cheers = {name: teller.cheers for name, teller in tavern.tellers.items()}
    return oddie.Status(listening | commands.scores(view).values, {"cheers": cheers})


TALL_TALES = oddie.System(
    name="tall-tales",
    title="Tall Tales",
    summary="Out-lie your shipmates in a harbour tavern, and don't get caught.",
    state=Tavern,
    view=state.view,
    migrations=[state.move_scores_to_tellers],
    commands=[commands.join, commands.deal, commands.tales, commands.tell],
    phases={
        "gathering": {"join": [], "deal": ["telling"]},
        "telling": {"tell": ["closed"], "tales": []},
        "closed": {},
    },
    phase=lambda tavern: tavern.phase,
    steps=_steps,
    status=_status,
    waiting=lambda view: view.state.undecided,
    secrets=commands.every_hand,
    sheets=lambda view: [commands.scores(view)],
    tables=[Path(__file__).with_name("decks.toml")],
    rules=[oddie.Rule("The contest", "rule", text) for text in _RULES],
)


@oddie.hookimpl
def oddie_systems() -> list[oddie.System[Tavern]]:
    return [TALL_TALES]
