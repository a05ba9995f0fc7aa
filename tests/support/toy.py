"""A small system whose commands misbehave on request, and an engine that does not forgive them."""

from types import SimpleNamespace

from msgspec import Struct

import oddie
import oddie_journal
import oddie_solo
from oddie import arg, terminal_request
from oddie.hosting import Catalogue
from oddie.ports import SeededDice
from oddie.testing import Answer, TickingClock


class Tally(Struct):
    count: int = 0
    open: bool = True


@oddie.command(
    "Count one.", arg.Choice("fault", ["raise", "refuse", "spoil", "jump"], optional=True)
)
def bump(turn, fault):
    turn.state.count += 1
    turn.tell(f"Now {turn.state.count}.")
    turn.data["count"] = turn.state.count
    if fault == "raise":
        raise KeyError("the butler did it")
    if fault == "refuse":
        raise oddie.Refusal("No.")
    if fault == "spoil":
        turn.state.count = "many"
    if fault == "jump":
        turn.state.open = False


def plugin(**hooks):
    """A plugin whose hooks give these things: `plugin(systems=[…])`."""
    return SimpleNamespace(
        **{f"oddie_{what}": oddie.hookimpl(_giving(items)) for what, items in hooks.items()}
    )


def _giving(items):
    return lambda: items


def toy(**changes):
    fields = {
        "name": "toy",
        "title": "Toy",
        "summary": "Counts.",
        "state": Tally,
        "commands": [bump],
        "phases": {"open": {"bump": ()}, "shut": {}},
        "phase": lambda state: "open" if state.open else "shut",
    }
    return plugin(systems=[oddie.System(**fields | changes)])


def engine_on(store, *plugins):
    named = [(f"plugin{number}", each) for number, each in enumerate(plugins)]
    catalogue = Catalogue([("solo", oddie_solo), ("journal", oddie_journal), *named])
    return catalogue.engine(store, SeededDice(1), TickingClock())


def send(engine, line):
    return Answer(engine.handle(terminal_request(line)))
