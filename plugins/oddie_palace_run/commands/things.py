"""Taking, using, giving and dropping."""

from collections.abc import Iterable

from msgspec.structs import replace

from oddie import Aside, Refusal, Who, arg, command, listed
from oddie_palace_run.commands.characters import actor
from oddie_palace_run.state import Character, Thing, Turn, View

_ALL = "all"


def _names(things: Iterable[Thing]) -> dict[str, str]:
    return {thing.name: "" if thing.count is None else f"{thing.count} left" for thing in things}


def _lying_here(view: View) -> dict[str, str]:
    return _names(view.state.room.things) | {_ALL: "everything here"}


def _carried(view: View) -> dict[str, str]:
    return _names(actor(view).things)


def _find(things: list[Thing], name: str) -> Thing:
    return next(thing for thing in things if thing.name == name)


def _split_off(character: Character, name: str, number: int | None) -> Thing:
    """Some of a counted thing, or with no number all of it."""
    thing = _find(character.things, name)
    most = thing.count or 1
    if number is not None and not 1 <= number <= most:
        raise Refusal(f"{character.name} has only {most}. Give a number from 1 to that.")
    return replace(thing, count=number) if thing.count and number else thing


def _remove(part: Thing, things: list[Thing]) -> None:
    whole = _find(things, part.name)
    if whole.count and part.count and part.count < whole.count:
        whole.count -= part.count
    else:
        things.remove(whole)


def _move(thing: Thing, source: list[Thing], destination: list[Thing]) -> None:
    _remove(thing, source)
    for other in destination:
        if other.name == thing.name and other.count and thing.count:
            other.count += thing.count
            return
    destination.append(thing)


def _check_something_lies_here(view: View) -> None:
    if not view.state.room.things:
        raise Refusal("There is nothing here to take. Try another room.")


@command(
    "Pick up one thing, or everything here.",
    arg.Choice("item", _lying_here, optional=True),
    aliases=["get"],
    examples=["take"],
    who=Who.CHARACTER,
    guard=_check_something_lies_here,
)
def take(turn: Turn, item: str | None) -> None:
    character, floor = actor(turn), turn.state.room.things
    taken = [_find(floor, item)] if item and item != _ALL else list(floor)
    turn.tell(f"{character.name} takes the {listed(map(str, taken))}.")
    for thing in taken:
        _move(thing, floor, character.things)


@command(
    "Use something that you carry. Counted things are spent.",
    arg.Choice("belonging", _carried),
    arg.Number("number", low=-1_000_000, default=1),
    arg.Text("how", optional=True),
    examples=["use sword", "use sword to cut the bell rope"],
    who=Who.CHARACTER,
)
def use(turn: Turn, belonging: str, number: int, how: str | None) -> None:
    character = actor(turn)
    used = _split_off(character, belonging, number)
    if used.count:
        _remove(used, character.things)
        deed = f"spends {number} of the {belonging}"
    else:
        uses = {} if how else {row.cells[0]: row.cells[-1] for row in turn.table("uses").rows}
        deed = uses.get(belonging, f"uses the {belonging}")
    turn.tell(f"{character.name} {deed} {how or ''}".rstrip(" .") + ".")
    if used.count:
        left = sum(thing.count or 0 for thing in character.things if thing.name == belonging)
        turn.tell(Aside(f"{left} left."))
    turn.offer("check")


@command(
    "Hand something to a companion.",
    arg.Character("companion", options=lambda view: [each.name for each in view.state.living]),
    arg.Choice("belonging", _carried),
    arg.Number("number", optional=True),
    examples=["give Bo sword"],
    who=Who.CHARACTER,
)
def give(turn: Turn, companion: str, belonging: str, number: int | None) -> None:
    giver, taker = actor(turn), turn.state.character(companion)
    if giver is taker:
        raise Refusal(f"{giver.name} has that already. Name someone else.")
    thing = _split_off(giver, belonging, number)
    turn.tell(f"{giver.name} hands {taker.name} the {thing}.")
    _move(thing, giver.things, taker.things)


@command(
    "Leave something in this room.",
    arg.Choice("belonging", _carried),
    examples=["drop sword"],
    who=Who.CHARACTER,
)
def drop(turn: Turn, belonging: str) -> None:
    character = actor(turn)
    thing = _find(character.things, belonging)
    turn.tell(f"{character.name} leaves the {thing} here.")
    _move(thing, character.things, turn.state.room.things)


COMMANDS = [take, use, give, drop]
