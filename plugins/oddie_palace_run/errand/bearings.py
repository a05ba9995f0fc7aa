"""The last lines of a reply: the doors with their signs, the trail and the hour."""

from collections.abc import Iterator

from oddie import Aside, Direction, Span, Styled, parts
from oddie_palace_run.errand import hour, snags
from oddie_palace_run.errand.options import SIGNS, errand_of, is_on
from oddie_palace_run.state import Errand, Room, Sign, Turn, View

_HURRY_FROM = 30

_WORDS: dict[Sign, str] = {
    "slow": f"+{snags.MINUTES} min",
    "draught": "a draught",
    "daylight": "daylight",
    "voices": "voices",
    "gleam": "a gleam",
    "tools": "tools",
    "whispers": "whispers",
}


def sign_words(view: View, way: Direction, trail: str = "") -> list[str]:
    """What a door of the party's room shows. `trail` stands in for what the trail is made of."""
    signs = view.state.room.signs.get(way)
    if not signs:
        return []
    errand = errand_of(view)
    if not (errand or is_on(view, SIGNS)):
        return []
    words = dict(_WORDS)
    if errand:
        words = {"trail": trail or errand.sign, "faint": f"{trail or errand.sign}?", **words}
    return [word for sign, word in words.items() if sign in signs]


def doors_line(view: View) -> Aside:
    beyond = view.state.destinations().items()
    new = [_signed(view, way) for way, room in beyond if room is None]
    known = list(_known_ways({way: room for way, room in beyond if room}))
    spans: list[Span] = [Styled("Unexplored: "), f"{', '.join(new)}. "] if new else []
    if known:
        spans += [Styled("Known: "), f"{', '.join(known)}."]
    return Aside([*spans[:-1], str(spans[-1]).rstrip()], prompt=True)


def _known_ways(rooms: dict[Direction, Room]) -> Iterator[str]:
    """Rooms of one name are told apart by their contents."""
    first_ids: dict[str, int] = {}
    for way, room in rooms.items():
        is_shared = any(each.name == room.name and each is not room for each in rooms.values())
        name = f"{room.name} ({room.contents})" if is_shared else room.name
        is_first = first_ids.setdefault(name, room.id) == room.id
        yield f"{way} to the {name}" if is_first else f"{way} to another {name}"


def _signed(view: View, way: Direction) -> str:
    words = sign_words(view, way)
    return f"{way} ({', '.join(words)})" if words else way


def progress(errand: Errand) -> str:
    if errand.reached:
        return "Errand done" if errand.outcome == "done" else "Errand done late"
    return f"Trail {_trail_clock(errand).face.partition(' ')[0]}"


def show(turn: Turn, *, doors: bool = False) -> None:
    palace, errand = turn.state, errand_of(turn)
    if not any(each.alive for each in palace.party):
        return
    if doors and not (palace.foe and palace.foe.hostile):
        turn.tell(doors_line(turn))
    if errand:
        is_short = errand.left <= _HURRY_FROM and errand.outcome != "done"
        time = Styled(hour.reading(palace, errand), "bad" if is_short else "soft")
        turn.tell(Aside([f"{progress(errand)} · ", time]))


def after(turn: Turn, minutes: int, *, doors: bool = False) -> None:
    """Ends a move that took time. With no errand, that changes nothing and nothing is told."""
    if errand := errand_of(turn):
        outcome, had_time = errand.outcome, errand.left > 0
        hour.spend(turn, minutes)
        if had_time or doors:
            show(turn, doors=doors or errand.outcome != outcome)


def _trail_clock(errand: Errand) -> parts.Progress:
    return parts.Progress(name="Trail", segments=errand.rooms, filled=errand.rooms - errand.ahead)


def clocks(view: View) -> Iterator[parts.Progress]:
    """Worked out when asked for, so that a move has only two numbers to save."""
    if errand := errand_of(view):
        segments, left = errand.minutes // hour.MOMENT, errand.left // hour.MOMENT
        yield parts.Progress(name="Hour", segments=segments, filled=segments - left)
        yield _trail_clock(errand)
