"""What `plugin check` finds in a plugin's game files, and where."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from oddie.hosting import Catalogue, Problem
from oddie_adapters.plugin_kit.bot.findings import Finding
from oddie_adapters.plugin_kit.locations import LocatedFinding, Location


class GameFiles:
    def __init__(self, catalogue: Catalogue, plugin: str) -> None:
        names = catalogue.game_files(plugin)
        self._paths = {name: Path(str(file)).resolve() for file, name in names.items()}
        self._mistakes = {Path(str(file)).resolve(): catalogue.mistakes(file) for file in names}

    def __contains__(self, system: str) -> bool:
        return system in self._paths

    def findings(self) -> Iterator[LocatedFinding]:
        for path, mistakes in self._mistakes.items():
            for each in mistakes:
                finding = Finding(each.text, is_note=each.is_note)
                yield LocatedFinding(Location(path, each.line), finding)

    def has_mistakes(self, system: str) -> bool:
        path = self._paths.get(system)
        return path is not None and not all(each.is_note for each in self._mistakes[path])

    def explains(self, problem: Problem) -> bool:
        """Whether `findings` says the same, with its line."""
        if problem.kind == "systems":
            return not problem.file and self.has_mistakes(problem.name)
        return any(
            each.text == problem.text or (problem.kind, problem.file) == ("game_files", path.name)
            for path, mistakes in self._mistakes.items()
            for each in mistakes
        )

    def locate(self, system: str, finding: Finding) -> LocatedFinding:
        """One of the bot's, with the fix for someone who writes no code."""
        finding = replace(finding, text=finding.for_a_file or finding.text)
        return LocatedFinding(Location(self._paths[system], finding.line), finding)
