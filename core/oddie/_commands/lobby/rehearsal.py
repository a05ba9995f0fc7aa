"""Tries out a game that came from a file, so that a bad one is refused before it is kept."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from oddie._declarations.saved import Saved
from oddie._engine.dispatch import understand
from oddie._engine.settings import DICE, PACE
from oddie._engine.sitting import Sitting
from oddie._engine.turn import CoreTurn, Manner
from oddie._errors import Refusal, StoreError
from oddie._language.arguments import Character
from oddie._language.words import quote
from oddie._messages.audience import ONLOOKER, Viewer
from oddie._messages.blocks import Block
from oddie._messages.maps import Map
from oddie._messages.plain import plain
from oddie._saves.log import heard
from oddie._saves.save_file import damaged
from oddie._saves.states import States

S = TypeVar("S")


class _UnreadableError(Exception):
    """A state that cannot be opened, told apart from a command's ordinary refusal."""


class _WatchedStates(States):
    def get(self, saved: Saved[S]) -> S:
        try:
            return super().get(saved)
        except Refusal:
            raise _UnreadableError(saved) from None


def rehearse(sitting: Sitting) -> None:
    """Only a plugin knows what its state means, so each is asked to show it, to both audiences."""
    play = sitting.game.play
    _check_settings(sitting)
    sitting.states = _WatchedStates(play.states)
    try:
        for viewer in (Viewer(secrets=True), ONLOOKER):
            turn = CoreTurn(sitting, Manner(sitting.speaker.id), viewer, reads=True)
            _check_drawable([*_ask_the_system(turn), *_run_the_reads(turn)])
        for told in play.curtain.held if play.curtain else ():
            _check_drawable(list(told.blocks))
    except _UnreadableError as error:
        (saved,) = error.args
        if play.states[saved.name].version > saved.version:
            raise Refusal(
                f"That game was saved by a newer {saved.name}. Upgrade that to load it."
            ) from None
        raise damaged(f"what {saved.name} saved in it cannot be read") from None
    except StoreError:
        raise
    except Exception:
        logging.getLogger("oddie").exception("a save of %s failed to play", sitting.game.system)
        raise damaged(f"it is not a game of {sitting.system.title} that can be played") from None
    sitting.offers.clear()
    sitting.restore(play)


def _check_settings(sitting: Sitting) -> None:
    for setting in (*sitting.system.settings, DICE, PACE):
        value = sitting.game.play.settings.get(setting.name, setting.default)
        try:
            setting.read(str(value))
        except Refusal:
            raise damaged(f"its {setting.name} setting is not {setting.allowed()}") from None


def _ask_the_system(turn: CoreTurn) -> list[Block]:
    system = turn.sitting.system
    if turn.phase not in system.phases:
        raise ValueError(turn.phase)
    for ask in (system.steps, system.waiting):
        list(ask(turn) if ask else ())
    if system.status:
        system.status(turn)
    if system.living:
        for name in turn.cast:
            system.living(turn.state, name)
    shows = (system.sheets, system.secrets if turn.viewer.secrets else None)
    chart = system.chart(turn) if system.chart else None
    return [*(block for show in shows if show for block in show(turn)), *filter(None, [chart])]


def _run_the_reads(turn: CoreTurn) -> list[Block]:
    for line in _reads(turn):
        with suppress(Refusal):
            command, args, _ = understand(line, turn)
            if command.reads:
                command.run(turn, **args)
    return heard(turn.told, turn.viewer)


def _reads(turn: CoreTurn) -> Iterator[str]:
    for name, command in turn.sitting.commands.items():
        if command.reads and name == command.name:
            yield name
            if command.args and isinstance(command.args[0], Character):
                yield from (f"{name} {quote(character)}" for character in turn.cast)


def _check_drawable(blocks: list[Block]) -> None:
    plain(blocks)
    for chart in (block for block in blocks if isinstance(block, Map)):
        ids: set[Any] = {None, *(room.id for room in chart.rooms)}
        ends = {door.to for room in chart.rooms for door in room.doors.values()}
        if len(ids) <= len(chart.rooms) or not ids >= {chart.here, *ends}:
            raise ValueError("the map's rooms and doors do not match")
