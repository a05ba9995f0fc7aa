"""In a chat, editing the message that made a note or a speech edits that entry of the log."""

from msgspec.structs import replace

from oddie._declarations.arguments import Line, Text
from oddie._declarations.command import CoreCommand, is_wrapper
from oddie._engine import delivery, prose
from oddie._engine.confirmation import ConfirmationWanted
from oddie._engine.execution import Execution
from oddie._engine.game_view import speakers_view
from oddie._engine.parsing import parse
from oddie._engine.prose import NotForOddie
from oddie._errors import Refusal
from oddie._language.words import head

_EDIT = "edit"


def prepared(execution: Execution) -> Execution:
    """Only the words can change. An edit that makes the message another command is ignored."""
    work, request = execution.work, execution.context.request
    if request.corrects is None:
        return execution
    made = delivery.words_made_by(work.archive.store, request)
    if made is None:
        if request.form == "overheard":
            raise NotForOddie  # It was said before the chat was journaled, or out of character.
        return execution
    entry = work.archive.numbered(work.game, made.entry, work.roster.speakers_viewer)
    if not (entry and made.game == work.game.id):
        raise NotForOddie
    if not isinstance(work.commands.get(_EDIT), CoreCommand):
        raise NotForOddie  # A plugin has taken the word.
    shape, text = _shape_and_text(execution, _as_a_command(execution))
    if shape != _shape_and_text(execution, entry.line)[0]:
        raise NotForOddie
    context = replace(execution.context, line=f"{_EDIT} {made.entry} {text}", confirmed=True)
    return replace(execution, context=context)


def _as_a_command(execution: Execution) -> str:
    try:
        return prose.prepared(execution).context.line
    except ConfirmationWanted as wanted:
        return wanted.line or ""


def _shape_and_text(execution: Execution, line: str) -> tuple[list[object], str]:
    """A line's commands, with any such as `secret` and `as Ada`; and the words that it ends in."""
    work, view = execution.work, speakers_view(execution)
    shape: list[object] = []
    while command := work.command_of(line):
        shape.append(command.name)
        if not is_wrapper(command):
            if [type(each) for each in command.args] != [Text]:
                break
            return shape, head(line)[1]
        try:
            args = parse(line, view, execution).args
        except Refusal:
            break
        line = args.pop(next(each.name for each in command.args if isinstance(each, Line))) or ""
        shape.append(args)
    raise NotForOddie
