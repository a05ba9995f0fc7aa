"""Loads the installed plugins, and those in the data folder."""

import sys
from pathlib import Path

from oddie import printable
from oddie.hosting import Catalogue, Problem
from oddie_adapters.plugin_kit.sources import Source, catalogue_of, in_folder, installed

FOLDER = "plugins"


def find_plugins(home: Path | None = None) -> list[Source]:
    return [*installed(), *(in_folder(home.absolute() / FOLDER) if home else ())]


def load_catalogue(home: Path | None = None) -> Catalogue:
    return catalogue_of(find_plugins(home))


def report_problems(catalogue: Catalogue) -> None:
    """Prints one line for each faulty plugin: now, or when its tables are first read."""
    reported = set()

    def report(problem: Problem) -> None:
        if problem.plugin not in reported:
            reported.add(problem.plugin)
            line = f"Plugin {problem.plugin}: {problem} (see: oddie plugin list)"
            print(printable(line), file=sys.stderr)

    catalogue.watch(report)
