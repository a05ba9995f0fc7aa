"""The one place that decides whether someone may send a command now."""

from typing import Any

from oddie._declarations.command import Command, Who
from oddie._declarations.phases import allows, ends_in
from oddie._engine.sitting import Sitting
from oddie._engine.view import View, sitting_of, whose
from oddie._errors import Refusal
from oddie._messages.wording import listed

LOBBY = "Games"
"""The group of the commands that work even where the game cannot be opened."""


def authorise(command: Command, view: View[Any]) -> None:
    sitting = sitting_of(view)
    if sitting.trouble and command.group != LOBBY:
        raise sitting.trouble
    if is_the_systems(command, sitting):
        _check_phase(command, view)
    name, game = command.name, sitting.game
    if command.who is Who.CHARACTER or (command.who is Who.PARTY and not view.powers):
        _ = view.character
    elif command.who is Who.SEAT and not (view.refereed or view.viewer.secrets):
        raise Refusal(f"{name} is for a seated referee. Take the seat with referee, or use peek.")
    elif command.who in (Who.REFEREE, Who.SEAT):
        require_powers(view, f"use {name}")
    elif command.who is Who.OWNER and whose(view) != game.owner:
        raise Refusal(f"Only the game's owner can use {name}. {ask(sitting, game.owner)}")
    if command.guard:
        command.guard(view)


def ask(sitting: Sitting, player: str) -> str:
    name = sitting.player(player).name
    return "Ask the terminal's own user." if name == "you" else f"Ask {name}."


def permits(command: Command, view: View[Any]) -> bool:
    try:
        authorise(command, view)
    except Refusal:
        return False
    return True


def require_powers(view: View[Any], to_do: str) -> None:
    sitting = sitting_of(view)
    if sitting.game.referee and not view.powers:
        raise Refusal(f"Only the referee can {to_do}. {ask(sitting, sitting.game.referee)}")


def is_the_systems(command: Command, sitting: Sitting) -> bool:
    return any(command is own for own in sitting.system.commands)


def _check_phase(command: Command, view: View[Any]) -> None:
    sitting = sitting_of(view)
    system, phase = sitting.system, view.phase
    if sitting.game.play.curtain and not (command.reads or view.powers):
        raise Refusal("The referee has yet to reveal what happened. Wait for that.")
    if allows(system, phase, command.name):
        return
    if ends_in(system, phase):
        raise Refusal("This game is over. Start another with new, or step back with undo.")
    instead = listed(_to_do_now(view), "or")
    advice = f"You can {instead}." if instead else "Type status to see how things stand."
    raise Refusal(f"You can't {command.name} now (phase: {phase}). {advice}")


def _to_do_now(view: View[Any]) -> list[str]:
    """What this player may do in this phase, less rulings and what any phase allows."""
    sitting = sitting_of(view)
    phases = [commands for commands in sitting.system.phases.values() if commands]
    listed_here = (sitting.commands[name] for name in sitting.system.phases[view.phase])
    allowed = [command for command in listed_here if permits(command, view)]
    telling = [
        command
        for command in allowed
        if (view.refereed or command.who is not Who.REFEREE)
        and not all(command.name in phase for phase in phases)
    ]
    return [command.name for command in telling or allowed]
