"""A game system: typed state, a literal table of phases, and the commands that move it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from msgspec import Struct

from oddie._declarations.command import Command
from oddie._declarations.saved import Migration, Saved
from oddie._declarations.setting import Setting
from oddie._messages.audience import Viewer
from oddie._messages.blocks import Block
from oddie._messages.maps import Map
from oddie._tables.table import Table
from oddie.ports import TableFile

if TYPE_CHECKING:
    from oddie._engine.turn import Turn
    from oddie._engine.view import View

S = TypeVar("S")

Phases = Mapping[str, Mapping[str, Sequence[str]]]
"""phase → command → the other phases to which it may lead.

A command in the table works only in the phases that list it. Any other works in every phase, and
may not change it. A phase that lists no command, in a table of several, is the end of the game.
"""


class Rule(Struct, frozen=True):
    """One entry of `rules`: the author's rule, a ruling on it, or a stand-in for a missing part."""

    topic: str
    kind: Literal["rule", "ruling", "stand-in"]
    text: str


class Status(Struct, frozen=True):
    """Where things stand. A status bar shows `fields`; `status` adds `details` and `data`."""

    fields: dict[str, str] = {}
    data: dict[str, Any] = {}
    details: dict[str, str] = {}


@dataclass(frozen=True, eq=False, kw_only=True)
class System(Generic[S]):
    """A game that `new` can start. `state`, `view` and `migrations` are as in `Saved`."""

    name: str
    title: str
    summary: str
    state: type[S]
    commands: Sequence[Command]
    credit: str = ""
    phases: Phases = field(default_factory=lambda: {"playing": {}})
    phase: Callable[[S], str] | None = None
    """Reads the phase off the state. Without it, the game stays in the first."""
    view: Callable[[S, Viewer], S] | None = None
    migrations: Sequence[Migration] = ()
    start: "Callable[[Turn[S]], None] | None" = None
    """Runs once, as part of `new`."""
    steps: "Callable[[View[S]], Iterable[str]] | None" = None
    """Command lines to offer, best first. Those that the viewer may not send now are left out.

    Without it, each command that needs no argument is offered.
    """
    status: "Callable[[View[S]], Status] | None" = None
    waiting: "Callable[[View[S]], Iterable[str]] | None" = None
    """The characters whose move it is."""
    secrets: "Callable[[View[S]], Iterable[Block]] | None" = None
    """What `peek` shows."""
    chart: "Callable[[View[S]], Map | None] | None" = None
    """The whole map, for journals."""
    sheets: "Callable[[View[S]], Iterable[Block]] | None" = None
    """The cast, for journals."""
    living: Callable[[S, str], bool] | None = None
    """Whether a character can still act."""
    tables: Sequence[Table | TableFile] = ()
    settings: Sequence[Setting[Any]] = ()
    rules: Sequence[Rule] = ()


def saved_state(system: System[S]) -> Saved[S]:
    return Saved(system.name, system.state, system.view, system.migrations)
