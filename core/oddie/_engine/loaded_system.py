"""A system that is ready to play, whether it is installed or is one game's own copy.

What is worked out from a system is kept here. In a global cache, it would outlive a forgotten copy.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from oddie._declarations.command import Command, described
from oddie._declarations.info import CommandInfo
from oddie._system import System, is_own, saved_state
from oddie._tables.table import Table


class LoadedSystem:
    def __init__(
        self,
        system: System[Any],
        commands: Mapping[str, Command],
        read_tables: Callable[[], Mapping[str, Table]],
        is_built_in: Callable[[str], bool],
    ) -> None:
        self.system = system
        self.saved = saved_state(system)
        self.commands = commands
        """All that its games have, by name and by alias, its own first."""
        self._read_tables = read_tables
        self._is_built_in = is_built_in
        self._described: dict[tuple[Command, str], CommandInfo] = {}

    def info_of(self, command: Command, name: str) -> CommandInfo:
        """A command as it is known by one of its names."""
        if (command, name) not in self._described:
            self._described[command, name] = described(
                command, of_a_system=is_own(self.system, command), built_in=self._is_built_in(name)
            )
        return self._described[command, name]

    @cached_property
    def command_info(self) -> Mapping[str, CommandInfo]:
        return {name: self.info_of(each, name) for name, each in self.commands.items()}

    @cached_property
    def tables(self) -> Mapping[str, Table]:
        """Its own, and those of all games."""
        return self._read_tables()
