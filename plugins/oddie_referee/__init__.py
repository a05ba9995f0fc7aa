"""The referee's tools, for every game: foes, turns, conditions, items, calls, votes and pages."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from oddie import Command, CommandInfo, Refusal, Saved, Turn, hookimpl
from oddie_referee import calls, conditions, foes, initiative, items, packs, turns, votes
from oddie_referee.pages import commands as pages
from oddie_referee.pages.entering import follow_the_party
from oddie_referee.pages.state import BOOK

ODDIE_API = 1
ODDIE_BUILT_IN = True

_SUBJECTS = (foes, initiative, turns, conditions, items, calls, votes, pages)


@hookimpl
def oddie_commands() -> Iterable[Command]:
    return [command for subject in _SUBJECTS for command in subject.COMMANDS]


@hookimpl
def oddie_saved() -> Iterable[Saved[Any]]:
    # A vote or a call interrupts a fight, so their steps and their waiting come first.
    return [
        votes.VOTE,
        calls.CALL,
        turns.FIGHT,
        foes.FOES,
        conditions.CONDITIONS,
        packs.ITEMS,
        BOOK,
    ]


@hookimpl
def oddie_after_command() -> Iterable[Callable[[Turn[Any], CommandInfo], None]]:
    return [_after_command]


def _after_command(turn: Turn[Any], command: CommandInfo) -> None:
    """Any command may have changed the cast, or who is away."""
    if command.joins:
        foes.make_way_for_the_cast(turn)
    with suppress(Refusal):  # A page that cannot be read must not stop the party.
        follow_the_party(turn)
    # What follows is news for everyone, so it waits for a command that everyone hears.
    if turn.audience.table and not turn.unrevealed:
        if command.kind == "roll":
            with suppress(Refusal):
                calls.point_to_the_answer(turn)
        for move_on in (votes.close_if_all_in, calls.close_if_all_in, turns.move_past_the_gone):
            with suppress(Refusal):  # A state that cannot be read must not stop the game.
                move_on(turn)
