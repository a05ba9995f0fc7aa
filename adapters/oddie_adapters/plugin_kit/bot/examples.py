"""Finds, for each example of each command, some state of play in which it works."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import count
from math import inf
from random import Random

from oddie import Command, clipped, words
from oddie_adapters.plugin_kit.bot.findings import Crash, Finding
from oddie_adapters.plugin_kit.bot.harness import Harness
from oddie_adapters.plugin_kit.bot.lines import examples_of, first_word, lines_with, needs_free_text
from oddie_adapters.plugin_kit.bot.shapes import why_it_never_fits

Position = tuple[Harness, Sequence[str]]
"""A game, and its players."""

_LONGEST_REFUSAL = 200
_SEARCH_BUDGET = 1_500
"""How many lines `search` considers before it gives up."""
_ROUNDS = 3
"""How often, in one attempt, each player tries each command."""


class ExampleSearch:
    def __init__(self, commands: Sequence[Command], most_refusals: float = inf) -> None:
        """An example that has had `most_refusals` is let go, with no note."""
        self._most_refusals = most_refusals
        self.waiting = [(each, line) for each in commands for line in examples_of(each)]
        """The examples that have not worked yet."""
        self.faults: list[Finding] = []
        """The examples that crash, or that can never work."""
        self._commands = commands
        self._refusals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._reached: deque[Position] = deque()
        self._starts: dict[tuple[str, int, str], Position] = {}
        self._considered = 0

    def try_in(self, game: Harness, players: Sequence[str]) -> None:
        """Tries each waiting example after all the earlier ones, and failing that by itself."""
        if (
            self.waiting
            and (key := (game.system.name, len(players), game.phase)) not in self._starts
        ):
            self._starts[key] = game.fork(), players
        latest = game
        for command, line in list(self.waiting):
            if game.command(command.name) is not command:
                continue
            bases = [game] if latest is game else [latest, game]
            try:
                forks = (self._try(each, players, command, line) for each in bases)
                after = next(filter(None, forks), None)
            except Crash as crash:
                self._give_up(command, line, crash.finding)
                continue
            if after:
                self.waiting.remove((command, line))
                self._reached.append((after, players))
                if after.view().game_name == game.view().game_name:
                    latest = after
            elif self._refusals[line].total() >= self._most_refusals:
                self.waiting.remove((command, line))

    def follow_up(self) -> None:
        """Tries those that are left in the states that the others led to."""
        while self._reached and self.waiting:
            self.try_in(*self._reached.popleft())

    def search(self) -> None:
        """For those still left, has every player send the other examples first, in many orders."""
        self.follow_up()
        self._drop_the_impossible()
        # Most such examples need a second player, so those positions come first.
        starts = sorted(self._starts.values(), key=lambda start: len(start[1]) == 1)
        attempts = ((number, start) for number in count() for start in starts)
        limit = self._considered + _SEARCH_BUDGET
        try:
            while starts and self.waiting and self._considered < limit:
                number, (game, players) = next(attempts)
                self._attempt(game.fork(), players, number, limit)
        except Crash as crash:
            self.faults.append(crash.finding)

    def notes(self) -> Iterator[Finding]:
        """One for each example that may work somewhere that the bot did not reach."""
        for command, line in self.waiting:
            text = f"the bot never got to where “{line}” works. Cover it in a transcript."
            for refusal, _ in self._refusals[line].most_common(1):
                text = (
                    f"the bot never got “{line}” to work. It gets: “{refusal}” Correct it, or "
                    "cover it in a transcript; examples are tried with the characters Ada and Bo."
                )
            yield Finding(text, command.run, is_note=True)

    def _attempt(self, game: Harness, players: Sequence[str], number: int, limit: int) -> None:
        random = Random(number)
        self._considered += 1
        commands = [each for each in self._commands if game.acts(each.name)]
        moves = [(command, player) for command in commands for player in players]
        for _ in range(_ROUNDS):
            random.shuffle(moves)
            if number < 2:  # Another command might end the phase in which words are wanted.
                moves.sort(key=lambda move: not needs_free_text(move[0]))
            for command, player in moves:
                if not self.waiting or self._considered >= limit:
                    return
                lines = self._preparations(command, examples_first=number % 2 == 1)
                if number >= 2:
                    random.shuffle(lines)
                if self._send_one(game, player, command, lines):
                    self.try_in(game, players)

    def _preparations(self, command: Command, *, examples_first: bool) -> list[str]:
        """A command's examples, and lines that might make the things that others name."""
        examples = list(examples_of(command))
        if not needs_free_text(command):
            return examples
        named = ([word.text for word in words(line)[1:]] for _, line in self.waiting)
        phrases = [phrase for each in named if each for phrase in (" ".join(each), *each)]
        made = [line for phrase in dict.fromkeys(phrases) for line in lines_with(command, phrase)]
        return examples + made if examples_first else made + examples

    def _send_one(self, game: Harness, player: str, command: Command, lines: list[str]) -> bool:
        for line in lines if game.may_use(command, player) else ():
            self._considered += 1
            if game.send(line, player).ok:
                return True
        return False

    def _drop_the_impossible(self) -> None:
        games = [game for game, _ in self._starts.values()]
        for command, line in list(self.waiting):
            hosts = [game for game in games if game.command(command.name) is command]
            if not hosts or command.shorthand:
                continue
            if first_word(line) in command.names:
                refusal = why_it_never_fits(command, line)
            else:
                known = any(game.command(line) for game in hosts)
                refusal = None if known else f"There is no command “{first_word(line)}”."
            if refusal:
                refusal = clipped(refusal, _LONGEST_REFUSAL)
                fault = f"the example “{line}” never works. It gets: “{refusal}” Correct it."
                self._give_up(command, line, Finding(fault, command.run))

    def _give_up(self, command: Command, line: str, fault: Finding) -> None:
        self.waiting.remove((command, line))
        self.faults.append(fault)

    def _try(
        self, game: Harness, players: Sequence[str], command: Command, line: str
    ) -> Harness | None:
        """A fork of the game in which the line has worked, for the first player that it does."""
        for player in players:
            self._considered += 1
            if first_word(line) in command.names and not game.may_use(command, player):
                continue
            fork = game.fork()
            answer = fork.send(line, player)
            if answer.ok and not answer.reply.asking:
                return fork
            self._refusals[line][clipped(answer.text, _LONGEST_REFUSAL)] += 1
        return None
