"""Gathers what plugins register. One that fails is reported, and the rest go on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import pluggy
from msgspec import Struct

from oddie import _hooks
from oddie._declarations.command import Command
from oddie._declarations.exporter import Exporter
from oddie._declarations.front_end import FrontEnd
from oddie._declarations.importer import Importer
from oddie._declarations.system import System
from oddie._errors import PluginError, Refusal
from oddie._ports import TableFile
from oddie._tables.checks import flaws
from oddie._tables.table import Table
from oddie._tables.toml import read_toml

T = TypeVar("T")

DEFAULT_SYSTEM = "freeform"


class Problem(Struct, frozen=True):
    plugin: str
    text: str


class Catalogue:
    """Where two plugins use one name, the first keeps it; in its own games, a system does."""

    def __init__(self, plugins: Iterable[tuple[str, object]]) -> None:
        self.problems: list[Problem] = []
        self._manager = pluggy.PluginManager("oddie")
        self._manager.add_hookspecs(_hooks)
        for name, plugin in plugins:
            self._register(name, plugin)
        systems: dict[str, System[Any]] = self._gather("systems", System, lambda s: [s.name])
        # Freeform registers first, so that no plugin takes its name, but is offered last.
        self.systems = dict(sorted(systems.items(), key=lambda item: item[0] == DEFAULT_SYSTEM))
        self.front_ends = self._gather("front_ends", FrontEnd, lambda end: [end.name])
        self.importers = self._gather("importers", Importer, lambda each: [each.name])
        self.exporters = self._gather("exporters", Exporter, lambda each: [each.name])
        self._shared_commands = self._gather("commands", Command, lambda each: each.names)
        self._commands = {name: self._commands_with(s) for name, s in self.systems.items()}
        self._tables: dict[str | None, dict[str, Table]] = {}

    def commands(self, system: str) -> Mapping[str, Command]:
        """A game's commands, by name and by alias, with its system's own first."""
        return self._commands.get(system, self._shared_commands)

    def tables(self, system: str | None = None) -> Mapping[str, Table]:
        """A game's tables. They are read and checked on first use, which keeps start-up quick."""
        if system not in self._tables:
            if system in self.systems:
                shared = self.tables()
                own = _checked(self.systems[system].tables, shared)
                self._tables[system] = own | {id: t for id, t in shared.items() if id not in own}
            else:
                self._tables[system] = self._shared_tables()
        return self._tables[system]

    def _gather(
        self, what: str, kind: type[T], names: Callable[[T], Iterable[str]]
    ) -> dict[str, T]:
        """What the hook `oddie_WHAT` gives, by name."""
        found: dict[str, T] = {}
        for plugin, items in self._answers(what):
            for item in items:
                if not isinstance(item, kind):
                    self._report(plugin, f"oddie_{what} gave {item!r}, not a {kind.__name__}")
                    continue
                self._add(plugin, found, dict.fromkeys(names(item), item))
        return found

    def _register(self, name: str, plugin: object) -> None:
        try:
            wanted = getattr(plugin, "ODDIE_API", 1)
            if wanted > _hooks.API_VERSION:
                raise PluginError(
                    f"it needs API {wanted}, and this Oddie has {_hooks.API_VERSION}; upgrade Oddie"
                )
            self._manager.register(plugin, name)
        except Exception as error:
            self._report(name, str(error))

    def _answers(self, what: str) -> Iterable[tuple[str, list[Any]]]:
        # Each is called apart, so that one plugin's exception does not lose the others' answers.
        for hook in getattr(self._manager.hook, f"oddie_{what}").get_hookimpls():
            try:
                yield hook.plugin_name, list(hook.function())
            except Exception as error:
                self._report(hook.plugin_name, f"oddie_{what} failed: {error}")

    def _add(self, plugin: str, found: dict[str, T], new: dict[str, T]) -> None:
        for name, item in new.items():
            if found.setdefault(name, item) is not item:
                self._report(plugin, f"the name “{name}” is already taken")

    def _commands_with(self, system: System[Any]) -> dict[str, Command]:
        commands: dict[str, Command] = {}
        for command in system.commands:
            self._add(system.name, commands, dict.fromkeys(command.names, command))
        for name in commands.keys() & self._shared_commands.keys():
            self._report(system.name, f"its command “{name}” hides the one that all games have")
        return commands | {n: c for n, c in self._shared_commands.items() if n not in commands}

    def _shared_tables(self) -> dict[str, Table]:
        tables: dict[str, Table] = {}
        for plugin, sources in self._answers("tables"):
            try:
                self._add(plugin, tables, _checked(sources, tables))
            except PluginError as error:
                self._report(plugin, str(error))
        return tables

    def _report(self, plugin: str, text: str) -> None:
        if Problem(plugin, text) not in self.problems:
            self.problems.append(Problem(plugin, text))


def _checked(sources: Sequence[Table | TableFile], others: Mapping[str, Table]) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    files: dict[str, str] = {}
    for source in sources:
        name = source.id if isinstance(source, Table) else source.name
        try:
            for table in _tables_in(source):
                if table.id in tables:
                    raise Refusal(f"[{table.id}] is in {files[table.id]} too; rename one.")
                tables[table.id], files[table.id] = table, name
        except (Refusal, OSError, UnicodeDecodeError) as error:
            raise PluginError(f"{name}: {error}") from None
    for table in tables.values():
        for flaw in flaws(table, lambda id: tables.get(id) or others.get(id)):
            raise PluginError(f"{files[table.id]}: in [{table.id}], {flaw.text}")
    return tables


def _tables_in(source: Table | TableFile) -> list[Table]:
    if isinstance(source, Table):
        return [source]
    return read_toml(source.read_bytes().decode("utf-8-sig"))
