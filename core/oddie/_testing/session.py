"""A table of players in memory, for tests."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any

from msgspec import Raw, json

from oddie._engine.engine import Engine
from oddie._engine.request import Reply
from oddie._engine.script import TERMINAL, terminal_player, terminal_request
from oddie._hosting.catalogue import Catalogue
from oddie._hosting.validation import Problem
from oddie._messages.plain import plain
from oddie._saves.archive import Archive
from oddie._saves.game import Stored
from oddie._testing.memory import MemoryStore, TickingClock
from oddie._testing.scripted_dice import ScriptedDice
from oddie.ports import SeededDice

_STANDARD_PLUGINS = (
    *("oddie_solo", "oddie_referee", "oddie_journal", "oddie_odds"),
    *("oddie_game_files", "oddie_shelf"),
)
"""Every session has these. They are imported by name, since the core depends on no plugin."""


class Answer:
    """A reply, in the shape that `oddie run --json` gives it."""

    def __init__(self, reply: Reply) -> None:
        self.reply: Reply = reply
        """The whole reply, as a front end gets it."""
        self.ok: bool = reply.ok
        """False for a refusal."""
        self.next: list[str] = list(reply.next)
        """The speaker's next steps."""
        self.data: dict[str, Any] = reply.data
        """The results for scripts."""

    def to(self, *audiences: str) -> str:
        """The text sent to `table` or to players by name; to anyone, if none is named."""
        wanted = {each.casefold() for each in audiences}
        return "\n".join(
            plain(message.blocks)
            for message in self.reply.messages
            if not wanted or (message.to.name.casefold() if message.to else "table") in wanted
        )

    @property
    def text(self) -> str:
        """All that was sent to anyone."""
        return self.to()

    def seen_by(self, player: str) -> str:
        """All that a player could read: the table's messages and their own."""
        return self.to("table", player)


class _Dice:
    """Seeded, unless a script is in force."""

    def __init__(self, seed: int) -> None:
        self._seeded = SeededDice(seed)
        self.script: ScriptedDice | None = None

    def roll(self, sides: int) -> int:
        return (self.script or self._seeded).roll(sides)


def _fail(problem: Problem) -> None:
    raise AssertionError(f"plugin {problem.plugin}: {problem}")


class Session:
    """Plays command lines, written as for `oddie run`, with these plugin modules.

    It also has the solo kit, the referee's tools, the journal, odds, game files and the shelf.
    Nothing is written to the disk, and a plugin's exception is let through.
    """

    def __init__(self, *plugins: object, seed: int = 1) -> None:
        catalogue = self._catalogue_of(plugins)
        self._dice = _Dice(seed)
        self._store = MemoryStore()
        self.engine: Engine = catalogue.engine(self._store, self._dice, TickingClock(), strict=True)
        """For testing a front end."""

    @staticmethod
    def _catalogue_of(plugins: tuple[object, ...]) -> Catalogue:
        standard = [m for m in map(import_module, _STANDARD_PLUGINS) if m not in plugins]
        catalogue = Catalogue(
            (getattr(each, "__name__", repr(each)), each) for each in (*standard, *plugins)
        )
        catalogue.watch(_fail)
        return catalogue

    def send(self, line: str, dice: Iterable[tuple[int, int]] | None = None) -> Answer:
        """Sends a line. `dice` lists (sides, face) for exactly the dice that Oddie will roll."""
        script = self._dice.script = None if dice is None else ScriptedDice(dice)
        try:
            answer = Answer(self.engine.handle(terminal_request(line)))
        finally:
            self._dice.script = None
        if script and script.left:
            unrolled = " ".join(f"d{sides}={face}" for sides, face in script.left)
            assert answer.ok, (
                f"{line!r} was refused: {answer.text}\nIt left dice unrolled: {unrolled}."
            )
            raise AssertionError(f"{line!r} left dice unrolled: {unrolled}.")
        return answer

    def ok(self, line: str, dice: Iterable[tuple[int, int]] | None = None, **data: Any) -> Answer:
        """Sends a line that must work, and whose data must hold `data`."""
        answer = self.send(line, dice)
        assert answer.ok, f"{line!r} was refused: {answer.text}"
        got = {key: answer.data.get(key, "<absent>") for key in data}
        assert got == data, f"{line!r} gave {got}, not {data}"
        return answer

    def refused(self, line: str, saying: str = "") -> Answer:
        """Sends a line that must be refused, with `saying` in the reason."""
        answer = self.send(line)
        assert not answer.ok, f"{line!r} was not refused: {answer.text}"
        assert saying in answer.text, f"{line!r} was refused with: {answer.text}"
        return answer

    def play(self, *lines: str) -> Sequence[Answer]:
        """Sends lines that must all work."""
        return [self.ok(line) for line in lines]

    def restore(self, name: str, state: dict[str, Any], version: int) -> None:
        """Puts in the game the JSON that an older version of a system or `Saved` left."""
        archive = Archive(self._store)
        game = archive.game(archive.playing(TERMINAL.id) or "")
        assert game, "start a game first"
        game.play.states[name] = Stored(version, Raw(json.encode(state)))
        archive.save(game)
        self._store.commit(archive.writes)

    def completions(self, line: str, player: str = "you") -> list[str]:
        """What Tab would offer for the line's last word."""
        return [each.text for each in self.engine.complete(terminal_player(player), TERMINAL, line)]
