"""Waiting: between messages, and after a fault."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

FIRST_DELAY_SECONDS = 0.25
LONGEST_DELAY_SECONDS = 30.0


class Pace(NamedTuple):
    """At most `messages` in any `seconds`, among all that name this pace."""

    of: str
    messages: int
    seconds: float


class Pacer:
    def __init__(self) -> None:
        self._sent: OrderedDict[Pace, deque[float]] = OrderedDict()

    async def wait(self, *paces: Pace) -> None:
        while (delay := self.take(monotonic(), *paces)) > 0:
            await asyncio.sleep(delay)

    def take(self, now: float, *paces: Pace) -> float:
        """Counts a message and gives 0, or else gives the seconds until there is room for one."""
        self._forget(now)
        full = (pace for pace in paces if len(self._sent.get(pace, ())) == pace.messages)
        delay = max((self._sent[pace][0] + pace.seconds - now for pace in full), default=0)
        if delay > 0:
            return delay
        for pace in paces:
            self._sent.setdefault(pace, deque(maxlen=pace.messages)).append(now)
            self._sent.move_to_end(pace)
        return 0

    def _forget(self, now: float) -> None:
        while self._sent:
            pace, times = next(iter(self._sent.items()))
            if times[-1] + pace.seconds > now:
                return
            del self._sent[pace]


def delays(longest: float = LONGEST_DELAY_SECONDS) -> Iterator[float]:
    """How long to wait after each of a run of faults."""
    delay = FIRST_DELAY_SECONDS
    while True:
        yield delay
        delay = min(delay * 2, longest)


async def pause(seconds: float, unless: asyncio.Event) -> bool:
    """Sleeps, and tells whether the event cut that short."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await unless.wait()
    return unless.is_set()
