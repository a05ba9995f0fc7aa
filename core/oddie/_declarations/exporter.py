"""A format that `export` writes, and the journal that it is given.

The journal is cut to its edition before an exporter sees it, so no exporter can leak a secret.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from oddie._messages.blocks import Block, File
from oddie._messages.maps import Map


class Passage(Struct, frozen=True, kw_only=True):
    """What one command told. It holds no file and no map."""

    at: float
    """Seconds since 1970."""
    speaker: str
    character: str | None
    command: str
    """Empty where the passage goes on from the one before."""
    blocks: Sequence[Block]
    secret: bool = False
    """The table never heard this, so it is only in the referee's edition."""


class Scene(Struct, frozen=True):
    """A stretch of the story. The opening one may have no title."""

    title: str
    passages: Sequence[Passage]


class Journal(Struct, frozen=True, kw_only=True):
    """A game's story, without what was undone."""

    title: str
    system: str
    credit: str
    players: Sequence[str]
    referee: str | None
    cast: dict[str, str | None]
    """Each character, and the name of their player if they have one."""
    sheets: Sequence[Block]
    chart: Map | None
    scenes: Sequence[Scene]
    fiction: bool
    """Whether rolls and rules are left out."""
    secrets: bool
    """Whether this is the referee's edition."""


@dataclass(frozen=True, eq=False)
class Exporter:
    """`export NAME FILE` calls `write(journal, FILE)`, which gives that file and any others.

    `suffix` ends the file's name when the player gives none. `write` may raise `Refusal`.
    """

    name: str
    summary: str
    suffix: str | Callable[[Journal], str]
    write: Callable[[Journal, str], Sequence[File]]
