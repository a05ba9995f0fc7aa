"""Finds the installed plugins."""

from importlib.metadata import EntryPoint, entry_points

from oddie import _commands
from oddie._engine.catalogue import Catalogue, Problem

_OURS = ("oddie_adapters", "oddie_palace_run", "oddie_labyrinthiathan", "oddie_sparks")


def load_catalogue() -> Catalogue:
    plugins: list[tuple[str, object]] = [("oddie", _commands)]
    failures = []
    # The first to register a name keeps it, so those that ship with Oddie go first.
    for point in sorted(entry_points(group="oddie"), key=_rank):
        try:
            plugins.append((point.name, point.load()))
        except (Exception, SystemExit) as error:
            failures.append(Problem(point.name, f"it could not be imported: {error}"))
    catalogue = Catalogue(plugins)
    catalogue.problems += failures
    return catalogue


def _rank(point: EntryPoint) -> int:
    package = point.module.partition(".")[0]
    return _OURS.index(package) if package in _OURS else len(_OURS)
