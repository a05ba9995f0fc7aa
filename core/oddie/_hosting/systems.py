"""The systems that plugins register, each set up on first use, with the commands of its games."""

from collections.abc import Iterator, Mapping
from functools import partial
from threading import RLock
from typing import Any

from oddie._declarations.command import Command, is_essential
from oddie._engine.loaded_system import LoadedSystem
from oddie._errors import PluginError
from oddie._game_format import GameListing
from oddie._hosting import validation
from oddie._hosting.names import CORE, Names
from oddie._hosting.problems import Problems
from oddie._hosting.saved_states import SavedStates
from oddie._hosting.tables import PluginTables
from oddie._system import DEFAULT_SYSTEM, LazySystem, System, absent_system


class Systems(Mapping[str, System[Any]]):
    def __init__(
        self,
        declared: Mapping[str, System[Any] | LazySystem],
        shared_commands: Mapping[str, Command],
        tables: PluginTables,
        names: Names,
        problems: Problems,
        states: SavedStates,
    ) -> None:
        self._declared = dict(sorted(declared.items(), key=lambda item: item[0] == DEFAULT_SYSTEM))
        self._shared_commands = shared_commands
        self._tables = tables
        self._names = names
        self._problems = problems
        self._states = states
        self._ready: dict[str, LoadedSystem] = {}
        self._lock = RLock()
        self.listings = {
            name: GameListing(name, each.title, each.summary, each.group)
            for name, each in self._declared.items()
        }
        self.eager = {name: self[name] for name, e in declared.items() if isinstance(e, System)}
        """Those that are not lazy. They are set up at once, so their faults are known at once."""

    def __getitem__(self, name: str) -> System[Any]:
        if name not in self._declared:
            raise KeyError(name)
        return self.loaded(name).system

    def __contains__(self, name: object) -> bool:
        return name in self._declared

    def __iter__(self) -> Iterator[str]:
        return iter(self._declared)

    def __len__(self) -> int:
        return len(self._declared)

    def loaded(self, name: str) -> LoadedSystem:
        if name not in self._declared:
            return self.set_up_apart(absent_system(name))
        if name not in self._ready:
            with self._lock:
                self._ready[name] = self._ready.get(name) or self._set_up_declared(name)
        return self._ready[name]

    def _set_up_declared(self, name: str) -> LoadedSystem:
        declared, plugin = self._declared[name], self._names.owners["systems", name]
        system = declared if isinstance(declared, System) else self._load(declared, plugin)
        loaded = self._set_up(system, plugin, self._problems)
        # One with a source outlives its plugin, so that plugin must not own its state.
        if not system.source:
            self._states.add(loaded.saved, plugin)
        return loaded

    def set_up_apart(self, system: System[Any], problems: Problems | None = None) -> LoadedSystem:
        """One that no plugin registered. Its faults are looked for only to tell `problems`."""
        return self._set_up(system, CORE, problems)

    def _set_up(self, system: System[Any], plugin: str, problems: Problems | None) -> LoadedSystem:
        commands = self._commands_with(system, plugin, problems or Problems())
        tables = partial(self._tables.of_system, system, plugin, problems)
        return LoadedSystem(system, commands, tables, self._names.is_built_in_command)

    def _load(self, lazy: LazySystem, plugin: str) -> System[Any]:
        doing = f"{lazy.name} could not be loaded: "
        with self._problems.blaming(plugin, doing, kind="systems", name=lazy.name):
            system = lazy.load()
            validation.check_answer("systems", system, System)
            if system.name != lazy.name:
                raise PluginError(f"it gave a system called “{system.name}”. Use one name.")
            return system
        return absent_system(lazy.name)

    def _commands_with(
        self, system: System[Any], plugin: str, problems: Problems
    ) -> dict[str, Command]:
        commands: dict[str, Command] = {}
        for command in system.commands:
            for name in command.names:
                shared = self._shared_commands.get(name)
                # Where both would give way, the game's own is the one that its players need.
                if shared and (
                    (command.gives_way and not shared.gives_way)
                    or not self._wins(plugin, system, name, problems)
                ):
                    continue
                if commands.setdefault(name, command) is not command:
                    reason = f"{system.name} has two commands called “{name}”. Rename one."
                    problems.report(plugin, reason, kind="commands", name=name)
        return commands | {n: c for n, c in self._shared_commands.items() if n not in commands}

    def _wins(self, plugin: str, system: System[Any], name: str, problems: Problems) -> bool:
        """Whether a system's command takes the place of one that all games have."""
        other = self._names.owners["commands", name]
        if is_essential(self._shared_commands[name]):
            reason = f"its command “{name}” clashes with one that all games need. Rename it."
            problems.report(plugin, reason, kind="commands", name=name)
            return False
        if self._names.is_worth_reporting(plugin, other):
            later = max(plugin, other, key=self._names.plugins.index)
            reason = f"in {system.name}, that game's “{name}” hides {other}'s. Rename one."
            problems.report(later, reason, kind="commands", name=name)
        # The default system has no rules of its own that another plugin's command could break.
        return not (system.name == DEFAULT_SYSTEM and self._names.gives_way(plugin, to=other))
