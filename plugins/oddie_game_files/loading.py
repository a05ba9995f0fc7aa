"""From a file, or a game's own copy of one, to a system."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import json

from oddie import Document, Refusal, System, clipped
from oddie.formats import BadGameFile, GameSource, Mistake
from oddie_game_files.file.layers import Layers
from oddie_game_files.listing import FORMAT
from oddie_game_files.play.system import system_of
from oddie_game_files.rules.model import Rulebook
from oddie_game_files.rules.rulebook import read_rulebook


def read(document: Document, find: Callable[[str], System[Any] | None]) -> System[Any]:
    return reopen(json.encode([document.text, *_extended(document.text, find)]))


def _extended(text: str, find: Callable[[str], System[Any] | None]) -> list[str]:
    """The texts of the games that a file extends."""
    own = Layers([text])
    about = own.values.get("game")
    name = about.get("extends") if isinstance(about, dict) else None
    if not (name and isinstance(name, str)):
        return []
    base = find(name)
    if base and base.source and base.source.format == FORMAT:
        return _texts(base.source.data)
    reason = (
        f"{base.title} is not a game file, so it cannot be extended."
        if base
        else f"there is no game “{clipped(name)}” to extend. Check its name, or import it first."
    )
    raise BadGameFile([own.mistake(("game", "extends"), reason)])


def _texts(data: bytes) -> list[str]:
    try:
        return json.decode(data, type=list[str]) or [""]
    except (msgspec.MsgspecError, UnicodeError):
        raise Refusal("This game's copy of its rules is damaged. Import its file again.") from None


@lru_cache(maxsize=2)  # An import reads a file, checks it and starts it.
def _rulebook(data: bytes) -> Rulebook:
    return read_rulebook(Layers(_texts(data)))


def reopen(data: bytes) -> System[Any]:
    return system_of(_rulebook(data), GameSource(FORMAT, data))


def check(system: System[Any]) -> Iterable[Mistake]:
    from oddie_game_files.reach import unreached

    return unreached(_rulebook(system.source.data)) if system.source else ()
