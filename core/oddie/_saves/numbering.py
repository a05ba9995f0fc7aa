"""The numbers by which players name the log's entries. None counts what its reader cannot know.

An entry that the table heard, and that was no secret, is in the table's series: 1, 2, 3. Any other
is in a series of each player who sent it or was told it (p1, p2), and, if the referee was told, in
the referee's (r1, r2). The series do not depend on who holds the seat, so no number ever changes.
"""

import re
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from oddie._messages.audience import Audience, Viewer
from oddie._patterns import lazy_pattern

_TABLE, _REFEREE = "table", "referee"
"""A player's series is called by their id, which has a colon and so is neither of these."""
NUMBER = lazy_pattern(r"#?([pr]?)([0-9]{1,12})", re.IGNORECASE)


class _Addressed(Protocol):
    @property
    def audience(self) -> Audience: ...


class Numbered(Protocol):
    """As much of an entry as its numbers depend on."""

    @property
    def number(self) -> int: ...
    @property
    def player(self) -> str: ...
    @property
    def secret(self) -> bool: ...
    @property
    def told(self) -> Sequence[_Addressed]: ...


class Counts(Struct, omit_defaults=True):
    """How far each series has got. It is part of the save format."""

    through: int = 0
    """The last entry of the log that has been counted. An older release counted none."""
    table_through: int = 0
    """The last that was in the table's series."""
    lengths: dict[str, int] = {}

    def add(self, entry: Numbered) -> list[str]:
        """Counts the next entry, and gives the keys under which to index it.

        Of a run of the table's entries only the first is indexed, so most commands write no index.
        """
        keys = []
        for series in _series_of(entry):
            self.lengths[series] = self.lengths.get(series, 0) + 1
            if series != _TABLE or self.table_through != entry.number - 1:
                keys.append(_key(series, self.lengths[series]))
            if series == _TABLE:
                self.table_through = entry.number
        self.through = entry.number
        return keys

    def latest(self, entry: Numbered, viewer: Viewer) -> str:
        """What a viewer calls the last entry counted; empty if it is in no series of theirs."""
        series = _series_of(entry)
        if _TABLE in series:
            return str(self.lengths.get(_TABLE, 0))
        if any(not told.audience.table and told.audience.admits(viewer) for told in entry.told):
            for letter, each in _private_series(viewer).items():
                if each in series:
                    return f"{letter}{self.lengths.get(each, 0)}"
        return ""

    def next_of_the_referee(self) -> str:
        return f"r{self.lengths.get(_REFEREE, 0) + 1}"

    def take_back(self, entry: Numbered) -> None:
        for series in _series_of(entry):
            self.lengths[series] = self.lengths.get(series, 0) - 1

    def key_of(self, typed: str, viewer: Viewer) -> str | None:
        """The index's key for a number that a viewer has typed, if their series goes so far."""
        found = NUMBER.fullmatch(typed)
        series = found and {"": _TABLE, **_private_series(viewer)}.get(found[1].lower())
        if found and series and 0 < int(found[2]) <= self.lengths.get(series, 0):
            return _key(series, int(found[2]))
        return None


def _series_of(entry: Numbered) -> list[str]:
    private = [told.audience for told in entry.told if not told.audience.table]
    if len(private) < len(entry.told) and not entry.secret:
        return [_TABLE]
    players = (entry.player, *(id for audience in private for id in audience.players))
    referee = [_REFEREE] if any(audience.referee for audience in private) else []
    return [*dict.fromkeys(id for id in players if ":" in id), *referee]


def _private_series(viewer: Viewer) -> dict[str, str]:
    own = {"p": viewer.player} if viewer.player else {}
    return own | ({"r": _REFEREE} if viewer.secrets else {})


def _key(series: str, position: int) -> str:
    """The table's keys are bare numbers, which sort before all the others."""
    return f"{position:012}" if series == _TABLE else f"of/{series}/{position}"
