"""A ballot or a whisper is typed in private, but is meant for a group's game."""

from oddie._declarations.command import Command, takes_faces
from oddie._engine.execution import Execution
from oddie._engine.game_view import speakers_view
from oddie._engine.permissions import permits
from oddie._errors import Refusal
from oddie._messages.wording import listed
from oddie._saves.game import Game


def prepared(execution: Execution) -> Execution:
    """If a private chat's own game has no use for secret words, opens the one game that has."""
    work, request = execution.work, execution.context.request
    if work.is_in_company or work.load_error or request.origin or request.offered:
        return execution
    command = work.command_of(execution.context.line)
    if not (command and _carries_secret_words(command)) or _has_a_use_for(execution, command):
        return execution
    own = work.game
    games = [each for each in list(work.group_games()) if _would_take(execution, each, command)]
    if len(games) > 1:
        names = listed([f"“{each.name}”" for each in games], "or")
        raise Refusal(
            f"That could be for {names}. Choose one with `switch`, and send it again.", "games"
        )
    work.switch_to(games[0] if games else own)
    return execution


def _carries_secret_words(command: Command) -> bool:
    return any(each.secret for each in command.args) and not takes_faces(command)


def _would_take(execution: Execution, game: Game, command: Command) -> bool:
    execution.work.switch_to(game)
    return command in execution.work.commands.values() and _has_a_use_for(execution, command)


def _has_a_use_for(execution: Execution, command: Command) -> bool:
    work = execution.work
    if command.sends_privately and work.game.members.keys() <= {work.roster.speaker.id}:
        return False
    return permits(command, speakers_view(execution), work)
