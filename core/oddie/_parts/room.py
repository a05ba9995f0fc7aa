"""A room of a floor plan, and its doors."""

from msgspec import Struct, field

from oddie._messages.maps import Direction
from oddie._parts.grid import DIRECTIONS, Cell


class Door(Struct, omit_defaults=True):
    """One side of a door or stair. The room beyond holds the other side."""

    to: int | None = None
    """The id of the room beyond, or None while there is none."""
    far: bool = False
    """It leads to a distant room, not to the next cell."""
    secret: bool = False
    """Players can neither see nor use it until it is uncovered."""
    unnoticed: bool = False
    """It joins an explored room to a prepared one, and is hidden until that is entered."""

    @property
    def hidden(self) -> bool:
        """Whether it is secret or unnoticed."""
        return self.secret or self.unnoticed


class Room(Struct, omit_defaults=True):
    """One cell of a floor plan. A game subclasses it to add what its rooms hold."""

    id: int
    """Its position in the plan's `rooms`, from 1."""
    floor: int
    """0 for the first room; higher is up."""
    x: int
    """Cells east of the first room."""
    y: int
    """Cells south of the first room."""
    name: str = ""
    """What the map calls it."""
    doors: dict[Direction, Door] = {}
    """Its doors and stairs, hidden ones too."""
    visit: int = 0
    """1 for the first room entered, 2 for the next, and so on; 0 while it is only prepared."""
    region: int = field(default=0, name="chart")
    """Getting lost starts a new region. Two merge when the party walks from one into the other."""

    @property
    def cell(self) -> Cell:
        """Its floor, x and y."""
        return self.floor, self.x, self.y

    @property
    def ways(self) -> list[Direction]:
        """The doors that the party can use, in the order of `DIRECTIONS`."""
        doors = self.doors
        return [way for way in DIRECTIONS if way in doors and not doors[way].hidden]

    @property
    def secret_ways(self) -> list[Direction]:
        """The secret doors, in the order that they were made."""
        return [way for way, door in self.doors.items() if door.secret]
