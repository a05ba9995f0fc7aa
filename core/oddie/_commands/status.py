"""Where things stand: `status` and `waiting`."""

from oddie._commands.lobby.updating import offer_update
from oddie._declarations.command import command, privileged
from oddie._engine import inspection
from oddie._engine.core_turn import CoreTurn
from oddie._engine.waiting import awaited_characters
from oddie._messages.advice import advice
from oddie._messages.blocks import Aside, Fields, Heading
from oddie._messages.wording import listed

GROUP = "Play"


@privileged()
@command("Show where the game stands.", reads=True, group=GROUP, prominence=2)
def status(turn: CoreTurn) -> None:
    game, system = turn.work.game, turn.work.system
    own = inspection.status(turn.view, turn.work)
    fields = {"Phase": turn.phase} if len(system.phases) > 1 else {}
    if game.referee:
        fields["Referee"] = turn.work.roster.player(game.referee).name
    if turn.cast and not system.status:
        fields["Cast"] = ", ".join(turn.cast)
    title = game.name if game.name.startswith(system.title) else f"{game.name} · {system.title}"
    fields |= own.fields | own.details
    turn.tell(Heading(title), Fields(fields) if fields else Aside(system.summary))
    offer_update(turn)
    turn.data |= own.data | {"phase": turn.phase, "game": game.name, "system": game.system}


@privileged()
@command("Show whose move it is.", reads=True, group=GROUP, prominence=1)
def waiting(turn: CoreTurn) -> None:
    work = turn.work
    play = work.game.play
    names = awaited_characters(turn.view, work)
    if work.game.paused:
        turn.tell(advice("Play is paused, until anyone sends `resume`."))
    elif play.unrevealed:
        turn.tell(Aside("Waiting for the referee to reveal what happened."))
    elif play.proposals:
        proposers = listed(each.character or "" for each in play.proposals)
        turn.tell(Aside(f"Waiting for the referee to answer {proposers}."))
    elif names:
        players = {name: play.cast[name].player if name in play.cast else None for name in names}
        named = {name: work.roster.player(id).name if id else name for name, id in players.items()}
        each = (name if name == player else f"{name} ({player})" for name, player in named.items())
        turn.tell(Aside(f"Waiting for {listed(each)}."))
    else:
        turn.tell(Aside("Nobody is holding things up: anyone may act."))
    turn.data["waiting"] = ["referee"] if play.unrevealed or play.proposals else names


COMMANDS = [status, waiting]
