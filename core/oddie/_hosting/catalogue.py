"""Calls the hooks, and holds all that plugins register."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pluggy

from oddie._commands import LISTED_LAST
from oddie._declarations.command import Command, is_essential
from oddie._declarations.exporter import Exporter
from oddie._declarations.importer import Importer
from oddie._declarations.info import CommandInfo
from oddie._declarations.saved import Saved
from oddie._declarations.turn import Turn
from oddie._engine.engine import Engine
from oddie._errors import PluginError
from oddie._game_format import GameFormat, Mistake
from oddie._hosting import core_plugin, hooks, validation
from oddie._hosting.front_end import FrontEnd
from oddie._hosting.game_files import InstalledFiles
from oddie._hosting.names import CORE, Names
from oddie._hosting.problems import Problems
from oddie._hosting.rules import HostedRules
from oddie._hosting.saved_states import SavedStates, undeclared_states
from oddie._hosting.systems import Systems
from oddie._hosting.tables import PluginTables
from oddie._hosting.validation import Problem
from oddie._saves.states import Claim
from oddie._system import LazySystem, System
from oddie._tables.table import Table
from oddie.ports import Clock, Dice, Store, TableFile

if TYPE_CHECKING:
    from logging import Logger


class Catalogue:
    """The core's own commands, and all that some plugins add. Each plugin is a name and a module.

    A built-in quietly gives way to another plugin that has the same name for something. Any other
    clash is reported, and the first keeps the name. In its own games, a system's command wins.
    """

    def __init__(self, plugins: Iterable[tuple[str, object]] = ()) -> None:
        self._problems = Problems()
        self._names = Names(self._problems)
        self._states = SavedStates(self._names, self._problems)
        self.problems: list[Problem] = self._problems.found
        """What is wrong with the plugins. Faults in tables and lazy systems are found on use."""
        self.plugins: list[str] = self._names.plugins
        """The names of those that loaded, in order. The first is `oddie`, the core itself."""
        self._manager = hooks.PluginManager("oddie")
        self._manager.add_hookspecs(hooks)
        for name, plugin in ((CORE, core_plugin), *plugins):
            with self._problems.blaming(name):
                self._register(name, plugin)
        systems = self._gather("systems", System, LazySystem)
        commands, last = self._gather("commands", Command), set(LISTED_LAST)
        self._shared_commands: dict[str, Command] = dict(
            sorted(commands.items(), key=lambda item: item[1] in last)
        )
        self.game_formats: Mapping[str, GameFormat] = self._gather("game_formats", GameFormat)
        """The kinds of file that hold a whole game, by name."""
        files = self._files = InstalledFiles(self.game_formats, self._names, self._problems)
        systems |= files.gather(self._answers("game_files"), lambda *of: self.rules.base_for(*of))
        self._tables = PluginTables(
            lambda: files.tables_among(self._answers("tables")), self._names, self._problems
        )
        self._systems = Systems(
            systems, self._shared_commands, self._tables, self._names, self._problems, self._states
        )
        self.systems: Mapping[str, System[Any]] = self._systems
        """The installed games that `new` can start, by name."""
        self.rules: HostedRules = HostedRules(self._systems, files, self.game_formats, self._names)
        self.front_ends: Mapping[str, FrontEnd] = self._gather("front_ends", FrontEnd)
        """The ways to play, by name."""
        self.importers: Mapping[str, Importer] = self._gather("importers", Importer)
        """The formats that `import` reads, by name."""
        self.exporters: Mapping[str, Exporter] = self._gather("exporters", Exporter)
        """The formats that `export` writes, by name."""
        self.after_command: Sequence[tuple[str, Callable[[Turn[Any], CommandInfo], None]]] = list(
            self._answers("after_command")
        )
        self.saved: Sequence[Saved[Any]] = self._gather_saved()
        """The states that plugins keep beside a system's own."""

    def engine(
        self,
        store: Store,
        dice: Dice,
        clock: Clock,
        *,
        strict: bool = False,
        sleep: Callable[[float], None] | None = None,
        logger: Callable[[], "Logger"] | None = None,
    ) -> Engine:
        """An engine that plays these plugins' games. `strict` lets a plugin's exception through.

        Where processes share the store, give `time.sleep`, so that quick commands can wait for a
        slow one that they would otherwise starve. `logger` is asked, at each fault, where to log
        it. The default is the logger `oddie`.
        """
        return Engine(self, store, dice, clock, strict=strict, sleep=sleep, logger=logger)

    def commands(self, system: str) -> Mapping[str, Command]:
        """A system's commands, by name and by alias, its own first. With "", those of all games."""
        return self._systems.loaded(system).commands

    def tables(self, system: str | None = None) -> Mapping[str, Table]:
        """A system's tables, or those of all games. They are read and checked on first use."""
        if system is None or system not in self._systems:
            return self._tables.shared()
        return self._systems.loaded(system).tables

    def game_files(self, plugin: str) -> dict[TableFile, str]:
        """A plugin's game files, even those with mistakes, and the name that each gives itself."""
        found = self._files.recognised
        return {path: file.listing.name for owner, path, file in found if owner == plugin}

    def mistakes(self, game_file: TableFile) -> list[Mistake]:
        """All that is wrong or doubtful in one of `game_files`, in the order of its lines."""
        found = (file for _, path, file in self._files.recognised if path == game_file)
        return self.rules.check(next(found))

    def is_built_in(self, command: str) -> bool:
        """Whether the command of this name that all games have comes with Oddie."""
        return self._names.is_built_in_command(command)

    def claim_of(self, saved: Saved[Any]) -> Claim:
        return self._states.claim_of(saved)

    def read_all_tables(self) -> None:
        """Loads every system, and reads its tables. After this, `problems` is complete."""
        for system in (None, *self.systems):
            self.tables(system)

    def additions(self, plugin: str) -> dict[str, list[str]]:
        """The names that a plugin has added, under each hook's: `systems`, `tables` and so on."""
        self.tables()
        found = defaultdict(list)
        for (what, name), owner in self._names.owners.items():
            alias = what == "commands" and self._shared_commands[name].name != name
            if owner == plugin and not alias:
                found[what].append(name)
        return dict(found)

    def watch(self, watcher: Callable[[Problem], None]) -> None:
        """Has `watcher` told of each problem once: those known now, and those found later."""
        self._problems.watch(watcher)

    def report(self, plugin: str, text: str, file: str = "") -> None:
        """Adds a problem, such as that a plugin could not be imported."""
        self._problems.report(plugin, text, file)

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
            self._names.built_in.add(name)
        for hook, reason in validation.idle_hooks(plugin):
            self._problems.report(name, reason, kind="hooks", name=hook)

    def _answers(self, what: str) -> Iterator[tuple[str, Any]]:
        # Each is called apart, so that one plugin's exception does not lose the others' answers.
        name = f"oddie_{what}"
        for hook in getattr(self._manager.hook, name).get_hookimpls():
            items = []
            with self._problems.blaming(
                hook.plugin_name, f"{name} failed: ", kind="hooks", name=name
            ):
                answer = hook.function()
                if not isinstance(answer, Iterable) or isinstance(answer, str):
                    raise PluginError("it gave no list. Return one, even of a single thing.")
                items = list(answer)
            yield from ((hook.plugin_name, item) for item in items)

    def _gather(self, what: str, *kinds: type) -> dict[str, Any]:
        """What the hook `oddie_WHAT` gives, by name."""
        found: dict[str, Any] = {}
        for plugin, item in self._answers(what):
            with self._problems.blaming(plugin, kind=what, name=getattr(item, "name", "")):
                validation.check_answer(what, item, *kinds)
                if isinstance(item, FrontEnd) and item.name in self._shared_commands:
                    if plugin in self._names.built_in:
                        continue
                    raise PluginError(
                        f"its front end “{item.name}” has a command's name. Rename it."
                    )
                for name in item.names if isinstance(item, Command) else [item.name]:
                    holder = found.get(name)
                    firm = isinstance(holder, Command) and is_essential(holder)
                    if self._names.claim(plugin, what, name, yielding=not firm):
                        found[name] = item
        return found

    def _gather_saved(self) -> list[Saved[Any]]:
        declared = list(self._answers("saved"))
        for plugin in self.plugins:
            if plugin not in self._names.built_in:
                module = self._manager.get_plugin(plugin)
                found = undeclared_states(module, self._commands_of(plugin))
                declared += [(plugin, saved) for saved in found]
        saved: list[Saved[Any]] = []
        for plugin, each in declared:
            with self._problems.blaming(plugin, kind="saved"):
                validation.check_answer("saved", each, Saved)
                self._states.add(each, plugin)
                saved.append(each)
        return list(dict.fromkeys(saved))

    def _commands_of(self, plugin: str) -> Iterator[Command]:
        for (what, name), owner in self._names.owners.items():
            if owner == plugin and what == "commands":
                yield self._shared_commands[name]
            elif owner == plugin and what == "systems" and name in self._systems.eager:
                yield from self.systems[name].commands
