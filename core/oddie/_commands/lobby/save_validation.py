"""Tries out a game that came from a file, so that a bad one is refused before it is kept."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from oddie._declarations.arguments import Character
from oddie._declarations.kept import Kept
from oddie._declarations.view import View
from oddie._engine.context import RunOptions
from oddie._engine.dispatch import read_into_draft
from oddie._engine.execution import Execution
from oddie._engine.game_view import GameView
from oddie._engine.parsing import parse
from oddie._engine.reply_draft import ReplyDraft
from oddie._engine.settings import DICE, PACE
from oddie._engine.unit_of_work import UnitOfWork
from oddie._errors import Refusal, StoreError
from oddie._language.words import quote
from oddie._messages.audience import ONLOOKER, Viewer
from oddie._messages.blocks import Block
from oddie._messages.maps import Map
from oddie._messages.plain import plain
from oddie._messages.told import heard
from oddie._messages.wording import clipped, printable
from oddie._parts.hidden import records_in
from oddie._parts.page import Page, check_picture, check_text
from oddie._parts.sizes import check_parts, check_sizes, size_flaws
from oddie._saves.save_file import damaged
from oddie._saves.states import States, UnreadableState
from oddie._system import can_act


class _Flaw(Exception):
    """What a plugin's `validate` found. Unlike any other exception's text, this may be shown."""


def validate(execution: Execution) -> None:
    """Only a plugin knows what its state means, so each checks it, and shows it in both views."""
    work = execution.work
    _check_settings(work)
    try:
        _try_out(replace(execution, reply=ReplyDraft()))
    except UnreadableState as error:
        name = error.saved.name
        if error.newer:
            raise Refusal(
                f"That game was saved by a newer {name}. Upgrade that plugin to load it."
            ) from None
        raise damaged(f"what {name} saved in it cannot be read") from None
    except _Flaw as flaw:
        title = work.system.title
        raise damaged(f"it is not a game of {title} that can be played ({flaw})") from None
    except StoreError:
        raise
    except Exception:
        execution.context.logger().exception("a save of %s failed to play", work.game.system)
        raise damaged(f"it is not a game of {work.system.title} that can be played") from None
    work.restore(work.game.play)


def _check_settings(work: UnitOfWork) -> None:
    for setting in (*work.system.settings, DICE, PACE):
        value = work.game.play.settings.get(setting.name, setting.default)
        try:
            setting.read(str(value))
        except Refusal:
            raise damaged(f"its {setting.name} setting is not {setting.allowed()}") from None


def _try_out(execution: Execution) -> None:
    work = execution.work
    _check_states(execution)
    for viewer in (Viewer(secrets=True), ONLOOKER):
        view: View[Any] = GameView(execution, work.roster.speaker.id, viewer)
        _check_drawable([*_ask_the_system(view, work), *_run_the_reads(view, execution)])
    for told in work.game.play.unrevealed.told if work.game.play.unrevealed else ():
        _check_drawable(list(told.blocks))


def _check_states(execution: Execution) -> None:
    work = execution.work
    try:
        for saved in work.states.present():
            state = work.states.get(saved)
            if saved.validate:
                saved.validate(state)
            check_parts(state)
        _check_files(work)
        if work.system.validate:
            work.system.validate(GameView(execution, work.roster.speaker.id, Viewer(secrets=True)))
        _check_unrevealed(execution)
    except ValueError as error:
        raise _Flaw(clipped(printable(str(error)), 200)) from None


def _check_files(work: UnitOfWork) -> None:
    files = work.files.in_use(work.play_before)
    records = list(records_in([work.states.get(each) for each in work.states.in_use((Kept,))]))
    if any(isinstance(each, Kept) and each.key not in files for each in records):
        raise ValueError("one of its files is missing")
    pages = [each for each in records if isinstance(each, Page)]
    for key in {page.text.key for page in pages if page.text}:
        check_text(files[key])
    for key in {page.picture.key for page in pages if page.picture}:
        check_picture(files[key])


def _check_unrevealed(execution: Execution) -> None:
    """Players are shown the system's state from before a paced move, until that is revealed.

    The cast of that time is not kept, so the system's own checks could fail a sound game.
    """
    states, unrevealed = execution.work.states, execution.work.game.play.unrevealed
    if unrevealed:
        before = States(unrevealed.states, execution.context.registry.claim_of)
        check_parts(before.get(states.of_system))
        if not any(size_flaws(states.get(states.of_system))):  # Or this system keeps larger values.
            check_sizes(before.get(states.of_system))


def _ask_the_system(view: View[Any], work: UnitOfWork) -> list[Block]:
    system = work.system
    if view.phase not in system.phases:
        raise ValueError(view.phase)
    for ask in (system.steps, system.waiting):
        list(ask(view) if ask else ())
    if system.status:
        system.status(view)
    for name in view.cast:
        can_act(system, lambda: view.state, name)
    overview = view.overview()
    return [*overview.sheets, *overview.secrets, *filter(None, [overview.chart])]


def _run_the_reads(view: View[Any], execution: Execution) -> Iterator[Block]:
    for line in _reads(view, execution.work):
        try:
            parsed = parse(line, view, execution)
            if parsed.command.reads:
                draft = read_into_draft(execution, parsed, RunOptions(), view.viewer)
                yield from heard(draft.told, view.viewer)
        except UnreadableState:
            raise
        except Refusal:
            continue


def _reads(view: View[Any], work: UnitOfWork) -> Iterator[str]:
    for name, command in work.commands.items():
        if command.reads and name == command.name:
            yield name
            if command.args and isinstance(command.args[0], Character):
                yield from (f"{name} {quote(character)}" for character in view.cast)


def _check_drawable(blocks: list[Block]) -> None:
    plain(blocks)
    for chart in (block for block in blocks if isinstance(block, Map)):
        ids: set[Any] = {None, *(room.id for room in chart.rooms)}
        ends = {door.to for room in chart.rooms for door in room.doors.values()}
        if len(ids) <= len(chart.rooms) or not ids >= {chart.here, *ends}:
            raise ValueError("the map's rooms and doors do not match")
