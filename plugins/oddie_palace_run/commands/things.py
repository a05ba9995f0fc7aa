"""Taking, using, giving and dropping."""

from collections.abc import Iterable

from oddie import Refusal, Who, arg, command, listed
from oddie_palace_run.commands.characters import actor
from oddie_palace_run.state import Thing, Turn, View


def _names(things: Iterable[Thing]) -> dict[str, str]:
    return {thing.name: "" if thing.count is None else f"{thing.count} left" for thing in things}


def _lying_here(view: View) -> dict[str, str]:
    return _names(view.state.room.things)


def _carried(view: View) -> dict[str, str]:
    return _names(actor(view).things)


def _find(things: list[Thing], name: str) -> Thing:
    return next(thing for thing in things if thing.name == name)


def _move(thing: Thing, source: list[Thing], destination: list[Thing]) -> None:
    source.remove(thing)
    for other in destination:
        if other.name == thing.name and other.count and thing.count:
            other.count += thing.count
            return
    destination.append(thing)


@command(
    "Pick up one thing, or everything here.",
    arg.Choice("item", _lying_here, optional=True),
    aliases=["get"],
    examples=["take"],
    who=Who.CHARACTER,
)
def take(turn: Turn, item: str | None) -> None:
    character, floor = actor(turn), turn.state.room.things
    if not floor:
        raise Refusal("There is nothing here to take. Treasure is in other rooms.")
    taken = [_find(floor, item)] if item else list(floor)
    turn.tell(f"{character.name} takes the {listed(map(str, taken))}.")
    for thing in taken:
        _move(thing, floor, character.things)


@command(
    "Use something that you carry. Counted things are spent.",
    arg.Choice("item", _carried),
    arg.Number("number", default=1),
    examples=["use sword"],
    who=Who.CHARACTER,
)
def use(turn: Turn, item: str, number: int) -> None:
    character = actor(turn)
    thing = _find(character.things, item)
    if number > (thing.count or 1):
        raise Refusal(f"{character.name} has only {thing.count or 1}. Use that many or fewer.")
    if thing.count is None:
        uses = {row.cells[0]: row.cells[-1] for row in turn.table("uses").rows}
        turn.tell(f"{character.name} {uses.get(item, f'uses the {item}')}.")
    else:
        thing.count -= number
        turn.tell(f"{character.name} spends {number} of the {item}; {thing.count} left.")
        if not thing.count:
            character.things.remove(thing)
    turn.offer("check")


@command(
    "Hand something to a companion.",
    arg.Character(options=lambda view: [each.name for each in view.state.living]),
    arg.Choice("item", _carried),
    examples=["give Bo sword"],
    who=Who.CHARACTER,
)
def give(turn: Turn, character: str, item: str) -> None:
    giver, taker = actor(turn), turn.state.character(character)
    if giver is taker:
        raise Refusal(f"{giver.name} has that already. Name someone else.")
    thing = _find(giver.things, item)
    turn.tell(f"{giver.name} hands {taker.name} the {thing}.")
    _move(thing, giver.things, taker.things)


@command(
    "Leave something in this room.",
    arg.Choice("item", _carried),
    examples=["drop sword"],
    who=Who.CHARACTER,
)
def drop(turn: Turn, item: str) -> None:
    character = actor(turn)
    thing = _find(character.things, item)
    turn.tell(f"{character.name} leaves the {thing} here.")
    _move(thing, character.things, turn.state.room.things)


COMMANDS = [take, use, give, drop]
