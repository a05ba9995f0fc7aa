"""Where things stand: `status` and `waiting`."""

from oddie._declarations.command import command, privileged
from oddie._engine.core_turn import CoreTurn
from oddie._messages.blocks import Aside, Fields, Heading
from oddie._messages.wording import listed
from oddie._system import Status

GROUP = "Play"


@privileged()
@command("Show where the game stands.", reads=True, group=GROUP)
def status(turn: CoreTurn) -> None:
    game, system = turn.work.game, turn.work.system
    own = system.status(turn.view) if system.status else Status()
    fields = {"Phase": turn.phase} if len(system.phases) > 1 else {}
    if game.referee:
        fields["Referee"] = turn.work.roster.player(game.referee).name
    if turn.cast and not system.status:
        fields["Cast"] = ", ".join(turn.cast)
    title = game.name if game.name.startswith(system.title) else f"{game.name} · {system.title}"
    fields |= own.fields | own.details
    turn.tell(Heading(title), Fields(fields) if fields else Aside(system.summary))
    turn.data |= own.data | {"phase": turn.phase, "game": game.name, "system": game.system}


@privileged()
@command("Show whose move it is.", reads=True, group=GROUP)
def waiting(turn: CoreTurn) -> None:
    work = turn.work
    play, ask = work.game.play, work.system.waiting
    names = [] if play.unrevealed or play.proposal or not ask else list(ask(turn.view))
    if play.unrevealed:
        turn.tell(Aside("Waiting for the referee to reveal what happened."))
    elif play.proposal:
        turn.tell(Aside(f"Waiting for the referee to answer {play.proposal.character}."))
    elif names:
        players = {name: play.cast[name].player if name in play.cast else None for name in names}
        each = (f"{n} ({work.roster.player(p).name})" if p else n for n, p in players.items())
        turn.tell(Aside(f"Waiting for {listed(each)}."))
    else:
        turn.tell(Aside("Nobody is holding things up: anyone may act."))
    turn.data["waiting"] = ["referee"] if play.unrevealed or play.proposal else names


COMMANDS = [status, waiting]
