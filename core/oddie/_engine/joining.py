"""When two newcomers press one button to join, the second gets the next free name."""

from msgspec.structs import replace

from oddie._engine.execution import Execution
from oddie._engine.steps import NextSteps
from oddie._language.words import head, words


def prepared(execution: Execution) -> Execution:
    """If a way to join has been taken meanwhile, gives the execution of the most like it."""
    work, context = execution.work, execution.context
    offered, speaker = context.request.offered, work.roster.speaker.id
    if offered is None or offered.revision == work.game.revision:
        return execution
    command = work.command_of(context.line)
    if not (command and command.joins) or work.game.has_a_seat_for(speaker):
        return execution
    steps = NextSteps(execution).standing(speaker)
    ways_in = [line for line in steps if work.command_of(line) is command]
    if not ways_in or not _names_someone(execution):
        return execution
    from difflib import SequenceMatcher

    line = max(ways_in, key=lambda each: SequenceMatcher(None, each, context.line).ratio())
    return replace(execution, context=replace(context, line=str(line)))


def _names_someone(execution: Execution) -> bool:
    """Whether the line names a character that another player has."""
    cast = execution.work.game.known_cast
    taken = {name for name, role in cast.items() if not role.spare}
    return any(word.text in taken for word in words(head(execution.context.line)[1]))
