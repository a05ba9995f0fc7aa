"""Next steps: whole command lines that someone could send now."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from oddie import limits
from oddie._declarations.command import Command
from oddie._engine.execution import Execution
from oddie._engine.game_view import GameView, was_personal
from oddie._engine.permissions import permits
from oddie._errors import Refusal
from oddie._language.words import head, quote
from oddie._messages.audience import ONLOOKER, Viewer

_PLAYERS_ASKED = 8
_NEWCOMER = "nobody:yet"


class NextSteps:
    """Works out each player's steps once for a reply, however many messages carry them."""

    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._work = execution.work
        self._standing: dict[tuple[str, Viewer], tuple[list[str], bool]] = {}

    def of(self, player: str | None) -> list[str]:
        """A player's steps; or with None the table's, which are worked out from no secret."""
        if player is not None:
            return _first(self._sendable(player, self._work.roster.viewer(player)))
        game = self._work.game
        others = [role.player for role in game.known_cast.values()]
        players = dict.fromkeys(filter(None, [self._work.roster.speaker.id, *others, game.referee]))
        theirs = (self._sendable(each, ONLOOKER) for each in islice(players, _PLAYERS_ASKED))
        return _first(chain(*theirs, self._a_newcomers_step()))

    def _a_newcomers_step(self) -> Iterator[str]:
        """While a game is in its first phase, a group is offered a way in for one more player."""
        request = self._execution.context.request
        if request.delivery and not request.place.private:
            with suppress(Refusal):
                if self._view(_NEWCOMER, ONLOOKER).phase == next(iter(self._work.system.phases)):
                    commands = ((self._command(e), e) for e in self._sendable(_NEWCOMER, ONLOOKER))
                    yield from islice((line for each, line in commands if each and each.joins), 1)

    def _sendable(self, player: str, viewer: Viewer) -> list[str]:
        """What this reply offers, and then what the game does."""
        offers = [line for to, line in self._execution.reply.offers if to.admits(viewer)]
        offered = self._permitted(offers, self._view(player, viewer)) if offers else []
        return [*offered, *self._standing_steps(player, viewer)]

    def _standing_steps(self, player: str, viewer: Viewer) -> list[str]:
        # The table's list serves a player if nothing in it could depend on the viewer.
        # Never the other way round, since a player's own list may hold a secret.
        tables, personal = self._standing.get((player, ONLOOKER), ([], True))
        if not (personal or viewer.secrets):
            return tables
        if (player, viewer) not in self._standing:
            view = self._view(player, viewer)
            lines = self._permitted(self._candidates(view, player), view)
            self._standing[player, viewer] = lines, was_personal(view)
        return self._standing[player, viewer][0]

    def _permitted(self, lines: Iterable[str], view: GameView[Any]) -> list[str]:
        found: list[str] = []
        allowed: dict[Command | None, bool] = {None: False}
        try:
            for line in lines:
                command = self._command(line)
                if command and command not in allowed:
                    allowed[command] = permits(command, view, self._work)
                if allowed[command]:
                    found.append(line)
        except Refusal:  # The game cannot be opened, and the reply has said why.
            found.append("games")
        return found

    def _candidates(self, view: GameView[Any], player: str) -> Iterator[str]:
        game, system = self._work.game, self._work.system
        if not game.entries:
            yield from (f"new {name}" for name in self._execution.context.registry.systems)
            return
        if game.play.unrevealed:
            yield "reveal"
        elif game.play.proposal:
            yield from ("accept", "decline")
        spare = [name for name, role in game.known_cast.items() if role.spare]
        if spare and player != game.referee and not view.characters:
            yield from (f"claim {quote(name)}" for name in spare)
        yield from system.steps(view) if system.steps else self._plain_steps(view)
        if system.ends_in(view.phase):
            yield from (f"new {system.name}", "log")

    def _plain_steps(self, view: GameView[Any]) -> Iterator[str]:
        """For a system that names none: a way to join, and each command that needs no argument."""
        system = self._work.system
        for command in system.commands:
            if command.joins and system.party and system.party.names:
                yield from system.party.join_steps(view)
            elif command.joins and not view.characters:
                taken = {f"{command.name} {quote(name)}" for name in view.cast}
                yield from [line for line in command.examples if line not in taken][:1]
            elif not (command.joins or any(each.required for each in command.args)):
                yield command.name

    def _view(self, player: str, viewer: Viewer) -> GameView[Any]:
        return GameView(self._execution, player, viewer)

    def _command(self, line: str) -> Command | None:
        return self._work.commands.get(head(line)[0].lower())


def _first(lines: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(lines))[: limits.NEXT_STEPS]
