"""What a run remembers, and what of that is hidden. Every field is part of the save format."""

from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

import oddie
from oddie import parts

FULL_STAT = 18


class Thing(parts.Thing):
    damage: int = 0
    treasure: bool = False


class Character(parts.Sheet, omit_defaults=False):
    things: list[Thing]
    stat: Annotated[int, parts.SheetField("STAT", floor=0)] = FULL_STAT

    @property
    def alive(self) -> bool:
        return self.stat > 0


class Foe(Struct, omit_defaults=True):
    mood: str
    kind: str
    hostile: bool
    angry: bool
    stat: int = 0
    """Set when it appears."""

    @property
    def name(self) -> str:
        return f"the {self.kind}"

    def __str__(self) -> str:
        return f"{self.mood} {self.kind}"


class Room(parts.Room):
    contents: str = ""
    description: str = ""
    feature: str | None = None
    twist: str | None = None
    things: list[Thing] = []
    lurking: Foe | None = None
    """Rolled with the room, and met on first entry."""
    hinted: bool = False
    """The table knows that this room has, or had, a secret door."""
    searched: bool = False

    def as_players_know_it(self) -> Self:
        if self.twist == "secret door" and not self.hinted:
            return replace(self, feature=None, twist=None)
        return self


class Palace(parts.FloorPlan[Room]):
    room_type = Room
    far_distance = 5

    party: list[Character] = []
    goal: str = ""
    foe: Foe | None = None
    omen: Annotated[Foe | None, parts.Secret()] = None
    """What the glints point to."""
    escaped: bool = False

    def without_secrets(self) -> Self:
        known = super().without_secrets()
        rooms = [room.as_players_know_it() if room.twist else room for room in known.rooms]
        return replace(known, rooms=rooms)


Turn = oddie.Turn[Palace]
View = oddie.View[Palace]
