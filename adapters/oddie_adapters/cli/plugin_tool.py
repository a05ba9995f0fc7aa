"""`oddie plugin`: make, check and list plugins."""

import json
from pathlib import Path

import click

from oddie import PluginError, Refusal, clipped, counted, printable
from oddie.hosting import Problem
from oddie_adapters.cli.host import Program
from oddie_adapters.cli.plugins import FOLDER, find_plugins
from oddie_adapters.plugin_kit import summary
from oddie_adapters.plugin_kit.bot.random_play import MOVES
from oddie_adapters.plugin_kit.check import PluginCheck
from oddie_adapters.plugin_kit.locations import PluginFiles, root_of
from oddie_adapters.plugin_kit.scaffold import scaffold, scaffold_game_file
from oddie_adapters.plugin_kit.sources import Source, at_path, catalogue_of


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
def plugin() -> None:
    pass


@plugin.command()
@click.argument("name")
@click.option("--toml", is_flag=True, help="Write the game file NAME.toml, which needs no Python.")
@click.pass_obj
def new(program: Program, name: str, toml: bool) -> None:
    """Write oddie-NAME/: a small game, with a test, ready to install."""
    if toml:
        file = scaffold_game_file(name, Path(), program.catalogue)
        _say(f"Made {file}, a small game to change into yours. To check it, and then play it:")
        for line in (f"oddie plugin check {file}", f"oddie import {file}", f"oddie new {name}"):
            _say(f"  {line}")
        return
    folder = scaffold(name, Path(), program.catalogue)
    _say(f"Made {folder}/. Next, in the Python environment that has Oddie:")
    for line in (f"oddie plugin check {folder}", f"pip install -e ./{folder}", f"oddie new {name}"):
        _say(f"  {line}")


@plugin.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--moves",
    type=click.IntRange(1),
    default=MOVES,
    show_default=True,
    help="How many moves the bot makes alone, in company, and with a referee.",
)
@click.pass_obj
def check(program: Program, path: Path, moves: int) -> int:
    """Find the faults in a game file, a package, a .py file or a folder of TOML.

    This runs the plugin's code. It exits 1 if there is a fault; a note may be nothing.
    """
    try:
        sources = at_path(path.resolve())
    except (PluginError, OSError) as error:
        raise Refusal(f"{path}: {error}") from None
    if not sources and path.name.lower().endswith(".toml.txt"):
        raise Refusal(f"Your editor has added .txt to the name. Rename the file to {path.stem}.")
    if not sources and path.suffix == ".transcript":
        raise Refusal(f"A transcript is a test. Install pytest, and run: pytest {path}")
    if not sources:
        raise Refusal(
            f"{path} is no plugin. Name a game file, a package, a .py file or a folder of TOML."
        )
    everyone = find_plugins(program.home)
    faults = 0
    for source in sources:
        others = [each for each in (*everyone, *sources) if not _is_copy(each, source, sources)]
        faults += _report(source, PluginCheck(source, others, moves))
    return 1 if faults else 0


def _is_copy(other: Source, source: Source, siblings: list[Source]) -> bool:
    """Whether it is the plugin under check, or an installed form of something at its path."""
    if other in siblings:
        return other is source
    modules = {each.path.stem for each in siblings if each.path}
    installed = other.entry_point and other.entry_point.package in modules
    return bool(installed) or (other.entry_point is None and other.name == source.name)


def _report(source: Source, check: PluginCheck) -> int:
    """Prints what a check finds, and gives the number of faults."""
    results = check.run()
    for each in results:
        text = f"note: {each.finding.text}" if each.finding.is_note else each.finding.text
        _say(f"{each.location}: {text}")
        if each.finding.after:
            _say(f"  after: {each.finding.after}")
    faults = sum(not each.finding.is_note for each in results)
    verdict = counted(faults, "fault") if faults else "no faults"
    _say(" ".join([f"{source.name}: {verdict}.", *check.play_summaries]))
    return faults


@plugin.command()
@click.argument("format", default="toml")
@click.pass_obj
def schema(program: Program, format: str) -> None:
    """Print the JSON Schema of a game file, with which an editor can complete one."""
    schemas = {name: e.schema for name, e in program.catalogue.game_formats.items() if e.schema}
    if format not in schemas:
        raise Refusal(
            f"There is no schema for “{clipped(format)}”. Name one of: {', '.join(schemas)}."
        )
    print(json.dumps(schemas[format](), indent=2))


@plugin.command("list")
@click.pass_obj
def list_(program: Program) -> None:
    """Show what each plugin adds, or why it did not load."""
    sources = find_plugins(program.home)
    catalogue = catalogue_of(sources)
    catalogue.read_all_tables()
    width = max(len(source.name) for source in sources)
    unlisted = set(catalogue.plugins)
    for index, source in enumerate(sources, 1):
        name = source.name
        adds = summary.additions(catalogue, name) if name in unlisted else "not loaded"
        unlisted.discard(name)
        _say(f"{name:<{width}}  {summary.version(source)}  {adds}")
        if all(later.name != name for later in sources[index:]):
            for problem in (each for each in catalogue.problems if each.plugin == name):
                _say(f"{'':<{width}}  ! {_with_its_location(problem, source)}")
    _say(
        f"\nA game file, a .py file or a folder of TOML in {program.home / FOLDER} is a plugin too."
    )


def _with_its_location(problem: Problem, source: Source) -> str:
    root = root_of(source) if problem.kind else None
    if root is None:
        return str(problem)
    location, text = PluginFiles(root).describe(problem)
    return f"{location}: {text}"


def _say(line: str) -> None:
    print(printable(line))
