"""Describes the palace as the players know it. Nothing here rolls or changes anything."""

from collections.abc import Iterator
from typing import Any

from oddie import Aside, Block, Fields, Heading, Span, Story, Styled, Viewer, counted, listed
from oddie_palace_run import floorplan
from oddie_palace_run.state import Character, Palace, Room
from oddie_palace_run.view import is_unsuspected

_TWIST_RULES = {
    "thorns": "Leaving by any door but the one you came in by costs each of you 1 STAT.",
    "secret door": "A search may find what is hidden here.",
    "far doors": "The doors here lead to far parts of the palace.",
    "exit": "This is the way out: escape when you are ready.",
}


def room_anew(room: Room) -> Iterator[Block]:
    yield Heading(f"{room.name} · {room.contents}")
    if room.description:
        yield Story(room.description)


def room_again(palace: Palace, *, in_full: bool = False) -> Iterator[Block]:
    room = palace.room
    yield from list(room_anew(room))[: None if in_full else 1]
    if room.things:
        yield Story([Styled("Lying here: "), listed(map(str, room.things)), "."])
    if room.twist != "secret door":
        yield from twist_rule(room)


def twist_rule(room: Room) -> list[Block]:
    return [Aside(_TWIST_RULES[room.twist])] if room.twist in _TWIST_RULES else []


def doors(palace: Palace) -> Aside:
    beyond = floorplan.destinations(palace).items()
    new = [way for way, room in beyond if room is None]
    known = [f"{way} to the {room.name}" for way, room in beyond if room]
    spans: list[Span] = [Styled("Unexplored: "), f"{', '.join(new)}. "] if new else []
    spans += [Styled("Known: "), f"{', '.join(known)}."] if known else []
    return Aside([*spans[:-1], str(spans[-1]).rstrip()])


def room_data(palace: Palace, viewer: Viewer) -> dict[str, Any]:
    room = palace.room
    return {
        "room": room.name,
        "contents": room.contents,
        "doors": floorplan.ways(room),
        "feature": None if is_unsuspected(room) and not viewer.secrets else room.feature,
    }


def sheet(character: Character) -> Fields:
    stat = f"STAT {character.stat}" if character.stat else "dead"
    return Fields({character.name: " · ".join([stat, *map(str, character.things)])})


def sheet_data(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "stat": character.stat,
        "alive": character.stat > 0,
        "items": [str(thing) for thing in character.things],
    }


def summary(palace: Palace) -> Iterator[Block]:
    """The end of a run."""
    carriers = palace.living if palace.escaped else palace.party
    treasure = [str(t) for character in carriers for t in character.things if t.treasure]
    fields = {
        "Goal": palace.goal,
        "Explored": counted(palace.explored, "room"),
        "Treasure" if palace.escaped else "Treasure lost": listed(treasure) or "none",
        "Escaped": listed(character.name for character in palace.living),
        "Fallen": listed(each.name for each in palace.party if not each.stat) or "none",
    }
    yield Heading("Out of the palace" if palace.escaped else "The palace keeps you")
    yield Fields({name: value for name, value in fields.items() if value})
