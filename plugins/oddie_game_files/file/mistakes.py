"""Collects what is wrong with a file, so that all of it can be told at once."""

from collections.abc import Iterable

from oddie import clipped, listed, nearest, printable
from oddie.formats import BadGameFile, Mistake
from oddie_game_files import limits
from oddie_game_files.file.layers import Layers
from oddie_game_files.file.positions import Path

_NAMES_LISTED = 12


class Mistakes:
    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self.found: dict[Mistake, None] = {}
        self._times = 0

    def add(self, path: Path, text: str, *, is_note: bool = False) -> None:
        self.found[self._layers.mistake(path, printable(text), is_note=is_note)] = None
        self._times += 1  # One in a shared roll is found again for each move.
        if len(self.found) >= limits.MISTAKES or self._times >= 5 * limits.MISTAKES:
            self.refuse_if_any()

    def refuse_if_any(self) -> None:
        if self.found:
            raise BadGameFile(sorted(self.found))

    def unknown(self, path: Path, noun: str, name: str, known: Iterable[str], fix: str) -> None:
        """Adds that nothing has this name, with what may have been meant or else `fix`."""
        self.add(path, f"there is no {noun} “{clipped(name)}”. {guess(name, known) or fix}")


def guess(name: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = nearest(name.lower(), names) or [e for e in names if _differ_in_one_letter(name, e)]
    return f"Did you mean {listed(close[:2], 'or')}?" if close else ""


def _differ_in_one_letter(one: str, other: str) -> bool:
    """In a short name, that is too much of it for `nearest`."""
    return len(one) == len(other) > 2 and sum(map(str.__ne__, one, other)) == 1


def some(names: Iterable[str], joiner: str = "or") -> str:
    every = list(names)
    more = len(every) > _NAMES_LISTED
    return listed([*every[:_NAMES_LISTED], "others"] if more else every, joiner)
