"""Lets a command such as `track` or `tick` change a part that another plugin keeps."""

from typing import Any, TypeVar, cast

from oddie._declarations.turn import Turn
from oddie._engine.permissions import require_revealed
from oddie._engine.unit_of_work import UnitOfWork
from oddie._errors import PluginError, Refusal
from oddie._parts.hidden import records_in
from oddie._parts.known import Known
from oddie._parts.sheet import FieldValue, Sheet

P = TypeVar("P")

_COMPARED = ("sheet", "name", "maker", "known_to", "reading", "face")


def true_part(part: P, turn: Turn[Any], work: UnitOfWork) -> P:
    """News of a change shows how a part stands, so whoever hears it must know that already."""
    if not isinstance(part, Known):
        raise PluginError(f"edit takes a value or a clock, not {part!r}")
    require_revealed(work)
    hearers = turn if part.secret else turn.for_the_table()
    if getattr(part, "editable", False) and any(_is_as(part, e) for e in hearers.parts(Known)):
        states = [work.states.get(each) for each in work.states.in_use()]
        for record in records_in(states, turn.viewer):
            values = record.values(turn.viewer) if isinstance(record, Sheet) else []
            for each in (record, *(value for value in values if isinstance(value, FieldValue))):
                if _is_as(part, each):
                    return cast(P, each)
    raise Refusal(f"Only the game's own rules can change “{part.name}”. Use another name.")


def _is_as(part: Known, other: object) -> bool:
    return type(other) is type(part) and all(
        getattr(part, name, None) == getattr(other, name, None) for name in _COMPARED
    )
