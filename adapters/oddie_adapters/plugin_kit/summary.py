"""Describes a plugin in a line or two."""

from importlib.metadata import Distribution
from pathlib import Path

from oddie import Table, counted
from oddie.hosting import Catalogue
from oddie_adapters.plugin_kit.sources import Source

_NAMES_SHOWN = 8


def version(source: Source) -> str:
    """Its package's version, or else where it is."""
    if source.entry_point and source.entry_point.metadata_folder:
        return Distribution.at(source.entry_point.metadata_folder).version
    path = source.path or Path()
    return f"{path.parent.name}/{path.name}"


def additions(catalogue: Catalogue, plugin: str) -> str:
    """Such as `system dive (4 commands, 1 table); commands spark, omen`."""
    parts = []
    for what, names in catalogue.additions(plugin).items():
        if what == "systems":
            files = {name: file for file, name in catalogue.game_files(plugin).items()}
            names = [
                f"{name} (in {files[name].name})"
                if name in files
                else f"{name} ({_size(catalogue, name)})"
                for name in names
            ]
        plural = what.replace("_", " ")
        noun = plural.removesuffix("s") if len(names) == 1 else plural
        shown = ", ".join(names[:_NAMES_SHOWN])
        if len(names) > _NAMES_SHOWN:
            shown = f"{shown} and {len(names) - _NAMES_SHOWN:,} more"
        parts.append(f"{noun} {shown}")
    return "; ".join(parts) or "adds nothing"


def systems_but_others_files(catalogue: Catalogue, plugin: str = "") -> list[str]:
    """Other plugins' game files are slow to load, and tell a check nothing."""
    others = (each for each in catalogue.plugins if each != plugin)
    files = {name for each in others for name in catalogue.game_files(each).values()}
    own = catalogue.additions(plugin).get("systems", ())
    return [name for name in catalogue.systems if name in own or name not in files]


def own_tables(catalogue: Catalogue, system: str) -> list[Table]:
    shared = catalogue.tables()
    return [table for id, table in catalogue.tables(system).items() if shared.get(id) is not table]


def _size(catalogue: Catalogue, system: str) -> str:
    commands, tables = catalogue.systems[system].commands, own_tables(catalogue, system)
    return f"{counted(len(commands), 'command')}, {counted(len(tables), 'table')}"
