"""Picnic: pack the hamper from the larder, and eat from the hamper."""

from msgspec import Struct, field

from oddie import System, arg, command, hookimpl, listed
from oddie.parts import Inventory, Thing


class Picnic(Struct):
    larder: list[Thing] = field(default_factory=lambda: [Thing("Buns", 12), Thing("Pie")])
    hamper: list[Thing] = []


@command(
    "Pack all of something, or some.",
    arg.Choice("food", lambda view: Inventory(view.state.larder).names()),
    arg.Number("number", optional=True),
    examples=["pack buns 4"],
)
def pack(turn, food, number):
    Inventory(turn.state.larder).move(food, Inventory(turn.state.hamper), number)
    turn.tell(f"The hamper holds {listed(map(str, turn.state.hamper))}.")


@command(
    "Eat one.",
    arg.Choice("food", lambda view: Inventory(view.state.hamper).names()),
    examples=["eat buns"],
)
def eat(turn, food):
    hamper = Inventory(turn.state.hamper)
    hamper.take(food, 1)
    turn.tell(f"Delicious. {food} left: {hamper.count(food)}.")


@hookimpl
def oddie_systems():
    about = {"name": "picnic", "title": "Picnic", "summary": "Pack a hamper, and empty it."}
    return [System(**about, state=Picnic, commands=[pack, eat])]
