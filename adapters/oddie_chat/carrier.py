"""What the courier needs from a network, and the ways in which a message can fail to go."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from oddie import Letter as Letter
from oddie_chat.pacing import Pace

Part = TypeVar("Part")


class Later(Exception):
    """A passing fault. The part is sent again after `seconds`, or else after a growing delay."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Closed(Exception):
    """The reader cannot be reached yet. Their letters wait for a new one, or for `Desk.ring`."""


class Undeliverable(Exception):
    """This letter will never go, and is thrown away."""


class Carrier(Protocol[Part]):
    def parts(self, letter: Letter) -> Sequence[Part]:
        """A letter as the network's messages: the same ones each time. Called off the loop."""

    def paces(self, letter: Letter) -> Sequence[Pace]:
        """The network's limits that each of its parts counts against."""

    async def send(self, letter: Letter, part: Part, number: int) -> None:
        """Sends one part, numbered from 0, or raises `Later`, `Closed` or `Undeliverable`."""

    async def held(self, letter: Letter) -> None:
        """Hears of each new letter that has to wait because its reader is `Closed`."""
