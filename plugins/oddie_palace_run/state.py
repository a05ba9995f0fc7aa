"""What a run remembers. Every field here is part of the save format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

import oddie
from oddie import Direction

FULL_STAT = 18

Feature = Literal["encounter", "glint", "treasure", "twist", "up", "down"]
Twist = Literal["thorns", "secret door", "oubliette", "far doors", "unique", "exit"]


class Thing(Struct, omit_defaults=True):
    name: str
    count: int | None = None
    damage: int = 0
    treasure: bool = False

    def __str__(self) -> str:
        return self.name if self.count is None else f"{self.name} ({self.count})"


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


class Door(Struct, omit_defaults=True):
    to: int | None = None
    far: bool = False
    secret: bool = False
    unnoticed: bool = False
    """Opened into an explored room by one that is only prepared, and hidden until that is."""

    @property
    def usable(self) -> bool:
        return not (self.secret or self.unnoticed)


class Room(Struct, omit_defaults=True):
    id: int
    floor: int
    x: int
    y: int
    name: str = ""
    contents: str = ""
    description: str = ""
    doors: dict[Direction, Door] = {}
    feature: Feature | None = None
    twist: Twist | None = None
    hinted: bool = False
    """The table knows that this room has, or had, a secret door."""
    searched: bool = False
    things: list[Thing] = []
    lurking: Foe | None = None
    """Rolled with the room, and met on first entry."""
    visit: int = 0
    """Its place in the order of exploring; 0 while it is only prepared."""
    chart: int = 0
    """Getting lost starts a new chart. Two merge when the party walks from one to the other."""


class Palace(Struct, omit_defaults=True):
    party: list[Character] = []
    rooms: list[Room] = []
    """A room's id is its place here, from 1."""
    here: int | None = None
    came_by: Direction | None = None
    explored: Annotated[int, Meta(ge=0)] = 0
    goal: str = ""
    foe: Foe | None = None
    omen: Foe | None = None
    """What the glints point to."""
    escaped: bool = False

    @property
    def room(self) -> Room:
        assert self.here is not None, "the phase table keeps the party inside"
        return self.rooms[self.here - 1]

    @property
    def living(self) -> list[Character]:
        return [character for character in self.party if character.stat]

    def character(self, name: str) -> Character:
        return next(character for character in self.party if character.name == name)

    def beyond(self, door: Door) -> Room | None:
        return self.rooms[door.to - 1] if door.to else None


Turn = oddie.Turn[Palace]
View = oddie.View[Palace]
