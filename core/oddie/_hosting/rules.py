"""Finds the rules that a game plays by: an installed system, a built-in file, or its own copy."""

from collections.abc import Iterator, Mapping
from typing import Any

from oddie._declarations.game_source import GameSource
from oddie._engine.game_file import GameFile
from oddie._engine.loaded_system import LoadedSystem
from oddie._errors import Refusal
from oddie._game_format import BadGameFile, GameFormat, Mistake
from oddie._hosting.copies import Copies
from oddie._hosting.game_files import InstalledFiles
from oddie._hosting.names import Names
from oddie._hosting.problems import Problems
from oddie._hosting.systems import Systems
from oddie._system import System, is_absent


class HostedRules:
    """The engine's `Rules`, where each method is explained."""

    def __init__(
        self,
        systems: Systems,
        files: InstalledFiles,
        formats: Mapping[str, GameFormat],
        names: Names,
    ) -> None:
        self._systems = systems
        self._files = files
        self._names = names
        self._given_way: dict[str, LoadedSystem] = {}
        self.formats = formats
        self.listings = systems.listings
        self.loaded = systems.loaded
        self.copy = Copies(formats, systems.set_up_apart).of

    def is_file(self, name: str) -> bool:
        return name in self._files.by_name

    def without_a_copy(self, name: str) -> LoadedSystem:
        built_in = self._files.built_in.get(name)
        if built_in is None or self._files.by_name.get(name, built_in) is built_in:
            return self.loaded(name)
        # Another file has taken the name. Its games keep copies, so this one is the built-in's.
        if name not in self._given_way:
            self._given_way[name] = self._systems.set_up_apart(built_in.read(self.base_for))
        return self._given_way[name]

    def source_to_keep(self, name: str) -> GameSource | None:
        system = self._systems[name]
        if is_absent(system) and self.is_file(name):
            file = self._files.by_name[name].document.name
            raise Refusal(f"{file} has mistakes. To list them, run: oddie plugin check {file}")
        is_built_in = self._names.owners["systems", name] in self._names.built_in
        return None if is_built_in else system.source

    def base_for(self, file: GameFile, name: str) -> GameFile | System[Any] | None:
        files = self._files
        # A built-in's games keep no copy, so what it extends must not depend on other plugins.
        if name == file.listing.name or file in files.built_in.values():
            base = files.built_in.get(name) or files.by_name.get(name)
            return None if base is file else base
        return files.by_name.get(name) or self._systems.get(name)

    def mistakes_in(self, file: GameFile, system: System[Any]) -> list[Mistake]:
        checked = file.format.check(system) if file.format.check else ()
        return sorted([*checked, *self._faults(file, system)])

    def _faults(self, file: GameFile, system: System[Any]) -> Iterator[Mistake]:
        """In its tables, and in its commands' names."""
        problems = Problems()
        _ = self._systems.set_up_apart(system, problems).tables
        return (Mistake(file.line_with(each.name), each.text) for each in problems.found)

    def check(self, file: GameFile) -> list[Mistake]:
        try:
            return self.mistakes_in(file, file.read(self.base_for))
        except BadGameFile as bad:
            return list(bad.mistakes)
