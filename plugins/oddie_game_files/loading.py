"""From a file to a system."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from oddie import Document, System
from oddie.formats import GameListing, GameSource, Mistake
from oddie_game_files.listing import FORMAT, listing


class _State(Struct):
    pass


def read(document: Document, find: Callable[[str], System[Any] | None]) -> System[Any]:
    return reopen(document.text.encode())


def reopen(data: bytes) -> System[Any]:
    about = listing(Document("", data.decode())) or GameListing("")
    return System(
        name=about.name,
        title=about.title,
        summary=about.summary,
        group=about.group,
        state=_State,
        commands=[],
        source=GameSource(FORMAT, data),
    )


def check(system: System[Any]) -> Iterable[Mistake]:
    return []
