"""Tests: how to read 3d10."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from oddie import Rule, Setting, Span, arg
from oddie.parts import Check, Outcome
from oddie_labyrinthiathan.state import Verdict, View
from oddie_labyrinthiathan.wording import judged

SIDES = 10
DIFFICULTY = 6
TRAIT = 2
TRIPLE_DEGREE = 3
MISHAP = -2

EDGE, FLAW, MODIFIER = arg.Flag("edge"), arg.Flag("flaw"), arg.Bonus("modifier")
ZERO = Setting(
    "zero", "hit", "Whether a success at degree 0 stands, or is denied.", choices=("hit", "miss")
)

READING_RULE = Rule(
    "Tests",
    "rule",
    "Roll 3d10, one of them the odd die. The low die is speed, the middle quality, and the high "
    f"endurance. Quality must reach the difficulty: {DIFFICULTY}, or {TRAIT} less with your Edge, "
    f"or {TRAIT} more with your Flaw, as circumstances adjust it. Where time matters, a task takes "
    "10 less its speed.",
)


class Reading(Struct, frozen=True):
    speed: int
    quality: int
    endurance: int
    odd: int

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


def read(faces: Sequence[int]) -> Reading:
    low, middle, high = sorted(faces)
    return Reading(speed=low, quality=middle, endurance=high, odd=faces[-1])


def difficulty(edge: bool, flaw: bool, modifier: int) -> int:
    return DIFFICULTY - (TRAIT if edge else 0) + (TRAIT if flaw else 0) + modifier


DEGREE_RULE = Rule(
    "Tests",
    "rule",
    "Success is degree +1 and failure −1. The odd die adds 1 if it is highest, and takes 1 if "
    "lowest. At 0 the Beast may deny a success; 2 is a vital hit or a mishap; 3 is a turning "
    "point. Each degree is a wound, or a detail for good or ill.",
)
DEGREE_RULING = Rule(
    "Tests",
    "ruling",
    "The odd die is the third. The first degree is the result itself, and the rest are details. "
    "A success at 0 stands, unless you set zero miss.",
)


def zero_misses(view: View) -> bool:
    return view.setting(ZERO) == "miss"


def judge(faces: Sequence[int], difficulty: int, zero_misses: bool = False) -> Verdict:
    reading = read(faces)
    success = reading.quality >= difficulty
    sign = 1 if success else -1
    degree = sign * TRIPLE_DEGREE if reading.triple else sign + reading.shift
    return Verdict(success and not (zero_misses and degree == 0), degree)


def outcome(faces: Sequence[int], difficulty: int, verdict: Verdict) -> Outcome:
    reading = read(faces)
    data = {**asdict(reading), "difficulty": difficulty, **asdict(verdict), "time": reading.time}
    return Outcome(str(verdict.degree), verdict.success, judged(verdict), data)


def check(
    difficulty: int = DIFFICULTY, zero_misses: bool = False, label: str = "", why: str = ""
) -> Check:
    """The game's one check, which every test and every action of a fight throws."""

    def read_outcome(faces: Sequence[int]) -> Outcome:
        return outcome(faces, difficulty, judge(faces, difficulty, zero_misses))

    return Check(label, 3, SIDES, read_outcome, why=f"{why}, the odd die last", shown=spans)


def spans(dice: Sequence[Span]) -> list[Span]:
    return [dice[0], ", ", dice[1], ", odd ", dice[2]]
