"""The entry points of the group `oddie`.

`importlib.metadata` would find the same ones, but importing it is a fifth of `oddie roll`.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from pathlib import Path

from msgspec import Struct

GROUP = "oddie"


class EntryPoint(Struct, frozen=True):
    """`value` is `module` or `module:attribute`. `metadata_folder` is its `.dist-info`."""

    name: str
    value: str
    metadata_folder: Path | None = None

    @property
    def module(self) -> str:
        return self.value.partition("[")[0].partition(":")[0].strip()

    @property
    def package(self) -> str:
        return self.module.partition(".")[0]

    def load(self) -> object:
        attributes = self.value.partition("[")[0].partition(":")[2].strip().split(".")
        return reduce(getattr, filter(None, attributes), import_module(self.module))


def installed_entry_points() -> Iterator[EntryPoint]:
    """A package that is on the path twice counts where it is first, as it does for `import`."""
    metadata_folders: dict[str, str] = {}
    for folder in sys.path:
        with suppress(OSError):
            for name in sorted(os.listdir(folder or ".")):  # noqa: PTH208
                if name.endswith((".dist-info", ".egg-info")):
                    package = name.rpartition(".")[0].partition("-")[0].lower().replace(".", "_")
                    metadata_folders.setdefault(package, f"{folder or '.'}/{name}")
    for metadata_folder in metadata_folders.values():
        with suppress(OSError, UnicodeDecodeError):
            yield from _declared_in(metadata_folder)


def _declared_in(metadata_folder: str) -> Iterator[EntryPoint]:
    with open(f"{metadata_folder}/entry_points.txt", encoding="utf-8") as file:  # noqa: PTH123
        text = file.read()
    group = ""
    for line in map(str.strip, text.split("\n")) if GROUP in text else ():
        name, equals, value = line.partition("=")
        if line.startswith("["):
            group = line.strip("[]")
        elif group == GROUP and equals and not line.startswith("#"):
            yield EntryPoint(name.strip(), value.strip(), Path(metadata_folder))
