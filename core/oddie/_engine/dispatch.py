"""Runs one command line: finds the command, authorises it, reads its arguments, calls it."""

from typing import Any

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.command import Command, Who
from oddie._engine.permissions import LOBBY, authorise, is_the_systems
from oddie._engine.settings import DICE, PACE
from oddie._engine.sitting import Deed, Sitting
from oddie._engine.turn import CoreTurn, Manner
from oddie._engine.view import View, sitting_of
from oddie._errors import PluginError, Refusal
from oddie._language.matching import nearest
from oddie._language.parsing import Misfit, read_arguments
from oddie._language.words import head, split_rolled
from oddie._messages.audience import ONLOOKER, REFEREE, TABLE, Audience, Viewer
from oddie._messages.blocks import Aside, Styled
from oddie._messages.wording import clipped, listed
from oddie._saves.game import Proposal
from oddie._saves.log import Told, heard


def run(sitting: Sitting, line: str, manner: Manner) -> None:
    if manner.depth > limits.WRAPPED_COMMANDS:
        raise Refusal(f"Commands can wrap each other {limits.WRAPPED_COMMANDS} deep at most.")
    manner = replace(manner, depth=manner.depth + 1)
    sitting.veiled |= manner.veil is not None
    viewer = sitting.viewer(manner.player)
    if manner.peeking:
        viewer = replace(viewer, secrets=True)
    view: View[Any] = View(sitting, manner.player, viewer, manner.acting)
    command, args, faces = _understand_discreetly(line, view, manner)
    sitting.veiled |= command.who is Who.SEAT
    if command.wraps:
        turn = CoreTurn(sitting, manner, viewer, reads=True)
        command.run(turn, **args)
        sitting.told += turn.told
    elif command.reads:
        sitting.cup.load(faces)
        _read(sitting, command, line, args, manner, viewer)
    elif manner.peeking:
        raise Refusal(f"peek only looks, and {command.name} acts. Try peek alone.")
    elif command.paced and view.setting(PACE) == "referee" and not view.powers:
        _propose(sitting, line, manner, view)
    else:
        _load_faces(view, faces)
        _play(sitting, command, args, manner, viewer)


def understand(line: str, view: View[Any]) -> tuple[Command, dict[str, Any], list[str]]:
    """The command that a line means, its arguments, and any faces typed after it."""
    commands = sitting_of(view).commands
    word, rest = head(line)
    named = commands.get(word.lower())
    if named is None:
        return _shorthand(line, view) or _unknown(word, rest, view)
    if named.alone and not rest:
        return understand(named.alone, view)
    authorise(named, view)
    try:
        return _with_arguments(named, rest, view)
    except Misfit as misfit:
        if meant := _shorthand(line, view):
            return meant
        example = f" For example: {named.examples[0]}" if named.examples else ""
        raise Refusal(f"{misfit.reason} Usage: {named.usage}.{example}") from None


def _understand_discreetly(
    line: str, view: View[Any], manner: Manner
) -> tuple[Command, dict[str, Any], list[str]]:
    """A refusal may list the speaker's choices, so in company it lists only the table's."""
    sitting = sitting_of(view)
    try:
        return understand(line, view)
    except Refusal:
        if not (sitting.veiled or sitting.request.place.private):
            understand(line, View(sitting, manner.player, ONLOOKER, manner.acting))
            sitting.veiled = True
        raise


def _load_faces(view: View[Any], faces: list[str]) -> None:
    if faces and view.setting(DICE) == "locked":
        raise Refusal("Typed dice are not allowed in this game. Leave off “rolled …”.")
    sitting_of(view).cup.load(faces)


def _with_arguments(
    command: Command, rest: str, view: View[Any]
) -> tuple[Command, dict[str, Any], list[str]]:
    rest, faces = split_rolled(rest) if command.takes_faces else (rest, [])
    return command, read_arguments(command.args, rest, view), faces


def _shorthand(line: str, view: View[Any]) -> tuple[Command, dict[str, Any], list[str]] | None:
    line = " ".join(head(line)).strip()
    bare = split_rolled(line)[0]
    for command in sitting_of(view).commands.values():
        if command.shorthand and command.shorthand(bare):
            authorise(command, view)
            return _with_arguments(command, line, view)
    return None


