"""Where things stand: `status` and `waiting`."""

from oddie._declarations.command import command
from oddie._declarations.system import Status
from oddie._engine.turn import CoreTurn
from oddie._messages.blocks import Aside, Fields, Heading
from oddie._messages.wording import listed

GROUP = "Play"


@command("Show where the game stands.", reads=True, group=GROUP)
def status(turn: CoreTurn) -> None:
    game, system = turn.sitting.game, turn.sitting.system
    own = system.status(turn) if system.status else Status()
    fields = {"Phase": turn.phase} if len(system.phases) > 1 else {}
    if game.referee:
        fields["Referee"] = turn.sitting.player(game.referee).name
    if turn.cast and not system.status:
        fields["Cast"] = ", ".join(turn.cast)
    title = game.name if game.name.startswith(system.title) else f"{game.name} · {system.title}"
    fields |= own.fields | own.details
    turn.tell(Heading(title), Fields(fields) if fields else Aside(system.summary))
    turn.data |= own.data | {"phase": turn.phase, "game": game.name, "system": game.system}


@command("Show whose move it is.", reads=True, group=GROUP)
def waiting(turn: CoreTurn) -> None:
    sitting = turn.sitting
    play, ask = sitting.game.play, sitting.system.waiting
    names = [] if play.curtain or play.proposal or not ask else list(ask(turn))
    if play.curtain:
        turn.tell(Aside("Waiting for the referee to reveal what happened."))
    elif play.proposal:
        turn.tell(Aside(f"Waiting for the referee to answer {play.proposal.character}."))
    elif names:
        players = {name: play.cast[name].player if name in play.cast else None for name in names}
        each = (f"{n} ({sitting.player(p).name})" if p else n for n, p in players.items())
        turn.tell(Aside(f"Waiting for {listed(each)}."))
    else:
        turn.tell(Aside("Nobody is holding things up: anyone may act."))
    turn.data["waiting"] = ["referee"] if play.curtain or play.proposal else names


COMMANDS = [status, waiting]
