"""`load`. Its work is in `save_loading`, which no other command needs to import."""

from oddie._commands.lobby import games
from oddie._declarations.arguments import Text
from oddie._declarations.command import command, privileged
from oddie._engine.core_turn import CoreTurn


@privileged(lobby=True)
@command(
    "Carry on from a save file, as a new game of your own.",
    Text("file", optional=True, verbatim=True),
    examples=["load game.json"],
    group=games.GROUP,
    takes_file=True,
    heavy=True,
)
def load(turn: CoreTurn, file: str | None) -> None:
    from oddie._commands.lobby.save_loading import load_save

    load_save(turn, file)


COMMANDS = [load]
