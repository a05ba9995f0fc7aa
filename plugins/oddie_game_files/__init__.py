"""Games as TOML files. All but `listing` is imported only when such a game is read or played."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import oddie
from oddie import GameFormat
from oddie_game_files.listing import FORMAT, listing

if TYPE_CHECKING:
    from oddie.formats import Mistake

ODDIE_BUILT_IN = True


def _read(
    document: oddie.Document, find: Callable[[str], oddie.System[Any] | None]
) -> oddie.System[Any]:
    from oddie_game_files.loading import read

    return read(document, find)


def _open(data: bytes) -> oddie.System[Any]:
    from oddie_game_files.loading import reopen

    return reopen(data)


def _check(system: oddie.System[Any]) -> "Iterable[Mistake]":
    from oddie_game_files.loading import check

    return check(system)


def _schema() -> Mapping[str, Any]:
    from oddie_game_files.file.schema import schema

    return schema()


@oddie.hookimpl
def oddie_game_formats() -> Iterable[GameFormat]:
    return [
        GameFormat(
            name=FORMAT, listing=listing, read=_read, open=_open, check=_check, schema=_schema
        )
    ]
