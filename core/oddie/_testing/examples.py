"""Finds, for each example of each command, some state of play in which it works."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from oddie._declarations.command import Command
from oddie._engine.permissions import permits
from oddie._language.words import head
from oddie._messages.wording import clipped
from oddie._testing.findings import Crash, Finding
from oddie._testing.rig import Rig

_LONGEST_REFUSAL = 200


def examples_of(command: Command) -> Sequence[str]:
    """Its own, or its bare name if that is a whole line."""
    bare = not any(each.required for each in command.args)
    return command.examples or [command.name] * bare


class Examples:
    def __init__(self, commands: Iterable[Command]) -> None:
        self.waiting = [(each, line) for each in commands for line in examples_of(each)]
        """Those that have not worked yet."""
        self._refusals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._crashes: list[Finding] = []
        self._reached: deque[tuple[Rig, Sequence[str]]] = deque()

    def try_in(self, rig: Rig, players: Sequence[str]) -> None:
        """Tries each after all the earlier ones, and failing that by itself."""
        latest = rig
        for command, line in list(self.waiting):
            if rig.sitting.commands.get(command.name) is not command:
                continue
            try:
                tries = (self._try(each, players, command, line) for each in {latest: 0, rig: 0})
                after = next(filter(None, tries), None)
            except Crash as crash:
                self._crashes.append(crash.finding)
                self.waiting.remove((command, line))
                continue
            if after:
                self.waiting.remove((command, line))
                self._reached.append((after, players))
                latest = after if after.sitting.game.id == rig.sitting.game.id else latest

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

    def _try(self, rig: Rig, players: Sequence[str], command: Command, line: str) -> Rig | None:
        for player in players:
            with rig.watching(f"“{line}”", command.run):
                if head(line)[0] in command.names and not permits(command, rig.view(player)):
                    continue
            fork = rig.fork()
            answer = fork.send(line, player)
            if answer.ok and not answer.reply.asking:
                return fork
            self._refusals[line][clipped(answer.text, _LONGEST_REFUSAL)] += 1
        return None
