"""The system with no rules, in which commands work until a game is started."""

from collections.abc import Iterator

from oddie._declarations.command import command
from oddie._declarations.system import System
from oddie._engine.catalogue import DEFAULT_SYSTEM
from oddie._engine.sitting import Nothing
from oddie._engine.turn import Turn
from oddie._engine.view import View
from oddie._language.arguments import Name


@command("Make a character to speak and act as.", Name("name"), examples=["join Wren"])
def join(turn: Turn[Nothing], name: str) -> None:
    turn.join(name)
    turn.tell(f"{name} joins the story.")
    turn.data["name"] = name


def _steps(view: View[Nothing]) -> Iterator[str]:
    yield from ("roll d20", "roll 2d6", "tables", "help")


FREEFORM = System(
    name=DEFAULT_SYSTEM,
    title="Freeform",
    summary="Dice, an oracle, tables and a journal, for any game you bring.",
    state=Nothing,
    commands=[join],
    steps=_steps,
)
