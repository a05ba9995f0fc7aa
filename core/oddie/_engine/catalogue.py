"""Gathers what plugins register. One that fails is reported, and the rest go on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from threading import RLock
from typing import Any, TypeVar

import pluggy

from oddie import _hooks
from oddie._declarations.command import Command
from oddie._declarations.exporter import Exporter
from oddie._declarations.front_end import FrontEnd
from oddie._declarations.importer import Importer
from oddie._declarations.system import System
from oddie._engine import vetting
from oddie._engine.vetting import Problem as Problem
from oddie._errors import PluginError
from oddie._tables.table import Table
from oddie.ports import TableFile

T = TypeVar("T", System[Any], Command, FrontEnd, Importer, Exporter)

DEFAULT_SYSTEM = "freeform"

_WAYS_OUT = ("new", "switch", "games", "help")
"""No system may hide these, or its players could never leave."""


class Catalogue:
    """Where two plugins use one name, the first keeps it; in its own games, a system does."""

    def __init__(self, plugins: Iterable[tuple[str, object]]) -> None:
        self.problems: list[Problem] = []
        self.plugins: list[str] = []
        """Those that loaded, in order."""
        self._watchers: list[Callable[[Problem], None]] = []
        self._owners: dict[tuple[str, str], str] = {}
        self._tables: dict[str | None, dict[str, Table]] = {}
        self._reading = RLock()
        self._manager = pluggy.PluginManager("oddie")
        self._manager.add_hookspecs(_hooks)
        for name, plugin in plugins:
            with self._blaming(name):
                self._register(name, plugin)
        systems: dict[str, System[Any]] = self._gather("systems", System)
        # Freeform registers first, so that no plugin takes its name, but is offered last.
        self.systems = dict(sorted(systems.items(), key=lambda item: item[0] == DEFAULT_SYSTEM))
        self._shared_commands = self._gather("commands", Command)
        self.front_ends = self._gather("front_ends", FrontEnd)
        self.importers = self._gather("importers", Importer)
        self.exporters = self._gather("exporters", Exporter)
        self._commands = {name: self._commands_with(s) for name, s in self.systems.items()}

    def commands(self, system: str) -> Mapping[str, Command]:
        """A game's commands, by name and by alias, with its system's own first."""
        return self._commands.get(system, self._shared_commands)

    def tables(self, system: str | None = None) -> Mapping[str, Table]:
        """A game's tables. They are read and checked on first use, which keeps start-up quick."""
        with self._reading:
            if system not in self._tables:
                self._tables[system] = self._read_tables(system)
            return self._tables[system]

    def read_all_tables(self) -> None:
        """After this, `problems` is complete."""
        for system in self.systems:
            self.tables(system)

    def additions(self, plugin: str) -> dict[str, list[str]]:
        """The names that a plugin has added, under each hook's: `systems`, `tables` and so on."""
        self.tables()
        found = defaultdict(list)
        for (what, name), owner in self._owners.items():
            alias = what == "commands" and self._shared_commands[name].name != name
            if owner == plugin and not alias:
                found[what].append(name)
        return dict(found)

    def watch(self, watcher: Callable[[Problem], None]) -> None:
        """Has `watcher` told of each problem once: those known now, and those found later."""
        self._watchers.append(watcher)
        for problem in self.problems:
            watcher(problem)

    def report(self, plugin: str, text: str, file: str = "") -> None:
        problem = Problem(plugin, text, file)
        if problem not in self.problems:
            self.problems.append(problem)
            for watcher in self._watchers:
                watcher(problem)

    @contextmanager
    def _blaming(self, plugin: str, doing: str = "", file: str = "") -> Iterator[None]:
        try:
            yield
        except vetting.FAULTS as error:
            self.report(plugin, doing + vetting.explained(error), file)

    def _register(self, name: str, plugin: object) -> None:
        if name in self.plugins:
            raise PluginError("another plugin has this name, and keeps it. Rename or remove one.")
        vetting.check_version(plugin)
        try:
            self._manager.register(plugin, name)
        except pluggy.PluginValidationError:
            self._manager.unregister(name=name)
            raise PluginError("a hook is a plain function with no arguments. Make it so.") from None
        self.plugins.append(name)
        for reason in vetting.idle_hooks(plugin):
            self.report(name, reason)

    def _answers(self, what: str) -> Iterator[tuple[str, Any]]:
        # Each is called apart, so that one plugin's exception does not lose the others' answers.
        for hook in getattr(self._manager.hook, f"oddie_{what}").get_hookimpls():
            items = []
            with self._blaming(hook.plugin_name, f"oddie_{what} failed: "):
                answer = hook.function()
                if not isinstance(answer, Iterable) or isinstance(answer, str):
                    raise PluginError("it gave no list. Return one, even of a single thing.")
                items = list(answer)
            yield from ((hook.plugin_name, item) for item in items)

    def _gather(self, what: str, kind: type[T]) -> dict[str, T]:
        """What the hook `oddie_WHAT` gives, by name."""
        found: dict[str, T] = {}
        for plugin, item in self._answers(what):
            with self._blaming(plugin):
                if not isinstance(item, kind):
                    raise PluginError(f"oddie_{what} gave {item!r}, not a {kind.__name__}.")
                if isinstance(item, System):
                    vetting.check_system(item)
                if isinstance(item, FrontEnd) and item.name in self._shared_commands:
                    raise PluginError(
                        f"its front end “{item.name}” has a command's name. Rename it."
                    )
                for name in item.names if isinstance(item, Command) else [item.name]:
                    if self._claim(plugin, what, name):
                        found[name] = item
        return found

    def _claim(self, plugin: str, what: str, name: str, file: str = "") -> bool:
        if owner := self._owners.get((what, name)):
            kind = what.replace("_", " ")
            self.report(
                plugin, f"“{name}” is already taken, among the {kind} of {owner}. Rename it.", file
            )
        else:
            self._owners[what, name] = plugin
        return not owner

    def _commands_with(self, system: System[Any]) -> dict[str, Command]:
        plugin = self._owners["systems", system.name]
        commands: dict[str, Command] = {}
        for command in system.commands:
            for name in command.names:
                if name in self._shared_commands:
                    self._report_hiding(plugin, system.name, name)
                if name not in _WAYS_OUT and commands.setdefault(name, command) is not command:
                    self.report(
                        plugin, f"{system.name} has two commands called “{name}”. Rename one."
                    )
        return commands | {n: c for n, c in self._shared_commands.items() if n not in commands}

    def _report_hiding(self, plugin: str, system: str, name: str) -> None:
        """Blames whichever of the two plugins came later."""
        other = self._owners["commands", name]
        if self.plugins.index(other) > self.plugins.index(plugin):
            self.report(other, f"in {system}, that game's “{name}” hides its command. Rename it.")
        else:
            does = "clashes with" if name in _WAYS_OUT else "hides"
            self.report(plugin, f"its command “{name}” {does} one that all games have. Rename it.")

    def _read_tables(self, system: str | None) -> dict[str, Table]:
        if system is None:
            return self._checked(self._answers("tables"), None)
        if system not in self.systems:
            return dict(self.tables())
        plugin = self._owners["systems", system]
        return self._checked(
            ((plugin, each) for each in self.systems[system].tables), self.tables()
        )

    def _checked(
        self, sources: Iterable[tuple[str, Table | TableFile]], shared: Mapping[str, Table] | None
    ) -> dict[str, Table]:
        """A file that cannot be read is left out. A table with a gap still rolls, so is kept."""
        tables: dict[str, Table] = {}
        origins: dict[str, tuple[str, str]] = {}
        for plugin, source in sources:
            file = getattr(source, "name", "")
            read: tuple[Table, ...] = ()
            with self._blaming(plugin, file=file):
                read = vetting.tables_in(source)
            for table in read:
                if shared is not None and table.id in tables:
                    self.report(plugin, f"[{table.id}] is there twice. Rename one.", file)
                elif shared is not None or self._claim(plugin, "tables", table.id, file):
                    tables[table.id], origins[table.id] = table, (plugin, file)
        tables |= {id: table for id, table in (shared or {}).items() if id not in tables}
        for id, (plugin, file) in origins.items():
            faults = []
            with self._blaming(plugin, f"in [{id}], ", file):
                faults = list(vetting.table_faults(tables[id], tables.get))
            for fault in faults:
                self.report(plugin, fault, file)
        return tables
