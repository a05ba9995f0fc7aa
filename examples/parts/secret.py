"""Three Cups: the pea's place is declared a secret, and the view and `peek` follow from that."""

from typing import Annotated

from msgspec import Struct

from oddie import Status, System, arg, command, hookimpl
from oddie.parts import Secret


class Cups(Struct):
    pea: Annotated[int | None, Secret("The pea is under cup")] = None


def hide_the_pea(turn):
    turn.state.pea = turn.pick([1, 2, 3])
    turn.tell("The cups go round and round.")


@command("Lift a cup.", arg.Number("cup", high=3), examples=["lift 2"])
def lift(turn, cup):
    turn.tell("There it is!" if cup == turn.state.pea else "Empty.")
    hide_the_pea(turn)


def status(view):
    return Status({"Pea": str(view.state.pea or "hidden")})


@hookimpl
def oddie_systems():
    about = {"name": "cups", "title": "Three Cups", "summary": "Find the pea."}
    return [System(**about, state=Cups, commands=[lift], start=hide_the_pea, status=status)]
