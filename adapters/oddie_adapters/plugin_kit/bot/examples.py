"""Finds, for each example of each command, some state of play in which it works."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from oddie import Command, clipped
from oddie_adapters.plugin_kit.bot.findings import Crash, Finding
from oddie_adapters.plugin_kit.bot.harness import Harness, first_word

_LONGEST_REFUSAL = 200


def examples_of(command: Command) -> Sequence[str]:
    """Its own, or its bare name if that is a whole line."""
    bare = not any(each.required for each in command.args)
    return command.examples or ([command.name] if bare else [])


class Examples:
    def __init__(self, commands: Iterable[Command]) -> None:
        self.waiting = [(each, line) for each in commands for line in examples_of(each)]
        """Those that have not worked yet."""
        self._refusals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._crashes: list[Finding] = []
        self._reached: deque[tuple[Harness, Sequence[str]]] = deque()

    def try_in(self, game: Harness, players: Sequence[str]) -> None:
        """Tries each after all the earlier ones, and failing that by itself."""
        latest = game
        for command, line in list(self.waiting):
            if game.command(command.name) is not command:
                continue
            try:
                tries = (self._try(each, players, command, line) for each in {latest: 0, game: 0})
                after = next(filter(None, tries), None)
            except Crash as crash:
                self._crashes.append(crash.finding)
                self.waiting.remove((command, line))
                continue
            if after:
                self.waiting.remove((command, line))
                self._reached.append((after, players))
                latest = after if after.view().game_name == game.view().game_name else latest

    def follow_up(self) -> None:
        """Tries those that are left in the states that the others led to."""
        while self._reached and self.waiting:
            self.try_in(*self._reached.popleft())

    def findings(self) -> Iterator[Finding]:
        yield from self._crashes
        for command, line in self.waiting:
            if self._refusals[line] and command.examples:
                [(reason, _)] = self._refusals[line].most_common(1)
                yield Finding(
                    f"the example “{line}” never works. It gets: “{reason}” Correct it; "
                    "examples are tried with the characters Ada and Bo.",
                    command.run,
                )
            else:
                yield Finding(
                    f"the bot never got to where “{line}” works. Cover it in a transcript.",
                    command.run,
                    doubt=True,
                )

    def _try(
        self, game: Harness, players: Sequence[str], command: Command, line: str
    ) -> Harness | None:
        for player in players:
            with game.watching(f"“{line}”", command.run):
                if first_word(line) in command.names and not game.view(player).may_use(
                    command.name
                ):
                    continue
            fork = game.fork()
            answer = fork.send(line, player)
            if answer.ok and not answer.reply.asking:
                return fork
            self._refusals[line][clipped(answer.text, _LONGEST_REFUSAL)] += 1
        return None
