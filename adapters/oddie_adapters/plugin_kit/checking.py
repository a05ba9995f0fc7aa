"""Runs every check on one plugin, and finds the file and line of each fault."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from traceback import extract_tb
from typing import Any

from msgspec import Struct

from oddie import HOOKS, Catalogue, Command, Problem, System, Table, counted, explained
from oddie_adapters.plugin_kit.bot import declarations
from oddie_adapters.plugin_kit.bot.examples import Examples
from oddie_adapters.plugin_kit.bot.findings import Finding
from oddie_adapters.plugin_kit.bot.playing import Bot, failing_examples
from oddie_adapters.plugin_kit.bot.survival import SurvivalCheck
from oddie_adapters.plugin_kit.listing import own_tables
from oddie_adapters.plugin_kit.reading import Code
from oddie_adapters.plugin_kit.sources import FAULTS, Source, catalogue_of, files_in
from oddie_adapters.plugin_kit.watchdog import watchdog

_QUOTED = re.compile(r"“([^”]+)”|\b(oddie_\w+)")
_TABLE_ID = re.compile(r"(?<!\[)\[([^\[\]]+)\]")


class Remark(Struct, frozen=True):
    """A fault, or with `doubt` something that may be one."""

    file: Path
    line: int
    text: str
    after: str = ""
    doubt: bool = False


class Checkup:
    """One plugin, loaded beside the others that it will have to live with."""

    _catalogue: Catalogue

    def __init__(self, source: Source, others: Sequence[Source], moves: int) -> None:
        assert source.path, "only a plugin at a path can be checked"
        self.played: list[str] = []
        """What the bot did in each system."""
        self._source, self._others, self._moves = source, others, moves
        self._root = source.path
        self._files = files_in(self._root) if self._root.is_dir() else [self._root]
        if self._root.suffix == ".py":
            self._files += self._root.parent.glob("*.toml")
        self._code = Code([f for f in self._files if f.suffix == ".py" and not _is_test(f)])

    def remarks(self) -> list[Remark]:
        """One for each place and kind of fault, however often the bot ran into it."""
        found: dict[object, Remark] = {}
        with watchdog(self._files):
            every = list(self._all())
        for each in every:
            kind = each.text.partition(" crashed: ")[2] or each.text.partition(": “")[0]
            found.setdefault((each.file, each.line, kind), each)
        return sorted(found.values(), key=lambda each: each.doubt)

    def _all(self) -> Iterator[Remark]:
        # It is loaded first, so that an installed copy of it does not get in its way.
        try:
            plugin = self._source.load()
        except FAULTS as error:
            yield self._placed(Finding(f"it cannot be loaded: {explained(error)}", error=error))
            return
        name, survival = self._source.name, SurvivalCheck()
        self._catalogue = catalogue = catalogue_of(
            [*self._others, Source(name, lambda: plugin), Source("plugin check", lambda: survival)]
        )
        survival.others = catalogue.saved
        catalogue.read_all_tables()
        problems = [each for each in catalogue.problems if each.plugin == name]
        yield from map(self._at_problem, problems)
        added = catalogue.additions(name)
        if not (added or problems):
            wanted = "a hook, such as oddie_systems" if self._code.files else "a [table] with rows"
            yield self._placed(Finding(f"it adds nothing. Give it {wanted}."))
        systems = [catalogue.systems[each] for each in added.get("systems", ())]
        commands = [catalogue.commands("")[each] for each in added.get("commands", ())]
        ids = {id for each in catalogue.systems for id in catalogue.tables(each)}
        if systems or commands:
            yield from self._in_the_code(None if any(each.file for each in problems) else ids)
        yield from self._endless([catalogue.tables()[id] for id in added.get("tables", ())], None)
        yield from map(self._placed, _tried(catalogue, commands))
        for system in systems:
            yield from self._endless(own_tables(catalogue, system.name), system.name)
            yield from map(self._placed, self._played(system))

    def _in_the_code(self, tables: set[str] | None) -> Iterator[Remark]:
        for file, line, name in self._code.chance():
            fault = f"it uses {name}, which seeds, real dice and tests cannot steer."
            yield Remark(file, line, f"{fault} Use turn.roll, turn.pick or turn.draw.")
        for file, line, name in self._code.private_imports():
            fault = f"{name} is private, and may change. Import from oddie itself."
            yield Remark(file, line, fault, doubt=True)
        for file, line, id in self._code.missing_tables(tables) if tables else ():
            yield Remark(file, line, f"there is no table “{id}”. Correct the id, or add the table.")

    def _endless(self, tables: Iterable[Table], system: str | None) -> Iterator[Remark]:
        for table in tables:
            if fault := declarations.rolling_fault(table, self._catalogue.tables(system)):
                yield self._at_table(fault, "")

    def _played(self, system: System[Any]) -> Iterator[Finding]:
        findings = [*declarations.state_faults(system)]
        findings += (f for each in system.commands for f in declarations.command_faults(each))
        try:
            findings += declarations.phase_faults(system)
        except FAULTS:
            findings.append(Finding('phases must be like {"phase": {"command": ["phase"]}}.'))
        yield from findings
        if any(not each.doubt for each in findings):
            self.played.append(f"The bot will play {system.name} once it is declared soundly.")
            return
        examples = Examples(system.commands)
        bot = Bot(self._catalogue, system, examples)
        bot.play(self._moves)
        moves, games = counted(bot.moves, "move"), counted(bot.games, "game")
        self.played.append(f"The bot made {moves} in {games} of {system.name}.")
        yield from bot.findings
        # What a stopped bot has not reached says nothing.
        yield from (each for each in examples.findings() if each.error or not bot.stopped)
        for phase in () if bot.stopped else system.phases.keys() - bot.phases:
            doubt = f"the bot never reached the phase “{phase}”. Cover it in a transcript."
            yield Finding(doubt, doubt=True)

    def _at_problem(self, problem: Problem) -> Remark:
        if problem.file or problem.text.startswith("in ["):
            return self._at_table(problem.text, problem.file)
        names = ["".join(found) for found in _QUOTED.findall(problem.text)]
        names = [name for name in names if name not in HOOKS] or names or ["System"]
        file, line = self._code.declaration(names[:1]) or (self._home, 0)
        return Remark(file, line, problem.text)

    def _at_table(self, text: str, name: str) -> Remark:
        named = [f for f in self._files if (f.name == name if name else f.suffix == ".toml")]
        if id := _TABLE_ID.search(text) or _QUOTED.search(text):
            heading = re.compile(rf'\s*\["?{re.escape(id[1] or "")}"?[.\]]')
            for file in named:
                for number, row in enumerate(file.read_bytes().splitlines(), 1):
                    if heading.match(row.decode("utf-8-sig", "replace")):
                        return Remark(file, number, text)
        if name:
            return Remark(named[0], 0, text) if named else Remark(self._home, 0, f"{name}: {text}")
        file, line = self._code.declaration([id[1]] if id else []) or (self._home, 0)
        return Remark(file, line, text)

    def _placed(self, finding: Finding) -> Remark:
        """At the deepest of the plugin's own lines that the finding knows of."""
        places = []
        if code := getattr(finding.code, "__code__", None):
            places.append((code.co_filename, code.co_firstlineno))
        if error := finding.error:
            places += [(each.filename, each.lineno) for each in extract_tb(error.__traceback__)]
            if isinstance(error, SyntaxError):
                places.append((error.filename, error.lineno))
        own = [(Path(str(f)).resolve(), n) for f, n in places]
        own = [(file, line) for file, line in own if file in self._files]
        file, line = own[-1] if own else self._code.declaration(["System"]) or (self._home, 0)
        return Remark(file, line or 0, finding.text, finding.after, finding.doubt)

    @property
    def _home(self) -> Path:
        first = self._root / "__init__.py"
        return first if first in self._files else self._root


def _is_test(file: Path) -> bool:
    return file.name.startswith(("test_", "conftest."))


def _tried(catalogue: Catalogue, commands: Sequence[Command]) -> list[Finding]:
    findings = [f for each in commands for f in declarations.command_faults(each)]
    sound = all(each.doubt for each in findings)
    return findings + (failing_examples(catalogue, commands) if sound else [])
