"""The hooks. Each only registers things; a plugin implements those that it needs."""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

import pluggy

from oddie._declarations.command import Command
from oddie._declarations.exporter import Exporter
from oddie._declarations.importer import Importer
from oddie._declarations.info import CommandInfo
from oddie._declarations.saved import Saved
from oddie._declarations.turn import Turn
from oddie._game_format import GameFormat
from oddie._hosting.front_end import FrontEnd
from oddie._system import LazySystem, System
from oddie._tables.table import Table
from oddie.ports import TableFile

API_VERSION = 1
"""A plugin that sets `ODDIE_API` to a higher number is not loaded."""

hookspec = pluggy.HookspecMarker("oddie")
hookimpl = pluggy.HookimplMarker("oddie")
"""Marks a function as a plugin's answer to the hook of the same name."""


class PluginManager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """pluggy's careful look at each name in a module is slow, and most are no functions."""
        members = vars(plugin) if isinstance(plugin, ModuleType) else {}
        if name in members and not callable(members[name]):
            return None
        return super().parse_hookimpl_opts(plugin, name)


@hookspec
def oddie_systems() -> Iterable[System[Any] | LazySystem]:
    """Games that `new` can start."""
    return ()


@hookspec
def oddie_game_files() -> Iterable[TableFile]:
    """[Game files](game-files.md) that `new` can start. Each is loaded when it is first played."""
    return ()


@hookspec
def oddie_game_formats() -> Iterable[GameFormat]:
    """Kinds of file that hold a whole game."""
    return ()


@hookspec
def oddie_commands() -> Iterable[Command]:
    """Commands for every game."""
    return ()


@hookspec
def oddie_saved() -> Iterable[Saved[Any]]:
    """The states that those commands keep, so that `peek`, `load` and others can find them."""
    return ()


@hookspec
def oddie_after_command() -> Iterable[Callable[[Turn[Any], CommandInfo], None]]:
    """Functions like `System.after`, for every game."""
    return ()


@hookspec
def oddie_tables() -> Iterable[Table | TableFile]:
    """Tables and decks for every game."""
    return ()


@hookspec
def oddie_importers() -> Iterable[Importer]:
    """File formats that `import` reads."""
    return ()


@hookspec
def oddie_exporters() -> Iterable[Exporter]:
    """Formats that `export` writes."""
    return ()


@hookspec
def oddie_front_ends() -> Iterable[FrontEnd]:
    """Ways to play, each started by `oddie NAME`."""
    return ()
