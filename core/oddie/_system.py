"""A game system: typed state, a literal table of phases, and the commands that move it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from oddie._declarations.command import Command
from oddie._declarations.game_source import GameSource
from oddie._declarations.info import CommandInfo
from oddie._declarations.saved import Migration, Saved
from oddie._declarations.setting import Setting
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._messages.audience import Viewer
from oddie._messages.blocks import Block
from oddie._messages.maps import Map
from oddie._parts.party import Party
from oddie._tables.table import Table
from oddie.ports import TableFile

S = TypeVar("S")

Phases = Mapping[str, Mapping[str, Sequence[str]]]

DEFAULT_SYSTEM = "freeform"
"""What a place plays until it starts a game. A plugin provides it, like any other."""


class Rule(Struct, frozen=True):
    """One entry of `rules`."""

    topic: str
    """The heading that it stands under."""
    kind: Literal["rule", "ruling", "stand-in"]
    """The author's rule, a ruling on it, or a stand-in for a part that the author left out."""
    text: str
    """The rule, in a sentence or two. A command line in it stands in backticks."""


class Status(Struct, frozen=True):
    """Where things stand."""

    fields: dict[str, str] = {}
    """What a status bar shows."""
    data: dict[str, Any] = {}
    """What `status` adds to its `data`."""
    details: dict[str, str] = {}
    """What `status` shows besides the fields."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class System(Generic[S]):
    """A game that `new` can start."""

    name: str
    """The word after `new`: lower-case letters, digits and hyphens."""
    title: str
    """What replies call it."""
    summary: str
    """What it is, in one line."""
    state: type[S]
    """All that a game remembers: a Struct or a dataclass, with a default for every field."""
    commands: Sequence[Command]
    """Its own commands, which exist only in its games."""
    credit: str = ""
    """Who wrote it."""
    phases: Phases = field(default_factory=lambda: {"playing": {}})
    """For each phase, its commands, and the other phases to which each may lead.

    A command in the table works only in the phases that list it. Any other works in every phase,
    and may not change it. A phase that lists no command, in a table of several, ends the game.
    """
    phase: Callable[[S], str] | None = None
    """Reads the phase off the state. Without it, the game stays in the first."""
    view: Callable[[S, Viewer], S] | None = None
    """As in `Saved`."""
    migrations: Sequence[Migration] = ()
    """As in `Saved`."""
    start: Callable[[Turn[S]], None] | None = None
    """Runs once, as part of `new`."""
    steps: Callable[[View[S]], Iterable[str]] | None = None
    """Command lines to offer, best first. Those that the viewer may not send now are left out.

    A `Step` adds a note to its line. Without this, a way to join is offered, and each command that
    needs no argument.
    """
    status: Callable[[View[S]], Status] | None = None
    """Where things stand, for `status` and for status bars."""
    waiting: Callable[[View[S]], Iterable[str]] | None = None
    """The characters whose move it is."""
    secrets: Callable[[View[S]], Iterable[Block]] | None = None
    """What `peek` shows. Without it, `peek` lists whatever the table cannot see."""
    chart: Callable[[View[S]], Map | None] | None = None
    """The whole map, for journals."""
    sheets: Callable[[View[S]], Iterable[Block]] | None = None
    """The cast, for journals. Without it, `party` gives them."""
    living: Callable[[S, str], bool] | None = None
    """Whether a character can still act. Without it, `party` says."""
    tables: Sequence[Table | TableFile] = ()
    """Tables that only its games have."""
    settings: Sequence[Setting[Any]] = ()
    """What `set` can change in its games."""
    rules: Sequence[Rule] = ()
    """What `rules` shows."""
    party: Party[S, Any] | None = None
    """Where the characters' sheets are."""
    parts: Callable[[View[S]], Iterable[object]] | None = None
    """Parts that are worked out and not saved, such as a clock whose size is a setting."""
    sealed: Callable[[S], bool] | None = None
    """As in `Saved`. An open, sealed `parts.Choice` has this effect by itself."""
    marks_secret_arguments: bool = False
    """Every argument that the table must not hear is marked `secret`, so the rest can be repeated.

    Otherwise, if the state can hide anything, `undo` and buttons repeat only words that were told.
    """
    after: Callable[[Turn[S], CommandInfo], None] | None = None
    """`after(turn, command)` runs as the end of every command that acts, `new` and `set` too."""
    validate: Callable[[View[S]], None] | None = None
    """Raises `ValueError` for a game that no play could lead to, so that `load` refuses it."""
    situation: Callable[[S], object] | None = None
    """As in `Saved`."""
    inspiration: Sequence[str] = ()
    """The ids of the tables that inspire its games, in place of Oddie's own."""
    waits_in_order: bool = False
    """Of those in `waiting`, only the first is pinged or nudged. The rest may act early."""
    group: str = ""
    """The first screen names the games of one group on one line, and `systems GROUP` has more."""
    source: GameSource | None = None
    """For one that a `GameFormat` made. Each of its games keeps a copy, unless it is a built-in."""

    def allows(self, phase: str, command: str) -> bool:
        """Whether the table of phases lets a command be used in a phase."""
        phases = self.phases
        return command in phases[phase] or not any(command in each for each in phases.values())

    def ends_in(self, phase: str) -> bool:
        """Whether a phase is the end of the game."""
        return len(self.phases) > 1 and not self.phases[phase]


class LazySystem(Struct, frozen=True):
    """Stands for a system until a game needs it, so that other commands start without its code."""

    name: str
    """The system's name."""
    load: Callable[[], System[Any]]
    """Imports the system, and gives it."""
    title: str = ""
    """As in `System`. With this and the summary, listing the games does not load it."""
    summary: str = ""
    """As in `System`."""
    group: str = ""
    """As in `System`."""


class NoState(Struct):
    """The state of a system whose plugin is gone."""


def absent_system(name: str, reason: str = "") -> System[NoState]:
    missing = f"The plugin for {name} is not installed. Its data is safe; install it to play on."
    # It has no name, so that it cannot open the missing plugin's state.
    return System(name="", title=name, summary=reason or missing, state=NoState, commands=())


def is_absent(system: System[Any]) -> bool:
    return system.state is NoState


def saved_state(system: System[S]) -> Saved[S]:
    return Saved(
        system.name,
        system.state,
        system.view,
        system.migrations,
        sealed=system.sealed,
        situation=system.situation,
    )


def phase_of(system: System[Any], state: object) -> str:
    return system.phase(state) if system.phase else next(iter(system.phases))


def can_act(system: System[S], state: Callable[[], S], character: str) -> bool:
    """`state` is called only if the system has a rule for this."""
    living = system.living or (system.party.is_alive if system.party else None)
    return living is None or living(state(), character)


def is_own(system: System[Any], command: Command) -> bool:
    return command in system.commands
