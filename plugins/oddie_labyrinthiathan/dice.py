"""How to read 3d10. Nothing here rolls or changes anything."""

from collections.abc import Sequence

from msgspec import Struct

from oddie_labyrinthiathan.state import Verdict

SIDES = 10
DIFFICULTY = 6
TRAIT = 2
AID = 1
TRIPLE_DEGREE = 3
MISHAP = -2


class Reading(Struct, frozen=True):
    speed: int
    quality: int
    endurance: int
    odd: int

    @property
    def cards(self) -> int:
        """One for a pair, and two for a triple."""
        return 3 - len({self.speed, self.quality, self.endurance})

    @property
    def triple(self) -> bool:
        return self.speed == self.endurance

    @property
    def shift(self) -> int:
        """What the odd die adds to the degree. In a pair it still counts as high or low."""
        return (self.odd == self.endurance) - (self.odd == self.speed)

    @property
    def time(self) -> int:
        return SIDES - self.speed

    def verdict(self, difficulty: int, zero_misses: bool = False) -> Verdict:
        success = self.quality >= difficulty
        sign = 1 if success else -1
        degree = sign * TRIPLE_DEGREE if self.triple else sign + self.shift
        return Verdict(success and not (zero_misses and degree == 0), degree)


def read(faces: Sequence[int]) -> Reading:
    low, middle, high = sorted(faces)
    return Reading(speed=low, quality=middle, endurance=high, odd=faces[-1])


def difficulty(edge: bool, flaw: bool, modifier: int) -> int:
    return DIFFICULTY - TRAIT * edge + TRAIT * flaw + modifier
