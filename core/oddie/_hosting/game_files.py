"""The game files that plugins bring. Start-up only lists them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from oddie._declarations.importer import Document
from oddie._engine.game_file import Bases, GameFile
from oddie._errors import PluginError, Refusal
from oddie._game_format import GameFormat
from oddie._hosting import validation
from oddie._hosting.names import Names
from oddie._hosting.problems import Problems
from oddie._system import LazySystem
from oddie._tables.decoding import decoded
from oddie.ports import TableFile

_KIND = "game_files"


class InstalledFiles:
    def __init__(self, formats: Mapping[str, GameFormat], names: Names, problems: Problems) -> None:
        self._formats = formats
        self._names = names
        self._problems = problems
        self.by_name: dict[str, GameFile] = {}
        self.built_in: dict[str, GameFile] = {}
        """Even those that have given way, since they are still played and extended."""
        self.recognised: list[tuple[str, TableFile, GameFile]] = []
        """Each with its plugin, whether or not it could take its name."""
        self._others: list[tuple[str, TableFile]] = []

    def gather(self, answers: Iterable[tuple[str, Any]], bases: Bases) -> dict[str, LazySystem]:
        for plugin, path in answers:
            with self._problems.blaming(plugin, file=getattr(path, "name", ""), kind=_KIND):
                self._add(plugin, path)
        return {name: _lazy(file, bases) for name, file in self.by_name.items()}

    def _add(self, plugin: str, path: TableFile) -> None:
        if not hasattr(path, "read_bytes"):
            raise PluginError(f"oddie_game_files gave {path!r}, not a file. Give a pathlib.Path.")
        file = self._read(path)
        if file is None:
            self._others.append((plugin, path))
            return
        self.recognised.append((plugin, path, file))
        name = file.listing.name
        validation.check_system_name(name)
        if plugin in self._names.built_in:
            self.built_in[name] = file
        if self._names.claim(plugin, "systems", name, yielding=True, file=path.name):
            self.by_name[name] = file

    def _read(self, path: TableFile) -> GameFile | None:
        try:
            data = path.read_bytes()
            document = Document(path.name, decoded(data)[0], data)
        except (OSError, Refusal):
            return None
        return GameFile.recognised(document, self._formats.values())

    def tables_among(self, answers: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
        """A plugin may offer one file as a game and as tables. It is tables if it is no game."""
        offered = list(answers)
        for plugin, path in self._others:
            if (plugin, path) not in offered:
                reason = "it cannot be read as a game file. Check its path, and how it starts."
                self._problems.report(plugin, reason, path.name, kind=_KIND)
        games = [(plugin, path) for plugin, path, _ in self.recognised]
        return (each for each in offered if each not in games)


def _lazy(file: GameFile, bases: Bases) -> LazySystem:
    listing = file.listing
    title = listing.title or listing.name
    return LazySystem(
        listing.name, partial(file.read, bases), title, listing.summary, listing.group
    )
