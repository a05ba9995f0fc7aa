"""A game in memory that can be forked, and that turns a plugin's every mistake into a `Crash`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from oddie import (
    TERMINAL,
    TERMINAL_USER,
    Command,
    File,
    Player,
    PluginError,
    Refusal,
    System,
    View,
    Viewer,
    arg,
    clipped,
    terminal_request,
)
from oddie.hosting import Catalogue, describe_error
from oddie.ports import SeededDice
from oddie.testing import Answer, MemoryStore, TickingClock
from oddie_adapters.plugin_kit.bot.findings import Crash, Finding
from oddie_adapters.plugin_kit.bot.lines import first_word, lines_with
from oddie_adapters.plugin_kit.sources import FAULTS

_LINES_RECALLED = 5
_MISTAKE = re.compile(r"The rules have a mistake(?: in line ([0-9]++))?[^:]*+: ")
"""How a game file refuses a move for a fault of its own."""


def _player(name: str) -> Player:
    return terminal_request(f"{name}:").player


class Harness:
    def __init__(self, catalogue: Catalogue, seed: int = 1, store: MemoryStore | None = None):
        self.catalogue = catalogue
        self.lines: list[str] = []
        self._seed = seed
        self._store = store or MemoryStore()
        self._files: dict[str, File] = {}
        self._views: dict[tuple[str, Viewer | None], View[Any]] = {}
        self._engine = catalogue.engine(self._store, SeededDice(seed), TickingClock(), strict=True)

    def fork(self) -> "Harness":
        """The game as it stands, to try something in."""
        copy = Harness(self.catalogue, self._seed + len(self.lines), self._store.copy())
        copy.lines, copy._files = list(self.lines), dict(self._files)
        return copy

    def send(self, line: str, player: str = TERMINAL_USER.name) -> Answer:
        command = self.command(line)
        line = line if player == TERMINAL_USER.name else f"{player}: {line}"
        with self.catching(f"“{clipped(line)}”", command.run if command else None):
            answer = Answer(self._engine.handle(replace(terminal_request(line), files=self)))
            _ = answer.text  # A front end will have to draw it.
        if answer.ok:
            self.lines.append(line)
        else:
            self._check_the_rules(answer.text, line)
        self._views.clear()
        for message in answer.reply.messages:
            self._files |= {each.name: each for each in message.blocks if isinstance(each, File)}
        return answer

    def read(self, path: str, limit: int) -> Sequence[File]:
        """The only files are those that this game has exported."""
        if path not in self._files:
            raise Refusal(f"There is no file {path}.")
        return [self._files[path]]

    def view(self, player: str = TERMINAL_USER.name, viewer: Viewer | None = None) -> View[Any]:
        if (player, viewer) not in self._views:
            self._views[player, viewer] = self._engine.view(_player(player), TERMINAL, viewer)
        return self._views[player, viewer]

    @property
    def system(self) -> System[Any]:
        return self.catalogue.systems[self.view().system]

    @property
    def phase(self) -> str:
        """The true phase, which the players' view may hide."""
        with self.catching("phase", self.system.phase):
            return self.view(viewer=Viewer(secrets=True)).phase

    def command(self, line: str) -> Command | None:
        return self.catalogue.commands(self.view().system).get(first_word(line))

    def acts(self, line: str) -> bool:
        """Whether a line is a move in this game, and neither a read nor about other games."""
        command = self.view().commands.get(first_word(line))
        return command is not None and not (command.reads or command.lobby)

    def may_use(self, command: Command, player: str) -> bool:
        with self.catching(f"“{command.name}”", command.run):
            return self.view(player).may_use(command.name)

    def join_lines(self, character: str) -> list[str]:
        """Guesses at a line that gives the speaker a new character of this name."""
        commands = dict.fromkeys(self.catalogue.commands(self.system.name).values())
        return [
            line
            for command in commands
            if command.joins and any(isinstance(each, arg.Name | arg.Text) for each in command.args)
            for line in lines_with(command, character)
        ]

    def steps(self, player: str) -> list[str]:
        with self.catching("steps", self.system.steps):
            return self._engine.next_steps(_player(player), TERMINAL)

    def complete(self, line: str, player: str) -> None:
        self._engine.complete(_player(player), TERMINAL, line)

    def finding(
        self,
        text: str,
        code: Callable[..., Any] | None,
        *,
        is_note: bool = False,
        key: str = "",
        for_a_file: str = "",
    ) -> Finding:
        return Finding(text, code, None, self._recent(), is_note, key, for_a_file)

    @contextmanager
    def catching(self, what: str, code: Callable[..., Any] | None) -> Iterator[None]:
        try:
            yield
        except Crash:
            raise
        except FAULTS as error:
            if isinstance(error, Refusal):
                self._check_the_rules(error.reason)
            cause = describe_error(error).rstrip(".")
            text = f"{what} crashed: {cause}. {_fix(error)}"
            raise Crash(Finding(text, code, error, self._recent(), key=cause)) from None

    def _check_the_rules(self, refusal: str, *line: str) -> None:
        if mistake := _MISTAKE.match(refusal):
            text, number = refusal[mistake.end() :], int(mistake[1] or 0)
            raise Crash(Finding(text, after=self._recent(*line), line=number))

    def _recent(self, *last: str) -> str:
        lines = [*self.lines, *last]
        recent = " → ".join(clipped(line) for line in lines[-_LINES_RECALLED:])
        return f"… → {recent}" if len(lines) > _LINES_RECALLED else recent


def _fix(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return "Only a command may refuse; look at view.characters before view.character."
    if isinstance(error, PluginError):
        return error.fix or "Correct that."
    return "Handle that case, or raise oddie.Refusal with a reason."
