"""Plays a system by its own next steps, alone and in company, looking for trouble."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from oddie import Catalogue, Command, System, clipped
from oddie.ports import SeededDice
from oddie_adapters.plugin_kit.bot.examples import Examples, examples_of
from oddie_adapters.plugin_kit.bot.findings import Crash, Finding
from oddie_adapters.plugin_kit.bot.harness import Harness, first_word
from oddie_adapters.plugin_kit.bot.probes import probe

T = TypeVar("T")
Move = tuple[str, str]
"""A line, and the player who sends it."""

MOVES = 200
"""Made at each of the three seatings, over as many games as that takes."""

_COMPANY = ("you", "bo")
_SEATINGS: dict[tuple[str, ...], tuple[Move, ...]] = {
    ("you",): (),
    _COMPANY: (("join Ada", "you"), ("join Bo", "bo")),
    ("ada", "bo", "you"): (("referee", "you"), ("join Ada", "ada"), ("join Bo", "bo")),
}
_LATECOMERS = ("cy", "di", "ed", "flo", "gus")
_REPLAYED_MOVES = 40
_FRESH_STARTS = 50
_OPENING_MOVES = 3
_OTHER_DICE = 1_000_000
"""Added to a game's seed, so that the bot's choices do not follow its dice."""
_WHIM = 6
"""In company, one move in so many is an example, to get off the path of the next steps."""
_LOOK_ROUND = 10
"""Examples are tried in each new kind of state, and after every so many moves."""


class Bot:
    def __init__(self, catalogue: Catalogue, system: System[Any], examples: Examples) -> None:
        self.findings: list[Finding] = []
        self.phases: set[str] = set()
        """Those that it has been in."""
        self.moves = self.games = 0
        self.stopped = False
        """Whether a fault cut its play short."""
        self._catalogue = catalogue
        self._system = system
        self._examples = examples
        self._own = [line for each in system.commands for line in examples_of(each)]
        self._known: set[tuple[Any, ...]] = set()
        self._unweighed = {each.name for each in system.commands if each.odds or each.check}
        self._whims = SeededDice(0)

    def play(self, moves: int = MOVES) -> None:
        sittings = [partial(self._sit, each, moves) for each in _SEATINGS]
        replay = partial(self._replay, min(moves, _REPLAYED_MOVES))
        for task in (replay, *sittings, partial(self._try_luck, min(moves, _FRESH_STARTS))):
            try:
                task()
            except Crash as crash:
                self.findings.append(crash.finding)
                self.stopped = True
        self._examples.follow_up()

    def _sit(self, players: tuple[str, ...], moves: int) -> None:
        until = self.moves + moves
        while self.moves < until:
            self.games += 1
            for game, seated, _ in self._game(players, self.games):
                self.moves += 1
                self._look_round(game, seated)
                if self.moves >= until:
                    break

    def _try_luck(self, starts: int) -> None:
        """An example may need what only some characters start with."""
        for seed in range(self.games + 1, self.games + 1 + starts):
            if self._examples.waiting and not self.stopped:
                for game, players, _ in islice(self._game(_COMPANY, seed), _OPENING_MOVES):
                    self._examples.try_in(game, list(players))

    def _replay(self, moves: int) -> None:
        """The same dice must tell the same story."""
        first, second = (list(islice(self._told(), moves)) for _ in range(2))
        for (line, text), again in zip(first, second, strict=False):
            if (line, text) != again:
                command = self._catalogue.commands(self._system.name).get(first_word(line))
                fault = (
                    f"“{clipped(line)}” went differently with the same dice. Take all chance from "
                    "turn.roll or turn.pick, and keep all that changes in turn.state: a global "
                    "does not survive a save."
                )
                self.findings.append(Finding(fault, command.run if command else None))
                return

    def _told(self) -> Iterator[tuple[str, str]]:
        return ((game.lines[-1], text) for game, _, text in self._game(("you",), 0))

    def _game(self, seats: tuple[str, ...], seed: int) -> Iterator[tuple[Harness, list[str], str]]:
        """The game, its players and what was told, at the start and after each move."""
        game, players, self._whims = (
            Harness(self._catalogue, seed),
            list(seats),
            SeededDice(seed + _OTHER_DICE),
        )
        answer = game.send(f"new {self._system.name}")
        if not answer.ok:
            fault = f"the game cannot be started. It gets: “{answer.text}” Correct its start."
            raise Crash(Finding(fault, self._system.start))
        opening = game.phase
        for move in _SEATINGS[seats]:
            game.send(*move)
        latecomers = iter(_LATECOMERS)
        text: str | None = answer.text
        while True:
            if text is not None:
                yield game, players, text
            if self._is_over(game):
                return
            text = self._move(game, players, whims=len(seats) > 1)
            if text is None:
                # A game may need more players before it can begin.
                latecomer = next(latecomers, None) if game.phase == opening else None
                if latecomer is None:
                    raise Crash(self._dead_end(game))
                players.append(latecomer)

    def _is_over(self, game: Harness) -> bool:
        if game.phase not in self._system.phases:
            fault = f"the game is in the phase “{game.phase}”, which its table lacks. Add it."
            raise Crash(game.found(fault, self._system.phase))
        return self._system.ends_in(game.phase)

    def _move(self, game: Harness, players: Sequence[str], whims: bool) -> str | None:
        """Makes a move and gives what was told, unless there is none to make."""
        examples = [(line, who) for line in self._own for who in players if _acts(game, line)]
        if whims and examples and self._whims.roll(_WHIM) == 1:
            answer = game.send(*self._pick(examples))
            if answer.ok:
                return answer.text
        offered = {player: game.steps(player) for player in players}
        moves = [(line, who) for who in players for line in offered[who] if _acts(game, line)]
        while moves:
            mover = self._pick(moves)[1]
            own = [move for move in moves if move[1] == mover]
            move = min(self._pick(own), self._pick(own), key=own.index)  # The best come first.
            if (text := self._press(game, *move)) is not None:
                return text
            moves.remove(move)
        examples += [(f"join {who.title()}", who) for who in players if _acts(game, "join")]
        return self._improvise(game, examples, silent=not any(offered.values()))

    def _press(self, game: Harness, line: str, player: str) -> str | None:
        answer = game.send(line, player)
        if answer.ok:
            return answer.text
        fault = (
            f"“{first_word(line)}” is offered as a next step, and then refused: "
            f"“{clipped(answer.text, 200)}” Have steps= give only lines that will work."
        )
        command = game.command(line)
        code = self._system.steps or (command.run if command else None)
        self.findings.append(game.found(fault, code, doubt=not self._system.steps))
        return None

    def _improvise(self, game: Harness, examples: Sequence[Move], silent: bool) -> str | None:
        """With no step to take, types an example, as a stuck player might."""
        for line, player in self._shuffled(examples):
            fault = game.found(
                f"a dead end for buttons: no next step is offered, though “{line}” works. "
                "Have steps give it, or at least a line of help.",
                self._system.steps,
            )
            answer = game.send(line, player)
            if answer.ok:
                if silent and self._system.steps and first_word(line) != "join":
                    self.findings.append(fault)
                return answer.text
        return None

    def _dead_end(self, game: Harness) -> Finding:
        system = self._system
        for command in system.commands:
            unknown = not (system.steps or examples_of(command) or command.joins)
            if unknown and system.allows(game.phase, command.name):
                fault = f"the bot is stuck, maybe for want of an example of “{command.name}”."
                return game.found(f"{fault} Add one.", command.run, doubt=True)
        return game.found(
            f"a dead end in the phase “{game.phase}”: no next step or example works for anyone. "
            "Offer a way on, or end the game with a phase that lists no command.",
            self._system.steps,
        )

    def _look_round(self, game: Harness, players: Sequence[str]) -> None:
        self.phases.add(game.phase)
        offered = [(line, player) for player in players for line in game.steps(player)]
        kind = (len(players), game.phase, frozenset(first_word(line) for line, _ in offered))
        if kind not in self._known:
            probe(game, players)
            for line, player in offered:
                self._press(game.fork(), line, player)
        if kind not in self._known or self.moves % _LOOK_ROUND == 0:
            self._examples.try_in(game, list(players))
        self._known.add(kind)
        self._try_odds(game, offered)

    def _try_odds(self, game: Harness, offered: Iterable[Move]) -> None:
        """Once for each command, as walking every face can be slow."""
        for line, player in offered:
            command = game.command(line)
            if command and command.name in self._unweighed:
                self._unweighed.remove(command.name)
                game.fork().send(f"odds {line}", player)

    def _pick(self, options: Sequence[T]) -> T:
        return options[self._whims.roll(len(options)) - 1]

    def _shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self._whims.roll(1_000_000))


def _acts(game: Harness, line: str) -> bool:
    command = game.view().commands.get(first_word(line))
    return command is not None and not (command.reads or command.lobby)


def failing_examples(
    catalogue: Catalogue, commands: Iterable[Command], openings: Iterable[Sequence[str]] = ()
) -> list[Finding]:
    """Of commands for every game, the examples that work in none.

    Each of `openings` is a few lines, as for `oddie run`, that lead to one more state to try.
    """
    examples = Examples(commands)
    for seed, lines in enumerate(openings):
        game = Harness(catalogue, seed)
        for line in lines:
            answer = game.send(line)
            assert answer.ok, f"{line!r} was refused: {answer.text}"
        examples.try_in(game, ("you", "ada", "bo"))
    # Freeform, which is last, is the quickest to play.
    for system in reversed(list(catalogue.systems.values())):
        if examples.waiting:
            Bot(catalogue, system, examples).play(_LOOK_ROUND)
    return list(examples.findings())
