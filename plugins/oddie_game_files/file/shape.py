"""Every key that a game file may have. The loader and the JSON Schema both follow from this."""

from typing import Any, Literal

from msgspec import Struct, field

Expression = bool | int | str


class _Section(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class Result(_Section):
    """Something that happens: a text, effects, or a question."""

    when: Expression | None = None
    """The condition under which it happens."""
    text: str | list[str] = []
    """A paragraph of the story. Of a list, one is picked."""
    note: str = ""
    """A line about the rules, which a fiction-only journal leaves out."""
    effects: "str | list[str | Result]" = []
    """Effects such as "water -1", in order. Any of them may be a whole result."""
    choose: "list[str] | dict[str, str | list[str | Result] | Result]" = []
    """Options for the player: a list of effects, or results under their labels."""
    ask: str = ""
    """The question."""
    pick: Expression = 1
    """How many different options to take."""
    optional: bool = False
    """Whether the player may take fewer, or none."""
    everyone: bool = False
    """Whether the question is put to each character."""
    next: str | list[str] = []
    """Moves or command lines to offer as the next steps."""


Short = str | list[str | Result]
"""A result that is only a text, or only effects."""


class Outcome(Result):
    """What a roll can come to. Its key is a range, such as "7-9", or its name."""

    name: str = ""
    """What replies call it, if its key is a range."""
    good: bool | None = None
    """Whether it is shown as good news or bad."""


class Flag(Result):
    """What may come with any outcome, such as doubles."""

    shown: bool = True
    """Whether it is named in the roll's line and its odds."""


class Field(_Section):
    """One value of a sheet, a track or a thing on a list."""

    start: Expression | None = None
    """Its first value, which may be rolled. For a text, it is the text."""
    kind: Literal["number", "flag", "die", "text"] | None = None
    """What it holds."""
    min: int | str | None = None
    """The least that it can be."""
    max: int | str | None = None
    """The most that it can be."""
    value: Expression | None = None
    """An expression, for a field that is worked out and cannot be changed."""
    ladder: str = ""
    """The ladder whose words it is shown and written in."""
    choices: list[int | str] | dict[str, Short | Result] = []
    """The texts or the numbers that it is picked from."""
    ask: str = ""
    """The question for its choices."""
    label: str = ""
    """What the sheet calls it."""
    shown: bool = True
    """Whether it is on the sheet, and its changes in replies."""
    status: bool = False
    """Whether it is in the status bar."""
    secret: bool = False
    """Whether it is kept for the referee and that character's player."""
    box: int = 0
    """Draws it as boxes, of this many each."""
    foe: int = 0
    """What a foe has, if its sheet does not say."""
    rises_if: Expression | None = None
    """A condition without which no move raises it."""
    empty: Short | Result | None = None
    """What happens when it reaches its min."""
    full: Short | Result | None = None
    """What happens when it reaches its max."""
    under: Short | Result | None = None
    """What happens when a move would take it below its min, by `excess`."""
    over: Short | Result | None = None
    """What happens when a move would take it above its max, by `excess`."""


Fields = dict[str, Expression | Field]


class Group(_Section):
    """Fields that share a line of the sheet, and a name in expressions."""

    fields: list[str] = []
    """Its fields, or other groups."""
    label: str = ""
    """What the sheet calls it."""
    array: list[int | str] = []
    """Numbers or dice that a new character shares out among its fields."""
    any: Field | None = None
    """Lets players name its fields themselves. Each is like this one."""


class Argument(_Section):
    """Something that the player says with a move."""

    kind: (
        Literal["bonus", "flag", "number", "dice", "word", "text", "character", "anyone"] | None
    ) = None
    """What it takes, unless it is one of some options. A number, dice or a text may have both."""
    source: str | list[str] | dict[str, str] = field(default="", name="from")
    """What it is one of: a group, a ladder, tracks or lists, fields, or plain words."""
    when: Expression | None = None
    """Which of those may be named."""
    default: Expression | None = None
    """Its value when left out."""
    optional: bool | Literal["if none"] = False
    """Whether it may be left out, with no default: always, or if there is none to name."""
    named: bool = False
    """Whether it is written with its name, as in vs 3."""
    ask: str = ""
    """The question, when it is asked for."""
    min: int = 0
    """The least number that it takes."""
    max: int = 1_000_000
    """The greatest number that it takes."""


class Move(Result):
    """Something that a player can do."""

    title: str = ""
    """What replies call it."""
    summary: str = ""
    """What it is for, in one line."""
    group: str = ""
    """Its heading in the list of moves."""
    rules: str | list[str] = []
    """More about it, for `moves NAME`."""
    command: bool | str = True
    """Another word for its command, or false for none."""
    aliases: list[str] = []
    """More words for its command."""
    hidden: bool = False
    """Whether only effects make it."""
    who: Literal["character", "anyone", "referee"] | None = None
    """Who may make it."""
    turn: bool = False
    """Whether it can be made only on its character's turn, which it ends."""
    uses: str = ""
    """The name of a shared roll."""
    args: dict[str, str | list[str] | Argument] = {}
    """Its arguments, in order."""
    needs: dict[str, str] = {}
    """Conditions, each with the refusal for when it does not hold."""
    before: str | list[str | Result] = []
    """Effects before the roll, such as its price."""
    let: dict[str, Expression] = {}
    """Named values."""
    roll: int | str | dict[str, Expression] = {}
    """An expression such as "2d6 + grit", or several under their names."""
    label: str = ""
    """What the roll's line calls it."""
    show: str = ""
    """How the roll's line sets out its dice."""
    flags: dict[str, str | Flag] = {}
    """What may come with any outcome. A text alone is the condition."""
    outcomes: dict[str, Short | Outcome] = {}
    """What the roll can come to. The first that holds is taken."""
    data: dict[str, Expression] = {}
    """What to add to the data for scripts."""
    revises: str | list[str] = []
    """The shared rolls or moves whose result it changes."""
    change: dict[str, Expression] = {}
    """New values for the arguments or named values of the roll that it revises."""
    reroll: bool | str | dict[str, Expression] = False
    """The condition on which it throws that roll's dice again, or one for each name."""
    only_if_better: bool = False
    """Whether it must lead to an earlier outcome in the list."""


class _Collection(_Section):
    label: str = ""
    """Its line on the sheet."""
    shared: bool = False
    """Whether it is the table's, and no one character's."""
    show: str = ""
    """The text for one of them, which is `it`."""
    fields: Fields = {}
    """What each of them has."""


class Track(_Collection):
    """A kind of named progress, which players start and finish."""

    size: int | str = 10
    """How many ticks fill it."""
    box: int = 1
    """How many ticks fill a box."""
    mark: int | str = 1
    """How many ticks one mark is."""
    full: Short | Result | None = None
    """What happens when it fills."""


class List(_Collection):
    """Named things, such as gear."""

    slots: int | str | None = None
    """How many slots there are."""
    size: Expression = 1
    """How many slots a thing takes."""
    stack: bool = False
    """Whether things of one name are counted."""
    source: str | list[str] = field(default_factory=list, name="from")
    """Tables to look a new thing up in, by their first column."""
    details: str | list[str] = []
    """Texts about one thing, for `sheet NAME`."""
    command: bool | str = True
    """Another word for its command, or false for none."""
    summary: str = ""
    """That command's help."""
    inventory: bool = False
    """Whether it takes the place of the general `items` and `give`, and its things can be used."""
    added: Short | Result | None = None
    """What happens when a thing is added. The thing is `it`."""
    removed: Short | Result | None = None
    """What happens when the last of a thing is gone."""
    used: Short | Result | None = None
    """What using a thing of an inventory does. The default is to remove one."""


class Step(_Section):
    """When a move or a command line is offered."""

    when: Expression = True
    """The condition."""
    note: str = ""
    """A few words to show beside it."""
    ways: int = 3
    """Up to how many options of its move are each offered."""


class Turns(_Section):
    """Characters take turns at the moves that say `turn = true`."""

    order: Expression = 0
    """The highest goes first."""
    each_round: Short | Result | None = None
    """What happens when a new round begins."""


class About(_Section):
    """What the game is."""

    name: str = ""
    """The word after `new`: lower-case letters, digits and hyphens."""
    title: str = ""
    """What replies call it."""
    summary: str = ""
    """What it is, in one line."""
    credit: str = ""
    """Who wrote it."""
    extends: str = ""
    """The name of another game, all of which this one has."""
    replaces: list[str] = []
    """Headings of that game, such as "moves.rest", that this one writes afresh."""
    names: list[str] = []
    """Names to offer a newcomer."""
    out: Expression = False
    """A condition under which a character can no longer act."""
    foe_life: str = ""
    """A field that foes lose after their hp. They are down only when it is 0."""
    inspiration: list[str] = []
    """The ids of the tables that inspire the oracle."""
    official_moves: str = ""
    """The key of an imported table that has the official text of the moves."""
    group: str = ""
    """The first screen names the games of one group on one line."""


class GameFile(_Section):
    """A game for Oddie."""

    game: About = field(default_factory=About)
    """What the game is."""
    start: Short | Result | None = None
    """What happens when the game begins."""
    join: Short | Result | None = None
    """What happens to each new character."""
    sheet: Fields = {}
    """Each character's fields."""
    shared: Fields = {}
    """The fields of the whole table."""
    groups: dict[str, list[str] | Group] = {}
    """Fields that share a line of the sheet, and a name in expressions."""
    ladders: dict[str, list[str] | dict[str, int]] = {}
    """Words for numbers. A list counts from 1."""
    rolls: dict[str, Move] = {}
    """Rolls that several moves share."""
    moves: dict[str, Move] = {}
    """What players can do."""
    tracks: dict[str, Track] = {}
    """Kinds of named progress."""
    lists: dict[str, List] = {}
    """Lists of named things."""
    steps: dict[str, bool | str | Step] | None = None
    """Moves or command lines to offer, each with its condition."""
    turns: Turns | None = None
    """The order of turns."""
    tables: dict[str, list[Any] | dict[str, Any]] = {}
    """Random tables and decks, in Oddie's own format. A list alone is the rows."""
    rules: dict[str, str | list[str]] = {}
    """The text of `rules`, by topic."""
    rulings: dict[str, str | list[str]] = {}
    """What you have added to someone else's game, by topic."""
