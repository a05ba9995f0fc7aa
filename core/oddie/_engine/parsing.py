"""From a line to a command that its speaker may send, with its arguments read."""

from typing import Any

from msgspec import Struct

from oddie import limits
from oddie._declarations.argument_reader import UsageError, read_arguments
from oddie._declarations.command import Command, takes_faces
from oddie._declarations.view import View
from oddie._engine.execution import Execution
from oddie._engine.permissions import authorise
from oddie._errors import Refusal
from oddie._language.matching import nearest
from oddie._language.words import head, split_rolled
from oddie._messages.wording import clipped, listed
from oddie._system import is_absent


class Parsed(Struct, frozen=True):
    command: Command
    args: dict[str, Any]
    faces: list[str]
    """Those typed after `rolled`."""


def parse(line: str, view: View[Any], execution: Execution) -> Parsed:
    word, rest = head(line)
    named = execution.work.commands.get(word.lower())
    if named is None:
        if parsed := _shorthand(line, view, execution):
            return parsed
        raise _unknown(word.lower(), rest, view, execution)
    gives_way = named.gives_way(line) if callable(named.gives_way) else named.gives_way
    may_be_a_question = gives_way and not _is_marked_as_a_command(line, execution)
    if may_be_a_question and (parsed := _shorthand(line, view, execution)):
        return parsed
    if named.alone and not rest:
        return parse(named.alone, view, execution)
    authorise(named, view, execution.work)
    try:
        return _with_arguments(named, rest, view)
    except UsageError as error:
        if parsed := _shorthand(line, view, execution):
            return parsed
        example = f" For example: `{named.examples[0]}`" if named.examples else ""
        raise Refusal(f"{error.reason} Usage: {named.usage}.{example}") from None


def _is_marked_as_a_command(line: str, execution: Execution) -> bool:
    """By a chat's prefix or button, or by a prefix typed at a terminal."""
    request = execution.context.request
    return request.form != "plain" if request.delivery else line.startswith(("/", "!"))


def is_sendable(line: str, view: View[Any], execution: Execution) -> bool:
    try:
        parse(line, view, execution)
    except Refusal:
        return False
    return True


def _with_arguments(command: Command, rest: str, view: View[Any]) -> Parsed:
    rest, faces = split_rolled(rest) if takes_faces(command) else (rest, [])
    return Parsed(command, read_arguments(command.args, rest, view), faces)


def _shorthand(line: str, view: View[Any], execution: Execution) -> Parsed | None:
    line = " ".join(head(line)).strip()
    bare = split_rolled(line)[0]
    for command in execution.work.commands.values():
        if command.shorthand and command.shorthand(bare):
            authorise(command, view, execution.work)
            return _with_arguments(command, line, view)
    return None


def system_with(word: str, execution: Execution) -> str | None:
    """The title of a system that has this command. A mistyped word must load no game file."""
    rules = execution.context.registry.rules
    systems = (rules.loaded(name) for name in rules.listings if not rules.is_file(name))
    return next((each.system.title for each in systems if word in each.commands), None)


def _unknown(word: str, rest: str, view: View[Any], execution: Execution) -> Refusal:
    work = execution.work
    if work.load_error:
        return work.load_error
    if is_absent(work.system):
        return Refusal(work.system.summary, "games", "new")
    if title := system_with(word, execution):
        return Refusal(f"{word} is a command of {title}, which is not this game.", "help")
    guesses = nearest(word, work.commands)
    if not guesses:
        hint = (
            "To tell the story use `note`, to ask the oracle end with ?, and for the rest, `help`."
        )
        return Refusal(f"There is no command “{clipped(word)}”. {hint}", "help")
    meant = f"{guesses[0]} {rest}".strip()
    marked = [f"`{guess}`" for guess in guesses]
    offered = len(rest) < limits.NAME_CHARACTERS and is_sendable(meant, view, execution)
    reason = f"There is no command “{clipped(word)}”. Did you mean {listed(marked, 'or')}?"
    return Refusal(reason, *([meant, "help"] if offered else ["help"]))