def _unknown(word: str, rest: str, view: View[Any]) -> Any:
    sitting = sitting_of(view)
    if sitting.trouble:
        raise sitting.trouble
    if sitting.game.system not in sitting.catalogue.systems:
        raise Refusal(sitting.system.summary, "games", "new")
    word = word.lower()
    for system in sitting.catalogue.systems.values():
        if word in sitting.catalogue.commands(system.name):
            raise Refusal(f"{word} is a command of {system.title}, which is not this game.", "help")
    guesses = nearest(word, sitting.commands)
    if not guesses:
        hint = "To tell the story use note, to ask the oracle end with ?, and for the rest, help."
        raise Refusal(f"There is no command “{clipped(word)}”. {hint}", "help")
    meant = f"{guesses[0]} {rest}".strip()
    offers = [meant] if len(rest) < 60 and is_sendable(meant, view) else []
    guess = f"Did you mean {listed(guesses, 'or')}?"
    raise Refusal(f"There is no command “{clipped(word)}”. {guess}", *offers, "help")


def is_sendable(line: str, view: View[Any]) -> bool:
    try:
        understand(line, view)
    except Refusal:
        return False
    return True


def _read(
    sitting: Sitting,
    command: Command,
    line: str,
    args: dict[str, Any],
    manner: Manner,
    viewer: Viewer,
) -> None:
    """Answers the table from the table's view, and the speaker apart if theirs shows more.

    So what the table gets never depends on whether there was a secret to keep from it.
    """
    own = CoreTurn(sitting, replace(manner, veil=None), viewer, reads=True)
    command.run(own, **args)
    sitting.data = own.data
    blocks = heard(own.told, viewer)
    speaker = Audience(players=(manner.player,))
    if manner.veil == REFEREE:
        if sitting.game.referee is None:
            raise Refusal("With no referee, nobody would see that. Send it without blind.")
        sitting.data = {}
        sitting.told += [Told(REFEREE, blocks), Told(speaker, [Aside("That went to the referee.")])]
    elif manner.veil or manner.peeking or command.who is Who.SEAT:
        sitting.private = blocks
    elif sitting.request.place.private:
        sitting.told.append(Told(TABLE, blocks))
    else:
        public = _read_as_the_table(sitting, line, manner)
        sitting.told += public
        if heard(public, ONLOOKER) != blocks:
            sitting.private, sitting.covered = blocks, True


def _read_as_the_table(sitting: Sitting, line: str, manner: Manner) -> list[Told]:
    turn = CoreTurn(sitting, manner, ONLOOKER, reads=True)
    offers, sitting.offers = sitting.offers, []
    try:
        command, args, _ = understand(line, turn)
        command.run(turn, **args)
    except Refusal:
        turn.told.clear()
    sitting.offers += [(Audience(players=(manner.player,)), line) for _, line in offers]
    return [told for told in turn.told if told.audience.table]


def _play(
    sitting: Sitting, command: Command, args: dict[str, Any], manner: Manner, viewer: Viewer
) -> None:
    own = is_the_systems(command, sitting)
    turn = CoreTurn(sitting, manner, viewer, reads=False, held=own)
    before = turn.phase if own else ""
    if command.group != LOBBY:
        acts = command.who is Who.CHARACTER or manner.acting
        character = (manner.acting or turn.character) if acts else None
        sitting.deed = Deed(command.name, character, veiled=manner.veil is not None)
    if command.paced:
        sitting.game.play.proposal = None  # The party has moved on without it.
    command.run(turn, **args)
    sitting.forget_views()
    if own:
        _check_transition(sitting, command, before, turn.phase)
    sitting.told += turn.told
    unseen = manner.veil == REFEREE or (own and sitting.curtain)
    sitting.data = {} if unseen and not viewer.secrets else turn.data


def _check_transition(sitting: Sitting, command: Command, before: str, after: str) -> None:
    if after != before and after not in sitting.system.phases[before].get(command.name, ()):
        raise PluginError(
            f"its phase table does not let {command.name} go from {before} to {after}"
        )


def _propose(sitting: Sitting, line: str, manner: Manner, view: View[Any]) -> None:
    if manner.veil:
        raise Refusal("The referee sets the pace, so this move is proposed in the open.")
    sitting.game.play.proposal = Proposal(manner.player, view.character, line)
    sitting.deed = Deed("propose", view.character)
    move = Styled(" ".join(head(split_rolled(line)[0])).strip(), "code")
    sitting.told.append(Told(TABLE, [Aside([f"{view.character} proposes to ", move, "."])]))
