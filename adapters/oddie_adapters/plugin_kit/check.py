"""Runs every check on one plugin."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import inf
from typing import Any

from oddie import Command, System, Table, counted
from oddie.hosting import Catalogue, Problem, describe_error
from oddie_adapters.plugin_kit.bot import declarations
from oddie_adapters.plugin_kit.bot.examples import ExampleSearch
from oddie_adapters.plugin_kit.bot.findings import Finding
from oddie_adapters.plugin_kit.bot.random_play import Bot, failing_examples
from oddie_adapters.plugin_kit.bot.state_check import StateCheck
from oddie_adapters.plugin_kit.game_files import GameFiles
from oddie_adapters.plugin_kit.locations import LocatedFinding, Location, PluginFiles
from oddie_adapters.plugin_kit.sources import BUILT_IN_PACKAGES, FAULTS, Source, catalogue_of
from oddie_adapters.plugin_kit.summary import own_tables, systems_but_others_files
from oddie_adapters.plugin_kit.watchdog import watchdog

_REFUSALS_OF_A_FILE = 4
_NOT_PLAYED = "The bot will play {system} once those are fixed."


class PluginCheck:
    """One plugin, loaded beside the others that it will have to live with."""

    def __init__(self, source: Source, others: Sequence[Source], moves: int) -> None:
        assert source.path, "only a plugin at a path can be checked"
        self.play_summaries: list[str] = []
        """A sentence for each system, on what the bot did in it."""
        self._source, self._others, self._moves = source, others, moves
        self._package = source.path.stem
        self._files = PluginFiles(source.path)

    def run(self) -> list[LocatedFinding]:
        """Each fault once, however often the bot ran into it, and then each note."""
        with watchdog(self._files.files):
            every = list(self._findings())
        distinct: dict[tuple[Location, str], LocatedFinding] = {}
        for each in every:
            distinct.setdefault((each.location, each.finding.key or each.finding.text), each)
        return sorted(distinct.values(), key=lambda each: each.finding.is_note)

    def _findings(self) -> Iterator[LocatedFinding]:
        # It is imported first, so that an installed copy of it does not get in its way.
        try:
            plugin = self._source.load()
        except FAULTS as error:
            yield self._locate(
                Finding(f"it cannot be loaded: {describe_error(error)}", error=error)
            )
            return
        name, catalogue = self._source.name, self._catalogue_with(plugin)
        problems = [each for each in catalogue.problems if each.plugin == name]
        games = GameFiles(catalogue, name)
        yield from games.findings()
        yield from (self._locate_problem(each) for each in problems if not games.explains(each))
        added = catalogue.additions(name)
        if not (added or problems):
            yield self._locate(Finding(self._adds_nothing()))
        systems = _systems_of(catalogue, name)
        commands = [catalogue.commands("")[each] for each in added.get("commands", ())]
        if systems or commands:
            yield from self._uses_of_chance()
        if (systems or commands) and not any(each.file for each in problems):
            yield from self._missing_tables(catalogue)
        yield from self._private_imports()
        tables = [catalogue.tables()[id] for id in added.get("tables", ())]
        yield from self._endless_references(tables, catalogue, None)
        yield from map(self._locate, _check_commands(catalogue, commands))
        for system in systems:
            tables = own_tables(catalogue, system.name)
            yield from self._endless_references(tables, catalogue, system.name)
            if games.has_mistakes(system.name):
                self.play_summaries.append(_NOT_PLAYED.format(system=system.name))
                continue
            locate = partial(games.locate, system.name) if system.name in games else self._locate
            yield from map(locate, self._check_system(catalogue, system))

    def _catalogue_with(self, plugin: object) -> Catalogue:
        name, states = self._source.name, StateCheck()
        own = [Source(name, lambda: plugin), Source("plugin check", lambda: states)]
        catalogue = catalogue_of([*self._others, *own])
        for system in (None, *systems_but_others_files(catalogue, name)):
            catalogue.tables(system)
        states.systems = _systems_of(catalogue, name)
        states.saved = catalogue_of(own[:1]).saved
        return catalogue

    def _adds_nothing(self) -> str:
        if self._files.code.files:
            return "it adds nothing. Give it a hook, such as oddie_systems."
        return "it adds nothing. Give it a [table] with rows."

    def _uses_of_chance(self) -> Iterator[LocatedFinding]:
        for file, line, name in self._files.code.uses_of_chance():
            text = (
                f"it uses {name}, which seeds, real dice and tests cannot steer. "
                "Use turn.roll, turn.pick or turn.draw."
            )
            yield LocatedFinding(Location(file, line), Finding(text))

    def _private_imports(self) -> Iterator[LocatedFinding]:
        packages = (each for each in BUILT_IN_PACKAGES if each != self._package)
        for file, line, name in self._files.code.private_imports(packages):
            text = f"{name} is private, and may change. Use only the names in the API reference."
            yield LocatedFinding(Location(file, line), Finding(text, is_note=True))

    def _missing_tables(self, catalogue: Catalogue) -> Iterator[LocatedFinding]:
        systems = systems_but_others_files(catalogue, self._source.name)
        known = {id for system in systems for id in catalogue.tables(system)}
        for file, line, id in self._files.code.missing_tables(known):
            text = f"there is no table “{id}”. Correct the id, or add the table."
            yield LocatedFinding(Location(file, line), Finding(text))

    def _endless_references(
        self, tables: Iterable[Table], catalogue: Catalogue, system: str | None
    ) -> Iterator[LocatedFinding]:
        for table in tables:
            if fault := declarations.rolling_fault(table, catalogue.tables(system)):
                problem = Problem(self._source.name, fault, kind="tables", name=table.id)
                yield self._locate_problem(problem)

    def _check_system(self, catalogue: Catalogue, system: System[Any]) -> Iterator[Finding]:
        # A format declares a file's commands and phases, so its author can do nothing about them.
        findings = [] if system.source else declarations.system_faults(system)
        yield from findings
        if not all(each.is_note for each in findings):
            self.play_summaries.append(_NOT_PLAYED.format(system=system.name))
            return
        # A file's examples only serve to try each move, so none is worth a long search.
        examples = ExampleSearch(system.commands, _REFUSALS_OF_A_FILE if system.source else inf)
        bot = Bot(catalogue, system, examples)
        bot.play(self._moves)
        if not system.source:
            examples.search()
        moves, games = counted(bot.moves, "move"), counted(bot.games, "game")
        self.play_summaries.append(f"The bot made {moves} in {games} of {system.name}.")
        yield from (*bot.findings, *examples.faults)
        if bot.stopped:  # What it has not reached then says nothing.
            return
        yield from () if system.source else examples.notes()
        for phase in (each for each in system.phases if each not in bot.phases_seen):
            text = f"the bot never reached the phase “{phase}”. Cover it in a transcript."
            ending = "the bot never reached the end of the game. Cover it in a transcript."
            yield Finding(text, is_note=True, for_a_file=ending if system.ends_in(phase) else "")

    def _locate(self, finding: Finding) -> LocatedFinding:
        return LocatedFinding(self._files.locate(finding.code, finding.error), finding)

    def _locate_problem(self, problem: Problem) -> LocatedFinding:
        location, text = self._files.describe(problem)
        return LocatedFinding(location, Finding(text))


def _systems_of(catalogue: Catalogue, plugin: str) -> list[System[Any]]:
    """Without a lazy one that failed to load, which is a nameless stand-in."""
    names = catalogue.additions(plugin).get("systems", ())
    return [catalogue.systems[name] for name in names if catalogue.systems[name].name == name]


def _check_commands(catalogue: Catalogue, commands: Sequence[Command]) -> list[Finding]:
    findings = [finding for each in commands for finding in declarations.command_faults(each)]
    if all(each.is_note for each in findings):
        findings += failing_examples(catalogue, commands)
    return findings
