"""How much one person may ask of a bot."""

from enum import Enum, auto

from oddie_chat.recent import Recent

MEGABYTE = 2**20
_MINUTE = 60


class Verdict(Enum):
    ADMIT = auto()
    REFUSE = auto()
    IGNORE = auto()
    """They have been refused within the last minute, and know why."""


class Allowance:
    """Lets each person do something `per_minute` times at once, and then at that rate."""

    def __init__(self, per_minute: int) -> None:
        self._most = per_minute
        self._people: Recent[tuple[float, float, float]] = Recent()

    def judge(self, person: str, at: float) -> Verdict:
        """`at` is when they sent it, so that what piled up while the bot was down is no flood."""
        left, then, refused = self._people.get(person, (self._most, at, float("-inf")))
        left = min(self._most, left + max(0, at - then) * self._most / _MINUTE)
        if left >= 1:
            verdict, left = Verdict.ADMIT, left - 1
        elif at - refused >= _MINUTE:
            verdict, refused = Verdict.REFUSE, at
        else:
            verdict = Verdict.IGNORE
        self._people.set(person, (left, max(at, then), refused))
        return verdict
