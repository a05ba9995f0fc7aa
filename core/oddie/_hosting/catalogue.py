"""Gathers what plugins register. One that fails is reported, and the rest go on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any, TypeVar

import pluggy

from oddie._commands import LISTED_LAST
from oddie._declarations.command import Command, described, is_essential
from oddie._declarations.exporter import Exporter
from oddie._declarations.importer import Importer
from oddie._declarations.info import CommandInfo
from oddie._declarations.saved import Saved
from oddie._declarations.turn import Turn
from oddie._engine.engine import Engine
from oddie._errors import FAULTS, PluginError
from oddie._hosting import core_plugin, hooks, validation
from oddie._hosting.front_end import FrontEnd
from oddie._hosting.saved_states import Owners, undeclared_states
from oddie._hosting.validation import Problem
from oddie._saves.states import Claim
from oddie._system import DEFAULT_SYSTEM, System, is_own, saved_state
from oddie._tables.table import Table
from oddie.ports import Clock, Dice, Store, TableFile

T = TypeVar("T", System[Any], Command, FrontEnd, Importer, Exporter)

CORE = "oddie"


class Catalogue:
    """The core's own commands, and all that some plugins add. Each plugin is a name and a module.

    A built-in quietly gives way to another plugin that has the same name for something. Any other
    clash is reported, and the first keeps the name. In its own games, a system's command wins.
    """

    def __init__(self, plugins: Iterable[tuple[str, object]] = ()) -> None:
        self.problems: list[Problem] = []
        """What is wrong with the plugins. Faults in tables are found when those are first read."""
        self.plugins: list[str] = []
        """The names of those that loaded, in order. The first is `oddie`, the core itself."""
        self._built_in: set[str] = set()
        self._watchers: list[Callable[[Problem], None]] = []
        self._owners: dict[tuple[str, str], str] = {}
        self._tables: dict[str | None, dict[str, Table]] = {}
        self._command_info: dict[str, dict[str, CommandInfo]] = {}
        self._reading = RLock()
        self._manager = pluggy.PluginManager("oddie")
        self._manager.add_hookspecs(hooks)
        for name, plugin in ((CORE, core_plugin), *plugins):
            with self._blaming(name):
                self._register(name, plugin)
        systems: dict[str, System[Any]] = self._gather("systems", System)
        self.systems: Mapping[str, System[Any]] = dict(
            sorted(systems.items(), key=lambda item: item[0] == DEFAULT_SYSTEM)
        )
        """What `new` can start, by name, in the order that it offers them."""
        commands, last = self._gather("commands", Command), set(LISTED_LAST)
        self._shared_commands = dict(sorted(commands.items(), key=lambda item: item[1] in last))
        self.front_ends: Mapping[str, FrontEnd] = self._gather("front_ends", FrontEnd)
        """The ways to play, by name."""
        self.importers: Mapping[str, Importer] = self._gather("importers", Importer)
        """The formats that `import` reads, by name."""
        self.exporters: Mapping[str, Exporter] = self._gather("exporters", Exporter)
        """The formats that `export` writes, by name."""
        self.after_command: Sequence[Callable[[Turn[Any]], None]] = [
            function for _, function in self._answers("after_command")
        ]
        self._commands = {name: self._commands_with(s) for name, s in self.systems.items()}
        self._state_owners = Owners()
        self.saved: Sequence[Saved[Any]] = self._gather_saved()
        """The states that plugins keep beside a system's own."""

    def engine(self, store: Store, dice: Dice, clock: Clock, *, strict: bool = False) -> Engine:
        """An engine that plays these plugins' games. `strict` lets a plugin's exception through."""
        return Engine(self, store, dice, clock, strict=strict)

    def commands(self, system: str) -> Mapping[str, Command]:
        """A system's commands, by name and by alias, its own first. With "", those of all games."""
        return self._commands.get(system, self._shared_commands)

    def command_info(self, system: str) -> Mapping[str, CommandInfo]:
        if system not in self._command_info:
            own = self.systems.get(system)
            self._command_info[system] = {
                name: described(each, of_a_system=own is not None and is_own(own, each))
                for name, each in self.commands(system).items()
            }
        return self._command_info[system]

    def tables(self, system: str | None = None) -> Mapping[str, Table]:
        """A system's tables, or those of all games. They are read and checked on first use."""
        with self._reading:
            if system not in self._tables:
                self._tables[system] = self._read_tables(system)
            return self._tables[system]

    def claim_of(self, saved: Saved[Any]) -> Claim:
        return self._state_owners.claim_of(saved)

    def read_all_tables(self) -> None:
        """Reads every system's tables. After this, `problems` is complete."""
        for system in (None, *self.systems):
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
        """Adds a problem, such as that a plugin could not be imported."""
        problem = Problem(plugin, text, file)
        if problem not in self.problems:
            self.problems.append(problem)
            for watcher in self._watchers:
                watcher(problem)

    @contextmanager
    def _blaming(self, plugin: str, doing: str = "", file: str = "") -> Iterator[None]:
        try:
            yield
        except FAULTS as error:
            self.report(plugin, doing + validation.explained(error), file)

    def _register(self, name: str, plugin: object) -> None:
        if name in self.plugins:
            raise PluginError("another plugin has this name, and keeps it. Rename or remove one.")
        validation.check_version(plugin)
        try:
            self._manager.register(plugin, name)
        except pluggy.PluginValidationError:
            self._manager.unregister(name=name)
            raise PluginError("a hook is a plain function with no arguments. Make it so.") from None
        self.plugins.append(name)
        if getattr(plugin, "ODDIE_BUILT_IN", False):
            self._built_in.add(name)
        for reason in validation.idle_hooks(plugin):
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
                validation.check_answer(what, item, kind)
                if isinstance(item, FrontEnd) and item.name in self._shared_commands:
                    if plugin in self._built_in:
                        continue
                    raise PluginError(
                        f"its front end “{item.name}” has a command's name. Rename it."
                    )
                for name in item.names if isinstance(item, Command) else [item.name]:
                    holder = found.get(name)
                    firm = isinstance(holder, Command) and is_essential(holder)
                    if self._claim(plugin, what, name, yielding=not firm):
                        found[name] = item
        return found

    def _claim(self, plugin: str, what: str, name: str, *, yielding: bool, file: str = "") -> bool:
        """Whether the plugin gets the name. `yielding`: a built-in gives way to any other."""
        owner = self._owners.get((what, name))
        if owner is None or (yielding and self._gives_way(owner, plugin)):
            self._owners[what, name] = plugin
            return True
        if not (yielding and self._gives_way(plugin, owner)):
            kind = what.replace("_", " ")
            reason = f"“{name}” is already taken, among the {kind} of {owner}. Rename it."
            self.report(plugin, reason, file)
        return False

    def _gives_way(self, plugin: str, to: str) -> bool:
        return plugin in self._built_in and to not in self._built_in

    def _commands_with(self, system: System[Any]) -> dict[str, Command]:
        plugin = self._owners["systems", system.name]
        commands: dict[str, Command] = {}
        for command in system.commands:
            for name in command.names:
                if name in self._shared_commands and not self._wins(plugin, system, name):
                    continue
                if commands.setdefault(name, command) is not command:
                    reason = f"{system.name} has two commands called “{name}”. Rename one."
                    self.report(plugin, reason)
        return commands | {n: c for n, c in self._shared_commands.items() if n not in commands}

    def _wins(self, plugin: str, system: System[Any], name: str) -> bool:
        """Whether a system's command takes the place of one that all games have."""
        other = self._owners["commands", name]
        if is_essential(self._shared_commands[name]):
            reason = f"its command “{name}” clashes with one that all games need. Rename it."
            self.report(plugin, reason)
            return False
        if self._built_in.isdisjoint((plugin, other)):
            later = max(plugin, other, key=self.plugins.index)
            reason = f"in {system.name}, that game's “{name}” hides {other}'s. Rename one."
            self.report(later, reason)
        # The default system has no rules of its own that another plugin's command could break.
        return not (system.name == DEFAULT_SYSTEM and self._gives_way(plugin, other))

    def _gather_saved(self) -> list[Saved[Any]]:
        for name, system in self.systems.items():
            self._note_state(self._owners["systems", name], saved_state(system))
        declared = list(self._answers("saved"))
        for plugin in self.plugins:
            if plugin not in self._built_in:
                module = self._manager.get_plugin(plugin)
                found = undeclared_states(module, self._commands_of(plugin))
                declared += [(plugin, saved) for saved in found]
        saved: list[Saved[Any]] = []
        for plugin, each in declared:
            with self._blaming(plugin):
                validation.check_answer("saved", each, Saved)
                self._note_state(plugin, each)
                saved.append(each)
        return list(dict.fromkeys(saved))

    def _note_state(self, plugin: str, saved: Saved[Any]) -> None:
        for other in self._state_owners.add(saved, plugin):
            if other == plugin:
                self.report(plugin, f"it has two saved states called “{saved.name}”. Rename one.")
            elif self._built_in.isdisjoint((plugin, other)):
                self.report(
                    plugin,
                    f"{other} also has a saved state called “{saved.name}”. Oddie keeps their data "
                    "apart, but one should be renamed in its next version.",
                )

    def _commands_of(self, plugin: str) -> Iterator[Command]:
        for (what, name), owner in self._owners.items():
            if owner == plugin and what == "commands":
                yield self._shared_commands[name]
            elif owner == plugin and what == "systems":
                yield from self.systems[name].commands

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
                read = validation.tables_in(source)
            for table in read:
                if shared is not None and table.id in tables:
                    self.report(plugin, f"[{table.id}] is there twice. Rename one.", file)
                # Commands rely on the shape of the tables that they roll on, so none gives way.
                elif shared is not None or self._claim(
                    plugin, "tables", table.id, yielding=False, file=file
                ):
                    tables[table.id], origins[table.id] = table, (plugin, file)
        tables |= {id: table for id, table in (shared or {}).items() if id not in tables}
        for id, (plugin, file) in origins.items():
            faults = []
            with self._blaming(plugin, f"in [{id}], ", file):
                faults = list(validation.table_faults(tables[id], tables.get))
            for fault in faults:
                self.report(plugin, fault, file)
        return tables
