"""Finds the installed plugins."""

from importlib.metadata import entry_points

from oddie import _commands
from oddie._engine.catalogue import Catalogue, Problem


def load_catalogue() -> Catalogue:
    plugins: list[tuple[str, object]] = [("oddie", _commands)]
    failures = []
    # The first to register a name keeps it, so those that ship with Oddie go first.
    for point in sorted(entry_points(group="oddie"), key=lambda p: not p.module.startswith(_OURS)):
        try:
            plugins.append((point.name, point.load()))
        except (Exception, SystemExit) as error:
            failures.append(Problem(point.name, f"it could not be imported: {error}"))
    catalogue = Catalogue(plugins)
    catalogue.problems += failures
    return catalogue


_OURS = ("oddie_adapters", "oddie_palace_run", "oddie_labyrinthiathan", "oddie_sparks")
