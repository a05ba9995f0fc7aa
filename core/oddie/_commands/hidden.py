"""What a game keeps secret, for `peek` and the referee's journal."""

from collections.abc import Iterator
from typing import Any

from oddie._commands.kit.state import KIT
from oddie._engine.view import View, sitting_of
from oddie._messages.blocks import Aside, Block, Heading


def secrets_in(view: View[Any]) -> Iterator[Block]:
    """The system's own secrets, and then the solo kit's."""
    if own := sitting_of(view).system.secrets:
        yield from own(view)
    kit = view.saved(KIT)
    rows = [
        *(("thread", each.name) for each in kit.threads if each.secret and not each.closed),
        *(("character", each.name) for each in kit.npcs if each.secret and not each.closed),
        *(("clock", f"{each.name} {each.face}") for each in kit.clocks if each.secret),
        *(("counter", f"{c.sheet} {c.name} {c.reading}".strip()) for c in kit.counters if c.secret),
    ]
    if rows:
        yield Heading("Kept secret")
        yield from (Aside(f"{kind}: {what}") for kind, what in rows)
