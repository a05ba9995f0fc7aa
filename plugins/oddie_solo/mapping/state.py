"""The maps of a campaign, and what they add to steps, status, `peek` and the journal."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from oddie import Block, Grid, Heading, Map, Saved, Step, View, limits
from oddie.parts import Choice, Foe, HasSecrets, TurnOrder, check_sizes
from oddie_solo.mapping import showing
from oddie_solo.mapping.dungeon import Dungeon, MappedRoom

_STEPS_OFFERED = 4


class Atlas(Struct, HasSecrets, omit_defaults=True):
    dungeons: list[Dungeon] = []
    """The party's comes first. One that it has never entered is the referee's secret."""

    def without_secrets(self) -> Self:
        return replace(self, dungeons=[each for each in self.dungeons if each.here])

    @property
    def current(self) -> Dungeon | None:
        return next((each for each in self.dungeons if each.here), None)

    @property
    def in_preparation(self) -> Dungeon | None:
        return next((each for each in self.dungeons if each.preparing), self.current)


def _steps(view: View[Any]) -> list[str]:
    """Unexplored doors first, and the way back last."""
    atlas = view.saved(ATLAS)
    dungeon = atlas.current
    if dungeon is None or any(each.preparing for each in atlas.dungeons):
        return []
    if any(isinstance(each, TurnOrder | Choice) for each in view.parts(object)):
        return []  # A fight or a vote has steps of its own, which these would crowd.
    if any(each.life and each.health != "down" and not each.secret for each in view.parts(Foe)):
        return []  # So has a game whose own rules fight these foes.
    beyond = dungeon.destinations()
    ways = sorted(beyond, key=lambda way: (beyond[way] is not None, way == dungeon.came_by))
    notes = {way: room.label if room else "unexplored" for way, room in beyond.items()}
    return [*(Step(f"go {way}", note=notes[way]) for way in ways), "map"][:_STEPS_OFFERED]


def _status(view: View[Any]) -> dict[str, str]:
    dungeon = view.saved(ATLAS).current
    return {"Room": dungeon.room.label} if dungeon else {}


def _chart(view: View[Any]) -> Map | None:
    atlas = view.saved(ATLAS)
    dungeon = atlas.current or next(iter(atlas.dungeons), None)
    return showing.chart(dungeon) if dungeon else None


def _situation(atlas: Atlas) -> object:
    """Where `go north` starts from."""
    return [(each.title, each.here, each.preparing) for each in atlas.dungeons]


def _peeked(atlas: Atlas) -> Iterator[Block]:
    for dungeon in atlas.dungeons:
        rooms = showing.chart(dungeon).rooms
        if rows := [(str(room.id), room.name, room.key) for room in rooms if room.key]:
            yield from (Heading(dungeon.title), Grid(rows, ("No.", "Room", "Hidden")))


def _validate(atlas: Atlas) -> None:
    check_sizes(atlas)
    if len(atlas.dungeons) > 2 * limits.DUNGEONS:
        raise ValueError(f"it has far more maps than the {limits.DUNGEONS} that a game can keep")
    for dungeon in atlas.dungeons:
        dungeon.validate()
        for flaw in _flaws(dungeon):
            raise ValueError(flaw)


def _flaws(dungeon: Dungeon) -> Iterator[str]:
    # Entering what was prepared can take the table past a limit.
    if not 1 <= len(dungeon.rooms) <= 3 * limits.DUNGEON_ROOMS:
        yield f"a map has no rooms, or far more than {limits.DUNGEON_ROOMS:,}"
    if not 1 <= len(dungeon.title) <= limits.NAME_CHARACTERS:
        yield f"a map's name does not have from 1 to {limits.NAME_CHARACTERS} characters"
    if dungeon.preparing is not None and not 1 <= dungeon.preparing <= len(dungeon.rooms):
        yield "the referee is preparing a room that is not on the map"
    for room in dungeon.rooms:
        yield from _room_flaws(room)


def _room_flaws(room: MappedRoom) -> Iterator[str]:
    if room.region:
        yield "the party is lost on a map that it drew itself"
    if len(room.name) > limits.NAME_CHARACTERS:
        yield f"a room's name is over {limits.NAME_CHARACTERS} characters"
    if max(Counter(each.secret for each in room.marks).values(), default=0) > limits.ROOM_MARKS:
        yield f"a room has over {limits.ROOM_MARKS} marks"
    if any(len(each.text) > limits.TITLE_CHARACTERS for each in room.marks):
        yield f"a mark is over {limits.TITLE_CHARACTERS} characters"


ATLAS: Saved[Atlas] = Saved(
    "solo-maps",
    Atlas,
    secrets=_peeked,
    validate=_validate,
    situation=_situation,
    steps=_steps,
    status=_status,
    chart=_chart,
)
