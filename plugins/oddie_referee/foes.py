"""`foe`: those whom the party faces. Their sheets are hidden, and `track` writes on them."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from oddie import (
    REFEREE,
    Aside,
    Block,
    Fields,
    Heading,
    Refusal,
    Saved,
    Turn,
    View,
    Who,
    advice,
    arg,
    command,
    limits,
    listed,
    matches,
    quote,
)
from oddie.parts import Access, Foe, SheetEntry, TurnOrder
from oddie_referee import validation
from oddie_referee.foe_sheets import EXAMPLE, fill_sheet, name_and_entries
from oddie_referee.names import kind_of, named, numbered
from oddie_referee.table import GROUP, refusing_in_private


class Foes(Struct, omit_defaults=True):
    foes: list[Foe] = []


def _peeked(state: Foes) -> list[Block]:
    hidden = [each for each in state.foes if each.secret or any(v.secret for v in each.lines)]
    return [Heading("Foes"), Fields({e.label: summary(e) for e in hidden})] if hidden else []


def _steps(view: View[Any]) -> list[str]:
    is_faced = any(not (e.secret or e.life or e.health == "down") for e in view.saved(FOES).foes)
    return ["initiative"] if is_faced and not view.parts(TurnOrder) else []


FOES = Saved(
    "referee-foes",
    Foes,
    secrets=_peeked,
    validate=lambda state: validation.check_foes(state.foes),
    situation=lambda state: None,  # Each button names its foe.
    steps=_steps,
)


def summary(foe: Foe) -> str:
    """How it looks, and whatever of its sheet is in this copy."""
    lines = (f"{each.name} {each.reading}" for each in foe.lines)
    return ", ".join([foe.health, *lines, *map(str, foe.conditions)])


def within_reach(turn: Turn[Any]) -> list[Foe]:
    """Those that the speaker knows of, or made blind."""
    foes, viewer = turn.saved(FOES).foes, turn.viewer
    return [each for each in foes if each.known_to.admits(viewer) or each.maker == viewer.player]


def _names(view: View[Any]) -> dict[str, str]:
    return {each.name: each.health for each in view.saved(FOES).foes}


@command(
    "Make foes whose sheets are hidden. The table sees only unhurt, hurt or down.",
    arg.Choice(
        "action",
        {
            "remove": "forget some, or “down” or “all”",
            "reveal": "bring prepared ones on",
            "show": "open their sheets to the table",
        },
        optional=True,
    ),
    arg.Number("count", option=True, high=limits.FOES),
    arg.Text("name", _names, default="", longest=limits.ENTRIES_CHARACTERS, keep_quotes=True),
    examples=[EXAMPLE, 'foe Cave Troll hp=30 attack="d20+6" damage="2d6"'],
    who=Who.REFEREE,
    alone="foes",
    gives_way=True,
    group=GROUP,
    prominence=1,
)
def foe(turn: Turn[Any], action: str | None, count: int | None, name: str) -> None:
    if action and count:
        raise Refusal(f"count= is for new foes. To {action} some, name them.")
    if action is None:
        chosen = _make(turn, count or 1, *name_and_entries(name))
    else:
        with refusing_in_private(turn):
            chosen = _chosen(turn, name, secret=action == "reveal")
        {"remove": _remove, "reveal": reveal, "show": _show}[action](turn, chosen)
    turn.data["names"] = [each.name for each in chosen]


def _make(turn: Turn[Any], count: int, name: str, entries: list[SheetEntry]) -> list[Foe]:
    access, foes = Access(turn), turn.saved(FOES).foes
    if matches(name, turn.cast, exactly=True):
        raise Refusal(f"{name} is one of the cast. Choose another name.")
    known_to = access.prepare(Foe, name).known_to
    if sum(each.known_to == known_to for each in foes) + count > limits.FOES:
        raise Refusal(f"A game can keep {limits.FOES} foes at most. Type `foe remove down`.")
    # A gap in the numbers would tell the table of foes that it has yet to meet.
    taken = [each.name for each in foes if not each.secret or not known_to.table]
    made = [access.prepare(Foe, each) for each in numbered(name, count, [*turn.cast, *taken])]
    _renumber_secret_ones(turn, [each.name for each in made])
    turn.hide_arguments()
    for each in made:
        fill_sheet(turn, each, entries)
    foes += made
    if known_to.table:
        _announce(turn, made)
    else:
        waiting = listed(each.name for each in made)
        turn.tell(Aside(f"Ready, and unknown to the table: {waiting}."), to=known_to)
        kin = [e for e in foes if e.secret and kind_of(e.name) == kind_of(made[0].name)]
        short = kin == made and count > 1
        names = kind_of(made[0].name) if short else ", ".join(each.name for each in made)
        turn.offer(f"foe reveal {names}", to=known_to)
    if entries:
        sheets = {each.name: summary(each).partition(", ")[2] for each in made}
        turn.tell(Fields(sheets), to=REFEREE)
    return made


def _announce(turn: Turn[Any], foes: Sequence[Foe]) -> None:
    names = listed(each.name for each in foes)
    turn.tell(f"{names} appears." if len(foes) == 1 else f"{names} appear.")


def _renumber_secret_ones(turn: Turn[Any], wanted: Sequence[str]) -> None:
    """A foe that the table has not met gives up its name to one that it has."""
    foes = turn.saved(FOES).foes
    for each in foes:
        if each.secret and matches(each.name, wanted, exactly=True):
            taken = [*turn.cast, *wanted, *(other.name for other in foes)]
            (name,) = numbered(kind_of(each.name), 1, taken)
            turn.tell(Aside(f"The prepared {each.name} is now {name}."), to=each.known_to)
            Access(turn).rename(each, name)
            for line in each.lines:
                line.sheet = name
            for condition in each.conditions:
                condition.sheet = name


def make_way_for_the_cast(turn: Turn[Any]) -> None:
    for each in turn.for_the_table().parts(Foe):
        if matches(each.name, turn.cast, exactly=True):
            raise Refusal(f"{each.name} is a foe's name. Choose another.")
    _renumber_secret_ones(turn, turn.cast)


def _chosen(turn: Turn[Any], text: str, *, secret: bool) -> list[Foe]:
    foes = [each for each in within_reach(turn) if each.secret or not secret]
    groups = {"all": foes, "down": [each for each in foes if each.health == "down"]}
    if text.lower() not in groups:
        by_name = {each.name: each for each in foes}
        noun = "prepared foe" if secret else "foe"
        return [by_name[name] for name in named(text, list(by_name), noun)]
    if not groups[text.lower()]:
        raise Refusal("There is no such foe. Type `foes` to see them.")
    return groups[text.lower()]


def _remove(turn: Turn[Any], chosen: Sequence[Foe]) -> None:
    for audience in dict.fromkeys(Access(turn).remove(each) for each in chosen):
        names = listed(each.name for each in chosen if each.known_to == audience)
        turn.tell(Aside(f"Out of the story: {names}."), to=audience)
    foes, gone = turn.saved(FOES).foes, {each.name for each in chosen}
    foes[:] = [each for each in foes if each.name not in gone]


def reveal(turn: Turn[Any], chosen: Sequence[Foe]) -> None:
    """Brings on those that the table has yet to meet."""
    if unmet := [each for each in chosen if each.secret]:
        foes = turn.saved(FOES).foes
        if sum(not each.secret for each in foes) + len(unmet) > limits.FOES:
            raise Refusal(f"The table can face {limits.FOES} foes at most. Remove some first.")
        for each in unmet:
            Access(turn).reveal(each, foes)
        _announce(turn, unmet)


def _show(turn: Turn[Any], chosen: Sequence[Foe]) -> None:
    reveal(turn, chosen)
    for line in (line for each in chosen for line in each.lines if line.secret):
        Access(turn).reveal(line, ())
    turn.tell(Fields({each.name: summary(each) for each in chosen}))


@command("List the foes, and how they look.", reads=True, gives_way=True, group=GROUP)
def foes(turn: Turn[Any]) -> None:
    every = turn.saved(FOES).foes
    if every:
        turn.tell(Heading("Foes"), Fields({each.label: summary(each) for each in every}))
    elif turn.powers and turn.commands["foe"].provider == "oddie":
        turn.tell(advice(f"There are no foes. Make some, as in: `{EXAMPLE}`"))
    else:
        turn.tell(Aside("There are no foes on the referee's list."))
    turn.offer(*_reveals(every), to=REFEREE)
    turn.data["foes"] = {each.name: each.health for each in every}


def _reveals(foes: Sequence[Foe]) -> Iterator[str]:
    for kind in dict.fromkeys(kind_of(each.name) for each in foes if each.secret):
        yield f"foe reveal {quote(kind)}"


COMMANDS = [foe, foes]
