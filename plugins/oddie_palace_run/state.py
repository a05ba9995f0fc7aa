"""What a run remembers, and what of that is hidden. Every field is part of the save format."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

import oddie
from oddie import parts

FULL_STAT = 18


class Thing(parts.Thing):
    damage: int = 0
    treasure: bool = False


class Character(Struct):
    name: str
    things: list[Thing]
    stat: int = FULL_STAT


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
    omen: Foe | None = None
    """What the glints point to."""
    escaped: bool = False

    @property
    def living(self) -> list[Character]:
        return [character for character in self.party if character.stat]

    def without_secrets(self) -> Self:
        known = super().without_secrets()
        rooms = [room.as_players_know_it() if room.twist else room for room in known.rooms]
        return replace(known, rooms=rooms)

    def character(self, name: str) -> Character:
        return next(character for character in self.party if character.name == name)


Turn = oddie.Turn[Palace]
View = oddie.View[Palace]


def actor(view: View) -> Character:
    return view.state.character(view.character)
