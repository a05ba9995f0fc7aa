"""A game's rules, ready to play. Nothing here changes once the file has been read."""

from collections.abc import Hashable
from typing import Literal

from msgspec import Struct

from oddie import CommandOdds, Table
from oddie_game_files.file import shape
from oddie_game_files.file.layers import Layers
from oddie_game_files.file.positions import Path
from oddie_game_files.file.shape import GameFile
from oddie_game_files.language.effects import Action
from oddie_game_files.language.tree import Node

Kind = Literal["number", "flag", "die", "text"]
Trigger = Literal["empty", "full", "under", "over"]


class Formula(Struct, frozen=True):
    """An expression or a text, with its place in the file and the work that it costs."""

    node: Node
    path: Path
    size: int


class Effect(Struct, frozen=True):
    action: Action
    when: Formula | None
    path: Path
    size: int


class Option(Struct, frozen=True):
    label: Formula
    result: "Result"
    is_told: bool = True
    """Whether taking it is worth a line, which it is not if its label is only its effect."""


class Result(Struct, kw_only=True, eq=False):
    path: Path
    when: Formula | None = None
    texts: list[Formula] = []
    note: Formula | None = None
    effects: "list[Effect | Result]" = []
    options: list[Option] = []
    ask: Formula | None = None
    pick: Formula | None = None
    optional: bool = False
    everyone: bool = False
    next: list[Formula] = []

    @property
    def id(self) -> str:
        """What an open question knows it by."""
        return "/".join(map(str, self.path))


class Field(Struct, kw_only=True, eq=False):
    name: str
    label: str
    kind: Kind = "number"
    start: Formula | None = None
    min: Formula | None = None
    max: Formula | None = None
    value: Formula | None = None
    ladder: dict[str, int] = {}
    choices: Result | None = None
    shown: bool = True
    status: bool = False
    secret: bool = False
    box: int = 0
    foe: int = 0
    rises_if: Formula | None = None
    triggers: dict[Trigger, Result] = {}
    is_fixed: bool = True
    """Whether its value and its bounds stay as they are until something writes on it."""


class Group(Struct, kw_only=True):
    label: str
    fields: list[str]
    array: list[int] = []
    any: Field | None = None


class Collection(Struct, kw_only=True):
    """A kind of track, or a list."""

    name: str
    label: str
    is_track: bool
    shared: bool
    fields: dict[str, Field]
    size: Formula
    show: Formula | None = None
    box: int = 1
    mark: Formula | None = None
    full: Result | None = None
    slots: Formula | None = None
    stack: bool = False
    tables: list[str] = []
    details: list[Formula] = []
    command: str = ""
    summary: str = ""
    is_inventory: bool = False
    added: Result | None = None
    removed: Result | None = None
    used: Result | None = None


class Parameter(Struct, kw_only=True):
    name: str
    kind: Literal[
        "bonus", "flag", "number", "dice", "word", "text", "character", "anyone",
        "field", "any field", "rung", "plain word", "entry",
    ]  # fmt: skip
    options: dict[str, str] = {}
    """The fields, the words or the collections that it is from, each with its note."""
    ladder: dict[str, int] = {}
    when: Formula | None = None
    default: Formula | None = None
    is_required: bool = False
    may_have_none: bool = False
    """Whether the move goes ahead without it when it has no options."""
    named: bool = False
    ask: Formula | None = None
    low: int = 0
    high: int = 0

    @property
    def has_options(self) -> bool:
        return self.is_open or self.kind not in ("bonus", "flag", "number", "dice", "word", "text")

    @property
    def is_open(self) -> bool:
        """Whether it has options, and takes any other number, dice or text too."""
        return self.kind in ("number", "dice", "text") and bool(self.options)


class Outcome(Struct, kw_only=True):
    name: str
    path: Path
    good: bool | None = None
    ranges: list[tuple[int, int]] = []
    when: Formula | None = None
    results: list[Result] = []


class Flag(Struct, kw_only=True):
    name: str
    when: Formula | None = None
    shown: bool = True
    results: list[Result] = []


class Revision(Struct, kw_only=True):
    moves: frozenset[str]
    change: dict[str, Formula]
    reroll: dict[str, Formula]
    """By the name of the dice; the empty name is for all of them."""
    only_if_better: bool


class Move(Struct, kw_only=True, eq=False):
    name: str
    path: Path
    title: str
    summary: str
    group: str
    rules: list[str]
    command: str
    aliases: list[str]
    hidden: bool
    who: Literal["character", "anyone", "referee"]
    takes_turn: bool
    parameters: dict[str, Parameter] = {}
    needs: list[tuple[Formula, Formula]] = []
    before: list[Result] = []
    let: dict[str, Formula] = {}
    roll: dict[str, Formula] = {}
    label: Formula | None = None
    show: Formula | None = None
    flags: list[Flag] = []
    outcomes: list[Outcome] = []
    results: list[Result] = []
    data: dict[str, Formula] = {}
    revision: Revision | None = None

    @property
    def spoken(self) -> str:
        return self.name.replace("-", " ")

    @property
    def line(self) -> str:
        """What a player types to make it."""
        return self.command or f"move {self.spoken}"


class Step(Struct, frozen=True):
    line: str
    when: Formula | None = None
    note: Formula | None = None
    ways: int = shape.Step().ways


class Rulebook(Struct, kw_only=True, eq=False):
    file: GameFile
    layers: Layers
    edition: str
    """Differs for each text of the rules, so that a game can tell that it has been updated."""
    sheet: dict[str, Field] = {}
    shared: dict[str, Field] = {}
    groups: dict[str, Group] = {}
    open_field: Field | None = None
    """What each field that a player names is like."""
    collections: dict[str, Collection] = {}
    moves: dict[str, Move] = {}
    revisers: dict[str, list[Move]] = {}
    """The moves that can revise each move's roll."""
    questions: dict[str, Result] = {}
    """The results that have options, by id."""
    tables: dict[str, Table] = {}
    start: Result | None = None
    join: Result | None = None
    out: Formula | None = None
    steps: list[Step] = []
    turn_order: Formula | None = None
    each_round: Result | None = None
    effects: list[Effect] = []
    """Every effect in the file."""
    known_odds: dict[Hashable, CommandOdds] = {}
    """Those that have been worked out. This alone changes as games are played."""
    has_foes: bool = False
    """Whether any move can name one."""

    @property
    def title(self) -> str:
        return self.file.game.title or self.file.game.name.replace("-", " ").title()
