"""Plays a system by its own next steps, alone and in company, looking for faults."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from msgspec import Struct

from oddie import Command, System, clipped
from oddie.hosting import Catalogue
from oddie_adapters.plugin_kit.bot.examples import ExampleSearch
from oddie_adapters.plugin_kit.bot.findings import Crash, Finding
from oddie_adapters.plugin_kit.bot.harness import Harness
from oddie_adapters.plugin_kit.bot.lines import (
    CHARACTERS,
    examples_of,
    first_word,
    lines_with,
    needs_free_text,
)
from oddie_adapters.plugin_kit.bot.probes import probe, probe_odds
from oddie_adapters.plugin_kit.summary import systems_but_others_files

Move = tuple[str, str]
"""A line, and the player who sends it."""

MOVES = 200
"""How many moves each of the three groups makes, over as many games as that takes."""


class Group(Struct, frozen=True):
    """Who plays a game. With company, the first two players start with the bot's characters."""

    players: tuple[str, ...]
    referee: str | None = None


_SOLO = Group(("you",))
_CO_OP = Group(("you", "bo"))
_REFEREED = Group(("ada", "bo", "you"), referee="you")
_LATECOMERS = ("cy", "di", "ed", "flo", "gus")
_REPLAYED_MOVES = 40
_FRESH_STARTS = 50
_OPENING_MOVES = 3
_CHOICE_SEED_OFFSET = 1_000_000
"""Added to a game's seed, so that the bot's choices do not follow its dice."""
_EXAMPLE_CHANCE = 1 / 6
"""How often a move in company is an example, to get off the path of the next steps."""
_EXAMPLE_INTERVAL = 10
"""Waiting examples are tried in each new kind of state, and after every so many moves."""


