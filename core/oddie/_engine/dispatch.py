"""Runs one command line: parses it, and then reads, proposes or acts."""

from typing import Any

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.command import Command, CoreCommand, is_lobby, is_wrapper
from oddie._declarations.info import Who
from oddie._declarations.view import View
from oddie._engine import hearing
from oddie._engine.context import RunOptions
from oddie._engine.core_turn import CoreTurn
from oddie._engine.execution import Execution
from oddie._engine.game_turn import GameTurn
from oddie._engine.game_view import GameView
from oddie._engine.parsing import Parsed, parse
from oddie._engine.reply_draft import ReplyDraft
from oddie._engine.settings import DICE, PACE
from oddie._engine.unit_of_work import PendingLogEntry
from oddie._errors import PluginError, Refusal
from oddie._language.words import head, split_rolled
from oddie._messages.audience import ONLOOKER, REFEREE, TABLE, Viewer
from oddie._messages.blocks import Aside, Styled
from oddie._messages.told import Told
from oddie._saves.game import Proposal
from oddie._system import is_own, phase_of


def run(execution: Execution, line: str, options: RunOptions) -> None:
    if options.depth > limits.WRAPPED_COMMANDS:
        raise Refusal(f"Commands can wrap each other {limits.WRAPPED_COMMANDS} deep at most.")
    options = replace(options, depth=options.depth + 1)
    execution.reply.privacy.wrapped |= not options.audience.table
    speaker = execution.work.roster.speaker.id
    viewer = execution.work.roster.viewer(speaker)
    if options.peeking:
        viewer = replace(viewer, secrets=True)
    view: View[Any] = GameView(execution, speaker, viewer, options.acting)
    parsed = _parse_discreetly(line, view, execution)
    command = parsed.command
    hearing.note_command(execution.reply, command)
    if is_wrapper(command):
        command.run(CoreTurn(execution, options, viewer, run, reads=True), **parsed.args)
    elif command.reads:
        execution.dice.add_typed(parsed.faces)
        _read(execution, parsed, line, options, viewer)
    elif options.peeking:
        raise Refusal(f"peek only looks, and {command.name} acts. Try peek alone.")
    elif command.paced and view.setting(PACE) == "referee" and not view.powers:
        _propose(execution, command, line, view, options)
    elif parsed.faces and view.setting(DICE) == "locked":
        raise Refusal("Typed dice are not allowed in this game. Leave off “rolled …”.")
    else:
        execution.dice.add_typed(parsed.faces)
        _act(execution, parsed, options, viewer)


def read_into_draft(
    execution: Execution, parsed: Parsed, options: RunOptions, viewer: Viewer
) -> ReplyDraft:
    """Runs a read for one viewer, and gives what it said without sending it anywhere."""
    draft = execution.reply.scratch()
    turn = _turn_class(parsed.command)(execution, options, viewer, run, reads=True, draft=draft)
    parsed.command.run(turn, **parsed.args)
    draft.data = turn.data
    return draft


def _turn_class(command: Command) -> type[GameTurn[Any]]:
    return CoreTurn if isinstance(command, CoreCommand) else GameTurn


def _parse_discreetly(line: str, view: View[Any], execution: Execution) -> Parsed:
    """A refusal may list the speaker's choices, so in company it lists only the table's."""
    try:
        return parse(line, view, execution)
    except Refusal:
        if not (
            hearing.is_confidential(execution.reply) or execution.context.request.place.private
        ):
            parse(line, view.for_the_table(), execution)
            execution.reply.privacy.private_refusal = True
        raise


def _read(
    execution: Execution, parsed: Parsed, line: str, options: RunOptions, viewer: Viewer
) -> None:
    def read_as_the_table() -> ReplyDraft:
        speaker = execution.work.roster.speaker.id
        view: View[Any] = GameView(execution, speaker, ONLOOKER, options.acting)
        try:
            return read_into_draft(execution, parse(line, view, execution), options, ONLOOKER)
        except Refusal:
            return ReplyDraft()

    reader = ONLOOKER if parsed.command.impersonal else viewer
    own = read_into_draft(execution, parsed, options, reader)
    hearing.route_read(execution, parsed.command, options, own, reader, read_as_the_table)


def _act(execution: Execution, parsed: Parsed, options: RunOptions, viewer: Viewer) -> None:
    work, command = execution.work, parsed.command
    own = is_own(work.system, command)
    unrevealed = work.game.unrevealed if own else None
    turn = _turn_class(command)(execution, options, viewer, run, reads=False, unrevealed=unrevealed)
    before = _true_phase(execution) if own else ""
    entry = _entry_for(command, turn)
    work.log(entry)
    if command.paced:
        work.game.play.proposal = None  # The party has moved on without it.
    command.run(turn, **parsed.args)
    # If the entry has changed, another command ran in this one's place, or the game went back.
    ran_itself = entry is not None and work.entry is entry
    if own and ran_itself:
        _check_transition(execution, command, before)
    if ran_itself or (work.entry and work.entry.kind == "opening"):
        _follow_up(execution, options, viewer)
    work.states.forget_views()
    execution.reply.data = hearing.visible_data(turn.data, viewer, options, unrevealed)


def _entry_for(command: Command, turn: GameTurn[Any]) -> PendingLogEntry | None:
    """The one place that decides that a command is saved: all that act are, but the lobby's."""
    if is_lobby(command):
        return None
    character = turn.acting or (turn.character if command.who is Who.CHARACTER else None)
    return PendingLogEntry(command.name, character, command.kind)


def _follow_up(execution: Execution, options: RunOptions, viewer: Viewer) -> None:
    work = execution.work
    for after in filter(None, (work.system.after, *execution.context.registry.after_command)):
        unrevealed = work.game.unrevealed
        after(GameTurn(execution, options, viewer, run, reads=False, unrevealed=unrevealed))


def _true_phase(execution: Execution) -> str:
    states = execution.work.states
    return phase_of(execution.work.system, states.get(states.of_system))


def _check_transition(execution: Execution, command: Command, before: str) -> None:
    after = _true_phase(execution)
    if after != before and after not in execution.work.system.phases[before].get(command.name, ()):
        raise PluginError(
            f"its phase table does not let {command.name} go from {before} to {after}",
            fix="Add that move to the table, or keep the phase as it was.",
        )


def _propose(
    execution: Execution, command: Command, line: str, view: View[Any], options: RunOptions
) -> None:
    if not options.audience.table:
        raise Refusal("The referee sets the pace, so this move is proposed in the open.")
    work, reply, character = execution.work, execution.reply, view.character
    work.game.play.proposal = Proposal(work.roster.speaker.id, character, line)
    work.log(PendingLogEntry("propose", character, "proposal"))
    moves = {TABLE: " ".join(head(split_rolled(line)[0])).strip()}
    if reply.privacy.secret_arguments:
        moves = {TABLE: command.name, REFEREE: moves[TABLE]}
    for audience, move in moves.items():
        proposal = Aside([f"{character} proposes to ", Styled(move, "code"), "."])
        reply.told.append(Told(audience, [proposal]))
