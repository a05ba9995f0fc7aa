"""Finds the file and line, in one plugin, of something that is wrong with it."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from traceback import extract_tb
from typing import Any

from msgspec import Struct

from oddie.hosting import Problem
from oddie_adapters.plugin_kit.bot.findings import Finding
from oddie_adapters.plugin_kit.source_code import SourceCode
from oddie_adapters.plugin_kit.sources import Source, files_in

_CLASSES = {
    "systems": "System",
    "saved": "Saved",
    "front_ends": "FrontEnd",
    "importers": "Importer",
    "exporters": "Exporter",
}
"""For each `Problem.kind` that is declared by calling a class, the name of that class."""


class Location(Struct, frozen=True):
    file: Path
    line: int = 0
    """0 for the file as a whole."""

    def __str__(self) -> str:
        here = Path.cwd().resolve()
        file = os.path.relpath(self.file, here) if here in self.file.parents else self.file
        return f"{file}:{self.line}" if self.line else str(file)


class LocatedFinding(Struct, frozen=True):
    location: Location
    finding: Finding


def root_of(source: Source) -> Path | None:
    """The file or folder that holds a plugin. An installed one must have been imported."""
    if source.path or source.entry_point is None:
        return source.path
    file = getattr(sys.modules.get(source.entry_point.module), "__file__", None)
    if file is None:
        return None
    return Path(file).parent if Path(file).name == "__init__.py" else Path(file)


class PluginFiles:
    def __init__(self, root: Path) -> None:
        self.files = files_in(root) if root.is_dir() else [root]
        if root.suffix == ".py":
            self.files += root.parent.glob("*.toml")
        self.code = SourceCode([f for f in self.files if f.suffix == ".py" and not _is_test(f)])
        self._main = root / "__init__.py" if root / "__init__.py" in self.files else root

    def describe(self, problem: Problem) -> tuple[Location, str]:
        """Where a problem is, and its text, which names a table file only if that is missing."""
        location = self._first(self._declarations(problem))
        return location, problem.text if location.file.name == problem.file else str(problem)

    def locate(self, code: Callable[..., Any] | None, error: BaseException | None) -> Location:
        """The deepest of the plugin's own lines in an error's traceback, or else that of `code`."""
        lines = []
        if compiled := getattr(code, "__code__", None):
            lines.append((compiled.co_filename, compiled.co_firstlineno))
        if error:
            lines += [(each.filename, each.lineno) for each in extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            lines.append((error.filename, error.lineno))
        resolved = [(Path(str(file)).resolve(), line or 0) for file, line in reversed(lines)]
        own = (each for each in resolved if each[0] in self.files)
        return self._first(chain(own, self.code.calls("System")))

    def _first(self, candidates: Iterator[tuple[Path, int]]) -> Location:
        return Location(*next(candidates, (self._main, 0)))

    def _declarations(self, problem: Problem) -> Iterator[tuple[Path, int]]:
        """The lines that may declare what a problem is about, likeliest first."""
        code, name = self.code, problem.name
        if problem.kind == "tables":
            yield from self._table_headings(name, problem.file)
        if problem.file or problem.kind == "tables":
            yield from ((file, 0) for file in self.files if file.name == problem.file)
        elif problem.kind in _CLASSES:
            yield from code.calls(_CLASSES[problem.kind], given=name)
        else:
            yield from code.functions(name)
        if name:
            yield from code.strings(name)
        if problem.kind != "tables":
            yield from code.functions(f"oddie_{problem.kind}")
            yield from code.calls("System")

    def _table_headings(self, id: str, file_name: str) -> Iterator[tuple[Path, int]]:
        heading = re.compile(rf'^\s*+\[(?:tables\.)?"?{re.escape(id)}"?[.\]]')
        for file in self.files:
            if file.is_file() and (file.name == file_name if file_name else file.suffix == ".toml"):
                for number, row in enumerate(file.read_bytes().splitlines(), 1):
                    if heading.match(row.decode("utf-8-sig", "replace")):
                        yield file, number


def _is_test(file: Path) -> bool:
    return file.name.startswith(("test_", "conftest."))