class Bot:
    def __init__(self, catalogue: Catalogue, system: System[Any], examples: ExampleSearch) -> None:
        self.findings: list[Finding] = []
        self.phases_seen: set[str] = set()
        self.moves = self.games = 0
        self.stopped = False
        """Whether a finding cut its play short."""
        self._catalogue = catalogue
        self._system = system
        self._examples = examples
        self._example_lines = [line for each in system.commands for line in examples_of(each)]
        self._kinds_of_state: set[tuple[Any, ...]] = set()
        self._odds_untested = {each for each in system.commands if each.odds or each.check}
        self._random = Random(0)

    def play(self, moves: int = MOVES) -> None:
        tasks = [
            partial(self._check_replay, min(moves, _REPLAYED_MOVES)),
            *(partial(self._play_as, group, moves) for group in (_SOLO, _CO_OP, _REFEREED)),
            partial(self._try_fresh_starts, min(moves, _FRESH_STARTS)),
        ]
        for task in tasks:
            try:
                task()
            except Crash as crash:
                self.findings.append(crash.finding)
                self.stopped = True
        self._examples.follow_up()

    def _play_as(self, group: Group, moves: int) -> None:
        until = self.moves + moves
        while self.moves < until:
            self.games += 1
            for game, players, _ in self._game(group, self.games):
                self.moves += 1
                self._inspect(game, players)
                if self.moves >= until:
                    break

    def _try_fresh_starts(self, starts: int) -> None:
        """An example may need what only some characters start with."""
        for seed in range(self.games + 1, self.games + 1 + starts):
            if self._examples.waiting and not self.stopped:
                for game, players, _ in islice(self._game(_CO_OP, seed), _OPENING_MOVES):
                    self._examples.try_in(game, list(players))

    def _check_replay(self, moves: int) -> None:
        """The same dice must tell the same story."""
        first, second = (list(islice(self._solo_story(), moves)) for _ in range(2))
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

    def _solo_story(self) -> Iterator[tuple[str, str]]:
        return ((game.lines[-1], text) for game, _, text in self._game(_SOLO, 0))

    def _game(self, group: Group, seed: int) -> Iterator[tuple[Harness, list[str], str]]:
        """The game, its players and what was told, at the start and after each move."""
        game, players = Harness(self._catalogue, seed), list(group.players)
        self._random = Random(seed + _CHOICE_SEED_OFFSET)
        answer = game.send(f"new {self._system.name}")
        if not answer.ok:
            fault = f"the game cannot be started. It gets: “{answer.text}” Correct its start."
            raise Crash(Finding(fault, self._system.start))
        first_phase = game.phase
        _gather(game, group)
        latecomers = iter(_LATECOMERS)
        text: str | None = answer.text
        while True:
            if text is not None:
                yield game, players, text
            if self._is_over(game):
                return
            text = self._move(game, players, may_stray=group is not _SOLO)
            if text is None:
                # A game may need more players before it can begin.
                latecomer = next(latecomers, None) if game.phase == first_phase else None
                if latecomer is None:
                    raise Crash(self._dead_end(game, players))
                players.append(latecomer)

    def _is_over(self, game: Harness) -> bool:
        if game.phase not in self._system.phases:
            fault = f"the game is in the phase “{game.phase}”, which its table lacks. Add it."
            raise Crash(game.finding(fault, self._system.phase))
        return self._system.ends_in(game.phase)

    def _move(self, game: Harness, players: Sequence[str], may_stray: bool) -> str | None:
        """Makes a move and gives what was told, unless there is none to make."""
        examples = [
            (line, who) for line in self._example_lines if game.acts(line) for who in players
        ]
        if may_stray and examples and self._random.random() < _EXAMPLE_CHANCE:
            answer = game.send(*self._random.choice(examples))
            if answer.ok:
                return answer.text
        offered = {player: game.steps(player) for player in players}
        moves = [(line, who) for who in players for line in offered[who] if game.acts(line)]
        while moves:
            mover = self._random.choice(moves)[1]
            own = [move for move in moves if move[1] == mover]
            move = min(self._random.choices(own, k=2), key=own.index)  # The best come first.
            if (text := self._take_step(game, *move)) is not None:
                return text
            moves.remove(move)
        examples += [(line, who) for who in players for line in game.join_lines(who.title())]
        self._random.shuffle(examples)
        guesses = [*examples, *self._new_words(game, players)]
        return self._type_a_line(game, guesses, nothing_offered=not any(offered.values()))

    def _take_step(self, game: Harness, line: str, player: str) -> str | None:
        answer = game.send(line, player)
        if answer.ok:
            return answer.text
        refused = f"is offered as a next step, and then refused: “{clipped(answer.text, 200)}”"
        fault = f"“{first_word(line)}” {refused} Have steps= give only lines that will work."
        for_a_file = f"“{clipped(line)}” {refused} Offer it only when it will work."
        command = game.command(line)
        code = self._system.steps or (command.run if command else None)
        key = f"refused step {first_word(line)}"
        is_note = not self._system.steps
        self.findings.append(
            game.finding(fault, code, is_note=is_note, key=key, for_a_file=for_a_file)
        )
        return None

    def _new_words(self, game: Harness, players: Sequence[str]) -> Iterator[Move]:
        """For a command that has no example, or that refuses the same words twice."""
        for command in filter(needs_free_text, self._system.commands):
            for line in lines_with(command, f"word{len(game.lines)}"):
                yield from ((line, who) for who in self._random.sample(players, len(players)))

    def _type_a_line(
        self, game: Harness, moves: Iterable[Move], nothing_offered: bool
    ) -> str | None:
        """With no step to take, types the first line that works, as a stuck player might."""
        for line, player in moves:
            command = game.command(line)
            fault = game.finding(
                f"a dead end for buttons: no next step is offered, though “{line}” works. "
                "Have steps give it, or at least a line of help.",
                self._system.steps,
                key="no step",
                for_a_file=f"no next step is offered, though “{line}” works. Add it to [steps].",
            )
            answer = game.send(line, player)
            if answer.ok:
                suits_a_button = command and not (command.joins or needs_free_text(command))
                if nothing_offered and self._system.steps and suits_a_button:
                    self.findings.append(fault)
                return answer.text
        return None

    def _dead_end(self, game: Harness, players: Sequence[str]) -> Finding:
        system = self._system
        for command in system.commands:
            if command.joins or not system.allows(game.phase, command.name):
                continue
            if not (system.steps or examples_of(command)):
                text = (
                    f"the bot is stuck, maybe for want of an example of “{command.name}”. Add one."
                )
                return game.finding(text, command.run, is_note=True)
            if needs_free_text(command) and any(game.may_use(command, each) for each in players):
                text = (
                    f"the bot is stuck in the phase “{game.phase}”, maybe because it cannot guess "
                    f"the words for “{command.name}”. Cover what follows in a transcript."
                )
                return game.finding(text, command.run, is_note=True)
        return game.finding(
            f"a dead end in the phase “{game.phase}”: no next step or example works for anyone. "
            "Offer a way on, or end the game with a phase that lists no command.",
            system.steps,
            for_a_file="a dead end: nobody can make any move. Add one that can, or end the game.",
        )

    def _inspect(self, game: Harness, players: Sequence[str]) -> None:
        self.phases_seen.add(game.phase)
        offered = [(line, player) for player in players for line in game.steps(player)]
        kind = (len(players), game.phase, frozenset(first_word(line) for line, _ in offered))
        is_new = kind not in self._kinds_of_state
        self._kinds_of_state.add(kind)
        if is_new:
            probe(game, players)
            for line, player in offered:
                self._take_step(game.fork(), line, player)
            examples = [(line, player) for line in self._example_lines for player in players]
            self._test_odds(game, [*offered, *examples])
        if is_new or self.moves % _EXAMPLE_INTERVAL == 0:
            self._examples.try_in(game, list(players))

    def _test_odds(self, game: Harness, moves: Iterable[Move]) -> None:
        """Once for each command, as walking every face can be slow."""
        for line, player in moves:
            command = game.command(line)
            if command in self._odds_untested and probe_odds(game, command, line, player):
                self._odds_untested.remove(command)


def _gather(game: Harness, group: Group) -> None:
    if group.referee:
        game.send("referee", group.referee)
    if group is not _SOLO:
        for player, character in zip(group.players, CHARACTERS, strict=False):
            for line in game.join_lines(character):
                if game.send(line, player).ok:
                    break


def failing_examples(
    catalogue: Catalogue, commands: Sequence[Command], openings: Iterable[Sequence[str]] = ()
) -> list[Finding]:
    """Of commands for every game, the examples that work in none.

    Each of `openings` is a few lines, as for `oddie run`, that lead to one more state to try.
    """
    examples = ExampleSearch(commands)
    for seed, lines in enumerate(openings):
        game = Harness(catalogue, seed)
        for line in lines:
            answer = game.send(line)
            assert answer.ok, f"{line!r} was refused: {answer.text}"
        examples.try_in(game, ("you", "ada", "bo"))
    # Freeform, which is last, is the quickest to play.
    for name in reversed(systems_but_others_files(catalogue)):
        if examples.waiting:
            Bot(catalogue, catalogue.systems[name], examples).play(_EXAMPLE_INTERVAL)
    examples.search()
    return [*examples.faults, *examples.notes()]
