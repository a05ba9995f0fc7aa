"""Blocks together with their audience, as a reply gathers them and the log keeps them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from oddie._messages.audience import Audience, Viewer
from oddie._messages.blocks import Block


class Told(Struct, frozen=True):
    """Something that was said, and to whom."""

    audience: Audience
    """Who may read it."""
    blocks: Sequence[Block]
    """What was said."""


def heard(told: Iterable[Told], viewer: Viewer) -> list[Block]:
    return [block for each in told if each.audience.admits(viewer) for block in each.blocks]
