"""Where a plugin comes from: an installed package, or a path."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from msgspec import Struct, toml

import oddie
from oddie import PluginError
from oddie.hosting import Catalogue, describe_error
from oddie_adapters.plugin_kit.entry_points import GROUP, EntryPoint, installed_entry_points

FAULTS = (Exception, SystemExit)
"""All that a plugin may raise without stopping the program."""
PROJECT_FILE = "pyproject.toml"

BUILT_IN_PACKAGES = (
    "oddie_solo",
    "oddie_referee",
    "oddie_journal",
    "oddie_odds",
    "oddie_adapters",
    "oddie_palace_run",
    "oddie_labyrinthiathan",
    "oddie_sparks",
    "oddie_game_files",
    "oddie_shelf",
)


class Source(Struct, frozen=True):
    """A plugin that has not been loaded yet. It has an `entry_point`, a `path`, or both."""

    name: str
    load: Callable[[], object]
    entry_point: EntryPoint | None = None
    path: Path | None = None
    """The file or folder that holds all of it."""


def catalogue_of(sources: Sequence[Source]) -> Catalogue:
    plugins: list[tuple[str, object]] = []
    failures = []
    # A plugin's stray print must not spoil `oddie run --json`.
    with redirect_stdout(sys.stderr):
        for source in sources:
            try:
                plugins.append((source.name, source.load()))
            except FAULTS as error:
                failures.append((source.name, f"it could not be imported: {describe_error(error)}"))
        catalogue = Catalogue(plugins)
    for failure in failures:
        catalogue.report(*failure)
    return catalogue


def installed() -> list[Source]:
    """Those that ship with Oddie come first, since menus and help follow this order."""
    points = sorted(installed_entry_points(), key=_rank)
    return [Source(point.name, point.load, point) for point in points]


def _rank(point: EntryPoint) -> int:
    return (
        BUILT_IN_PACKAGES.index(point.package)
        if point.package in BUILT_IN_PACKAGES
        else len(BUILT_IN_PACKAGES)
    )


def in_folder(folder: Path) -> Iterator[Source]:
    """Each file or folder in the data folder's `plugins/` that is a plugin."""
    try:
        paths = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        yield _failing(folder, error)
        return
    for path in filter(_is_visible, paths):
        try:
            # A TOML file beside a script of the same name is that script's own.
            if path.suffix != ".toml" or path.with_suffix(".py") not in paths:
                yield from at_path(path)
        except (OSError, PluginError) as error:
            yield _failing(path, error)


def at_path(path: Path) -> list[Source]:
    """The plugins in a project, a package, a script, or TOML files; none in anything else."""
    if not path.is_dir():
        if path.suffix == ".py":
            return [Source(_name_of(path), partial(_script, path), path=path)]
        files = [path] if path.suffix.lower() == ".toml" else []
    elif (path / PROJECT_FILE).is_file():
        return _in_project(path)
    elif (path / "__init__.py").is_file():
        return [Source(_name_of(path), partial(_package, path), path=path)]
    else:
        files = [file for file in files_in(path) if file.suffix.lower() == ".toml"]
    return [Source(_name_of(path), partial(_TomlFiles, files), path=path)] if files else []


def files_in(folder: Path) -> list[Path]:
    """At any depth, without those that editors and archivers leave behind."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def _is_visible(path: Path) -> bool:
    return not path.name.startswith((".", "_"))


def _name_of(path: Path) -> str:
    name = path.name if path.is_dir() else path.stem
    return name.replace("_", "-").removeprefix("oddie-")


def _failing(path: Path, error: Exception) -> Source:
    def load() -> object:
        raise error

    return Source(_name_of(path), load, path=path)


class _TomlFiles:
    """Each is a game if a format knows it for one, and otherwise tables."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._files = files

    @oddie.hookimpl
    def oddie_tables(self) -> Sequence[Path]:
        return self._files

    @oddie.hookimpl
    def oddie_game_files(self) -> Sequence[Path]:
        return self._files


def _script(path: Path) -> ModuleType:
    """Runs a file under a name that hides no other module, and leaves no stale bytecode."""
    module = ModuleType(f"oddie-script-{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Type annotations are resolved through this.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def _package(path: Path) -> ModuleType:
    """Imports a package or module under its own name, from this path and no other."""
    name, file = (path.name, path / "__init__.py") if path.is_dir() else (path.stem, path)
    loaded = sys.modules.get(name)
    if loaded and Path(getattr(loaded, "__file__", None) or "").resolve() == file.resolve():
        return loaded
    if loaded or name in sys.stdlib_module_names:
        raise PluginError(f"another module is called {name}. Rename or remove one.")
    spec = spec_from_file_location(name, file)
    assert spec, "any .py file has a spec"
    assert spec.loader, "and a loader"
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


class _Project(Struct, rename="kebab"):
    entry_points: dict[str, dict[str, str]] = {}


class _ProjectFile(Struct):
    project: _Project | None = None


def _in_project(folder: Path) -> list[Source]:
    try:
        project = toml.decode((folder / PROJECT_FILE).read_bytes(), type=_ProjectFile).project
    except ValueError as error:
        raise PluginError(f"{PROJECT_FILE} cannot be read ({error}). Correct it.") from None
    points = project.entry_points.get(GROUP) if project else None
    if not points:
        raise PluginError(
            f"{PROJECT_FILE} names no plugin. Under [project.entry-points.oddie], "
            'add a line like: my-game = "oddie_my_game"'
        )
    return [_at_entry_point(folder, EntryPoint(name, value)) for name, value in points.items()]


def _at_entry_point(folder: Path, point: EntryPoint) -> Source:
    top = point.package
    roots = [folder, *filter(_is_visible, sorted(folder.iterdir()))]
    packages = [root / top for root in roots if (root / top / "__init__.py").is_file()]
    found = packages or [root / f"{top}.py" for root in roots if (root / f"{top}.py").is_file()]
    if not found:
        raise PluginError(
            f"{PROJECT_FILE} names the module “{top}”, which is not in this folder. "
            "Correct the line under [project.entry-points.oddie]."
        )

    def load() -> object:
        _package(found[0])
        return point.load()

    return Source(point.name, load, point, found[0])
