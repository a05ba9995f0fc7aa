"""Looks across every plugin's state for parts, sheets and secrets."""

from collections.abc import Iterable, Iterator
from typing import Any

from oddie._declarations.info import Overview
from oddie._declarations.view import View
from oddie._engine.settings import journals_chat
from oddie._engine.unit_of_work import UnitOfWork
from oddie._engine.waiting import awaited_characters
from oddie._messages.audience import Viewer
from oddie._messages.blocks import Block, Heading
from oddie._messages.maps import Map
from oddie._parts.hidden import records_in
from oddie._parts.known import Known
from oddie._parts.sheet import Sheet, Value, sheet_names
from oddie._parts.sheet_display import SheetExtras, sheet_blocks
from oddie._system import Status


def parts_in(view: View[Any], work: UnitOfWork, viewer: Viewer, kind: type) -> Iterator[object]:
    """Every record of the states that may hold a part of this kind.

    Reading `view.viewer` marks what follows as personal, so that steps are worked out again for
    each player. A state's view has said whether it is, so only derived parts and values do that.
    """
    derived = list(work.system.parts(view)) if work.system.parts else []
    known = [each for each in derived if not isinstance(each, Known) or each.seen_by(view.viewer)]
    # A sheet gives values, of which its type says nothing.
    kinds = (kind, Sheet) if issubclass(kind, Value) or issubclass(Value, kind) else (kind,)
    states = [view.saved(each) for each in work.states.in_use(kinds)]
    records = list(records_in([states, known], viewer))
    is_personal = derived or any(isinstance(each, Sheet) for each in records)
    return with_values(records, view.viewer if is_personal else viewer)


def with_values(parts: Iterable[object], viewer: Viewer) -> Iterator[object]:
    for part in parts:
        yield part
        if isinstance(part, Sheet):
            yield from part.values(viewer)


def status(view: View[Any], work: UnitOfWork) -> Status:
    own = work.system.status(view) if work.system.status else Status()
    fields = {"Play": "paused"} if work.game.paused else {}
    fields |= own.fields
    if journals_chat(work.game):
        fields["Chat"] = "kept in the journal"
    for saved in work.states.of_plugins():
        fields |= saved.status(view) if saved.status else {}
    return Status(fields, own.data, own.details)


def overview(view: View[Any], work: UnitOfWork) -> Overview:
    system = work.system
    return Overview(
        system=system.title,
        credit=system.credit,
        sheets=list(_sheets(view, work)),
        chart=_chart(view, work),
        secrets=list(secrets(view, work)) if view.viewer.secrets else [],
        status=status(view, work).fields,
        waiting=awaited_characters(view, work),
    )


def _chart(view: View[Any], work: UnitOfWork) -> Map | None:
    sources = [work.system.chart, *(saved.chart for saved in work.states.of_plugins())]
    return next(filter(None, (chart(view) for chart in sources if chart)), None)


def _sheets(view: View[Any], work: UnitOfWork) -> Iterator[Block]:
    """The system's own sheets, and then what players have written for themselves."""
    system = work.system
    own = system.sheets or (system.party.sheets if system.party else None)
    written = [each for each in view.parts(Value) if each.maker]
    yield from own(view) if own else ()
    names = dict.fromkeys([*(() if own else view.cast), *sheet_names(written)])
    yield from sheet_blocks(written, names, None if own else SheetExtras(view))


def secrets(view: View[Any], work: UnitOfWork) -> Iterator[Block]:
    """What each plugin says of its secrets; and for one that says nothing, what it hides."""
    from oddie._parts.peeking import hidden_from_the_table

    table, derived = view.for_the_table(), list[Block]()
    for saved in work.states.in_use():
        if saved is work.states.of_system and work.system.secrets:
            yield from work.system.secrets(view)
        elif saved.secrets:
            yield from saved.secrets(view.saved(saved))
        else:
            derived += hidden_from_the_table(view.saved(saved), table.saved(saved))
    if derived:
        yield from (Heading("Kept secret"), *derived)
