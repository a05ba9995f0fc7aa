"""The one place that decides whether someone may send a command now."""

from typing import Any

from oddie._declarations.command import Command, is_lobby, is_wrapper, works_in_a_pause
from oddie._declarations.info import Who
from oddie._declarations.view import View
from oddie._engine.request import Request
from oddie._engine.script import TERMINAL
from oddie._engine.unit_of_work import UnitOfWork
from oddie._errors import Refusal
from oddie._messages.wording import listed
from oddie._parts.choice import Choice
from oddie._parts.hidden import records_in
from oddie._saves.game import Game
from oddie._system import is_own


def authorise(command: Command, view: View[Any], work: UnitOfWork) -> None:
    if work.load_error and not is_lobby(command):
        raise work.load_error
    if view.acting and not work.game.is_in_the_cast(view.acting):
        _check_an_npc_can(command, view.acting, work)
    if work.game.paused and not works_in_a_pause(command):
        raise Refusal("Play is paused. When everyone is ready, anyone can send `resume`.")
    if is_own(work.system, command):
        _check_phase(command, view, work)
    name = command.name
    if command.who is Who.CHARACTER or (command.who is Who.PARTY and not view.powers):
        _ = view.character
    elif command.who is Who.SEAT and not (view.refereed or view.viewer.secrets):
        raise Refusal(
            f"{name} is for a seated referee. Take the seat with `referee`, or use `peek`."
        )
    elif command.who in (Who.REFEREE, Who.SEAT):
        require_powers(view, work, f"Only the referee can use {name}.")
    elif command.who is Who.OWNER and view.player.id != work.roster.owner:
        raise Refusal(f"Only the game's owner can use {name}. {ask(work, work.roster.owner)}")
    if command.guard:
        command.guard(view)


def _check_an_npc_can(command: Command, name: str, work: UnitOfWork) -> None:
    """Any other command may count on its actor being one of the cast."""
    speaks_or_rolls = command.kind in ("speech", "roll") and command.who is Who.ANYONE
    if is_own(work.system, command) or not (speaks_or_rolls or is_wrapper(command)):
        raise Refusal(f"{name} is not one of the cast, and can only speak or roll.")


def permits(command: Command, view: View[Any], work: UnitOfWork) -> bool:
    try:
        authorise(command, view, work)
    except Refusal:
        return False
    return True


def require_powers(view: View[Any], work: UnitOfWork, reason: str) -> None:
    if work.game.referee and not view.powers:
        raise Refusal(f"{reason} {ask(work, work.game.referee)}")


def require_unsealed(work: UnitOfWork, reason: str) -> None:
    """With no referee, every player has the referee's powers, unless a game has closed them."""
    if work.game.referee is None and is_sealed(work):
        raise Refusal(f"{reason} Wait until everyone has chosen.")


def require_revealed(work: UnitOfWork) -> None:
    if work.game.unrevealed:
        raise Refusal("The referee has yet to reveal what happened. Wait for that.")


def is_admin_over(game: Game, request: Request) -> bool:
    """Whether the speaker runs this place, and it has a say over the whole game.

    Everyone runs their private chat, and can start a group, so being linked is not enough.
    Whoever runs a terminal has the database itself.
    """
    place = request.place
    if place.private or place.id not in game.places:
        return False
    return (place == TERMINAL or place.id == first_group(game)) and request.is_admin()


def first_group(game: Game) -> str | None:
    """A private chat goes by its player's account."""
    not_groups = {TERMINAL.id, game.owner, *map(game.account_of, game.members)}
    not_groups.update(filter(None, (member.address for member in game.members.values())))
    return game.first_group or next((each for each in game.places if each not in not_groups), None)


def ask(work: UnitOfWork, player: str) -> str:
    """The sentence that sends someone to another player."""
    if work.roster.is_terminal_user(player):
        return "Ask the terminal's own user."
    return f"Ask {work.roster.player(player).name}."


def is_sealed(work: UnitOfWork) -> bool:
    """A choice that is put only to the speaker's own characters hides nothing from them."""
    own = set(work.roster.speakers_viewer.characters)
    for saved in work.states.in_use():
        state = work.states.get(saved)
        choices = (each for each in records_in(state) if isinstance(each, Choice))
        if saved.sealed and saved.sealed(state):
            return True
        if any(each.sealed and each.waiting and not own >= set(each.asked) for each in choices):
            return True
    return False


def _check_phase(command: Command, view: View[Any], work: UnitOfWork) -> None:
    system, phase = work.system, view.phase
    if not (command.reads or view.powers):
        require_revealed(work)
    if system.allows(phase, command.name):
        return
    if system.ends_in(phase):
        raise Refusal("This game is over. Start another with `new`, or step back with `undo`.")
    instead = listed((f"`{name}`" for name in _to_do_now(view, work)), "or")
    advice = f"You can {instead}." if instead else "Type `status` to see how things stand."
    raise Refusal(f"You can't {command.name} now (phase: {phase}). {advice}")


def _to_do_now(view: View[Any], work: UnitOfWork) -> list[str]:
    """What this player may do in this phase, without rulings and what any phase allows."""
    phases = [commands for commands in work.system.phases.values() if commands]
    listed_here = (work.commands[name] for name in work.system.phases[view.phase])
    allowed = [command for command in listed_here if permits(command, view, work)]
    particular = [
        command
        for command in allowed
        if (view.refereed or command.who is not Who.REFEREE)
        and not all(command.name in phase for phase in phases)
    ]
    return [command.name for command in particular or allowed]
