"""Runs one command line: parses it, and then reads, proposes or acts."""

from typing import Any

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.command import Command, CoreCommand, is_lobby, is_wrapper
from oddie._declarations.info import Who
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._engine import buttons, hearing
from oddie._engine.context import RunOptions
from oddie._engine.core_turn import CoreTurn
from oddie._engine.execution import Execution
from oddie._engine.game_turn import GameTurn, delegated_by
from oddie._engine.game_view import GameView
from oddie._engine.parsing import Parsed, parse
from oddie._engine.permissions import is_sealed, require_revealed
from oddie._engine.recording import NOT_MOVES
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
    execution.reply.privacy.sees_unrevealed |= viewer.secrets and bool(
        execution.work.game.unrevealed
    )
    if options.peeking:
        viewer = replace(viewer, secrets=True)
    view: View[Any] = GameView(execution, speaker, viewer, options.acting)
    parsed = _parse_discreetly(line, view, execution)
    command = parsed.command
    if command.heavy and (before_heavy := execution.context.request.before_heavy):
        before_heavy()
    hearing.note_command(execution.reply, command)
    if is_wrapper(command):
        command.run(CoreTurn(execution, options, viewer, run, reads=True), **parsed.args)
    elif command.reads:
        execution.dice.add_typed(parsed.faces)
        execution.reply.passing = is_lobby(command)
        _read(execution, parsed, line, options, viewer)
    elif options.peeking:
        raise Refusal(f"peek only looks, and {command.name} acts. Try `peek` alone.")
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
    draft, own = execution.reply.scratch(), is_own(execution.work.system, parsed.command)
    turn = _turn_class(parsed.command)(
        execution, options, viewer, run, reads=True, draft=draft, of_the_system=own
    )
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
        buttons.check_refused(execution, line)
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
    buttons.check_before(execution, command)
    options = hearing.keep_behind_screen(execution, command, options)
    if command.kind not in NOT_MOVES and work.game.is_away(work.roster.speaker.id):
        work.game.members[work.roster.speaker.id].away = False
    own = is_own(work.system, command)
    turn = _turn_class(command)(execution, options, viewer, run, reads=False, of_the_system=own)
    before = _true_phase(execution) if own else ""
    entry = _entry_for(command, turn)
    work.log(entry)
    if command.paced:
        work.game.play.set_proposals(())  # The party has moved on without them.
    command.run(turn, **parsed.args)
    if work.states.changed_the_past():
        require_revealed(work)
    if line := delegated_by(turn):
        _delegate(execution, command, line, options)
        return
    buttons.check_after(execution, command)
    # If the entry has changed, `accept` has run another command, or `undo` has gone back.
    if work.entry and (work.entry is entry or work.entry.kind == "opening"):
        _follow_up(execution, command, options)
    if own:
        _check_transition(execution, command, before)
    work.states.forget_views()
    unrevealed = work.game.unrevealed if own else None
    execution.reply.data = hearing.visible_data(turn.data, viewer, options, unrevealed)


def _delegate(execution: Execution, command: Command, line: str, options: RunOptions) -> None:
    """The other command may be a read, which is not saved, so this one must have left nothing."""
    work = execution.work
    spoke = execution.reply.told or execution.dice.tape
    if command.paced or spoke or work.has_changed() or work.records.store_changes():
        raise PluginError(f"{command.name} delegates, so it must do nothing else, and not be paced")
    work.log(None)
    execution.reply.offers.clear()
    run(execution, line, options)


def _entry_for(command: Command, turn: GameTurn[Any]) -> PendingLogEntry | None:
    """The one place that decides that a command is saved: all that act are, but the lobby's."""
    if is_lobby(command):
        return None
    character = turn.acting or (turn.character if command.who is Who.CHARACTER else None)
    return PendingLogEntry(command.name, character, command.kind)


def _follow_up(execution: Execution, command: Command, options: RunOptions) -> None:
    work, registry = execution.work, execution.context.registry
    own = [(work.system.title, work.system.after)] if work.system.after else []
    outer_owner, reply = work.after_hook_owner, execution.reply
    told_before = len(reply.told)
    info = work.loaded.info_of(command, command.name)
    for owner, after in (*own, *registry.after_command):
        work.after_hook_owner = owner
        viewer = work.roster.speakers_viewer
        turn: Turn[Any] = GameTurn(execution, options, viewer, run, reads=False, of_the_system=True)
        after(turn, info)
    work.after_hook_owner = outer_owner
    reply.follow_ups += reply.told[told_before:]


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
    buttons.check_before(execution, command)
    others = [each for each in work.game.play.proposals if each.character != character]
    work.game.play.set_proposals([*others, Proposal(work.roster.speaker.id, character, line)])
    work.log(PendingLogEntry("propose", character, "proposal"))
    whole = " ".join(head(split_rolled(line)[0])).strip()
    is_secret = reply.privacy.secret_arguments or is_sealed(work)
    moves = {TABLE: command.name if is_secret else whole}
    if is_secret or execution.context.request.delivery:  # In a chat, their buttons come with it.
        moves[REFEREE] = whole
    for audience, move in moves.items():
        proposal = Aside([f"{character} proposes to ", Styled(move, "code"), "."])
        reply.told.append(Told(audience, [proposal]))
