"""The text that a game was made from, for a system that is data and no code."""

from msgspec import Struct


class GameSource(Struct, frozen=True):
    """All that a `GameFormat` needs to make a system again. A game keeps a copy of it."""

    format: str
    """The name of that format."""
    data: bytes
    """What to give to its `open`. It holds any game that this one extends."""
