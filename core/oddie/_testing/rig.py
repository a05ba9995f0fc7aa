"""A game in memory that can be forked, and that turns a plugin's every slip into a `Crash`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from oddie._declarations.command import Command
from oddie._declarations.phases import phase_of
from oddie._declarations.system import saved_state
from oddie._engine.catalogue import Catalogue
from oddie._engine.engine import Engine
from oddie._engine.request import Reply, Request
from oddie._engine.script import YOU, player_called, spoken
from oddie._engine.sitting import Sitting
from oddie._engine.steps import steps_for
from oddie._engine.vetting import FAULTS, explained
from oddie._engine.view import View
from oddie._errors import PluginError, Refusal
from oddie._language.words import head
from oddie._messages.blocks import File
from oddie._messages.wording import clipped
from oddie._testing import survival
from oddie._testing.findings import Crash, Finding
from oddie._testing.memory import MemoryStore, TickingClock
from oddie._testing.session import Answer
from oddie.ports import SeededDice

_LINES_RECALLED = 5
_FIXES = {
    "survive a save": survival.FIX,
    "phase table": "Add that move to the table, or keep the phase as it was.",
    "there is no table": "Correct the id, or add the table.",
    "still running": "Give its loop a way out.",
    "only reads": "Leave out reads=True.",
    "wrong type": "Blocks take text, so use str(number); a Roll takes a list of dice.",
    "tell takes": "Wrap it in str().",
}


class _WatchedEngine(Engine):
    def _attempt(self, request: Request) -> tuple[Sitting, Reply]:
        sitting, reply = super()._attempt(request)
        if sitting.deed:
            for _, state, _ in sitting.states._open.values():
                survival.check_survives(state)
        return sitting, reply


class Rig:
    def __init__(self, catalogue: Catalogue, seed: int = 1, store: MemoryStore | None = None):
        self.catalogue = catalogue
        self.lines: list[str] = []
        self._seed = seed
        self._store = store or MemoryStore()
        self._files: dict[str, File] = {}
        self._views: dict[str, View[Any]] = {}
        self._engine = _WatchedEngine(
            catalogue, self._store, SeededDice(seed), TickingClock(), strict=True
        )

    def fork(self) -> "Rig":
        """The game as it stands, to try something in."""
        twin = Rig(self.catalogue, self._seed + len(self.lines), self._store.copy())
        twin.lines, twin._files = list(self.lines), dict(self._files)
        return twin

    def send(self, line: str, player: str = YOU.name) -> Answer:
        command = self.command(line)
        line = line if player == YOU.name else f"{player}: {line}"
        with self.watching(f"“{clipped(line)}”", command.run if command else None):
            answer = Answer(self._engine.handle(replace(spoken(line), files=self)))
            _ = answer.text  # A front end will have to draw it.
        self.lines += [line] * answer.ok
        self._views.clear()
        for message in answer.reply.messages:
            self._files |= {each.name: each for each in message.blocks if isinstance(each, File)}
        return answer

    def read(self, path: str, limit: int) -> Sequence[File]:
        """The only files are those that this game has exported."""
        if path not in self._files:
            raise Refusal(f"There is no file {path}.")
        return [self._files[path]]

    def view(self, player: str = YOU.name) -> View[Any]:
        if player not in self._views:
            id = player_called(player).id
            sitting = self._engine._sit(spoken(f"{player}: status"))
            self._views[player] = View(sitting, id, sitting.viewer(id))
        return self._views[player]

    @property
    def sitting(self) -> Sitting:
        return self.view()._sitting

    @property
    def phase(self) -> str:
        """The true phase, which the players' view may hide."""
        system = self.sitting.system
        with self.watching("phase", system.phase):
            return phase_of(system, self.sitting.states.get(saved_state(system)))

    def command(self, line: str) -> Command | None:
        return self.sitting.commands.get(head(line)[0].lower())

    def steps(self, player: str) -> list[str]:
        with self.watching("steps", self.sitting.system.steps):
            return steps_for(self.view(player)._sitting, player_called(player).id)

    def found(self, text: str, code: Callable[..., Any] | None, doubt: bool = False) -> Finding:
        return Finding(text, code, after=self._recent(), doubt=doubt)

    @contextmanager
    def watching(self, what: str, code: Callable[..., Any] | None) -> Iterator[None]:
        try:
            yield
        except Crash:
            raise
        except FAULTS as error:
            text = f"{what} crashed: {explained(error).rstrip('.')}. {_fix(error)}"
            raise Crash(Finding(text, code, error, self._recent())) from None

    def _recent(self) -> str:
        earlier = ["…"] * (len(self.lines) > _LINES_RECALLED)
        return " → ".join(earlier + [clipped(line) for line in self.lines[-_LINES_RECALLED:]])


def _fix(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return "Only a command may refuse; look at view.characters before view.character."
    fixes = (fix for sign, fix in _FIXES.items() if sign in str(error))
    if isinstance(error, PluginError):
        return next(fixes, "Correct that.")
    return "Handle that case, or raise oddie.Refusal with a reason."
