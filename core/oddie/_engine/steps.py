"""Next steps: whole command lines that someone could send now."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import Any

from oddie import limits
from oddie._declarations.step import Step
from oddie._engine.execution import Execution
from oddie._engine.game_view import GameView, onlookers_view
from oddie._engine.menus import is_a_ruling
from oddie._engine.playable import Playable
from oddie._engine.step_filter import StepFilter
from oddie._engine.waiting import awaited_characters, mover
from oddie._errors import FAULTS, Refusal, StoreError
from oddie._language.words import head, quote
from oddie._messages.audience import ONLOOKER, Viewer

_PLAYERS_ASKED = 8
_NEWCOMER = "nobody:yet"
_WAYS_IN_WHILE_GATHERING = 3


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
        if self._execution.context.request.delivery:
            passing = self._execution.reply.passing
            return self._offered_to_a_group() if passing else self.of_a_group()
        # A terminal is shared by the whole table, its referee too.
        return self._shared_by([*self._everyone(), self._work.game.referee])

    def of_a_group(self) -> list[str]:
        """The steps of whoever the game waits for, or else of every player; not the referee's."""
        awaited = self._awaited()
        players = [each for each in awaited or self._everyone() if each != self._work.game.referee]
        steps = [*self._offered_to_a_group(), *self._shared_by(players)]
        ways_in = [] if awaited else [line for line in self._ways_in() if line not in steps]
        return _first(steps)[: limits.NEXT_STEPS - len(ways_in)] + ways_in

    def standing(self, player: str) -> list[str]:
        """A player's steps without those that this reply offers."""
        return _first(self._standing_steps(player, self._work.roster.viewer(player)))

    def is_the_referees(self, line: str) -> bool:
        command = self._work.command_of(line)
        return command is not None and is_a_ruling(command)

    def _offered_to_a_group(self) -> list[str]:
        lines = _first(self._offered(self._work.roster.speaker.id, ONLOOKER))
        return [x for x in lines if not (self._work.game.referee and self.is_the_referees(x))]

    def _everyone(self) -> list[str | None]:
        game = self._work.game
        present = (
            role.player for role in game.known_cast.values() if not game.is_away(role.player)
        )
        if self._work.entry and self._work.entry.anonymous:
            return list(present)  # Whose steps come first would tell who sent it.
        return [self._work.roster.speaker.id, *present]

    def _awaited(self) -> list[str | None]:
        work = self._work
        try:
            names = awaited_characters(onlookers_view(self._execution), work)
        except StoreError:
            raise
        except FAULTS:  # Not worth losing a command for: `waiting` will report the fault.
            return []
        return [] if work.game.paused else list(filter(None, (mover(work, n) for n in names)))

    def _shared_by(self, players: Iterable[str | None]) -> list[str]:
        """Everyone's best step comes before anyone's second best."""
        asked = islice(dict.fromkeys(filter(None, players)), _PLAYERS_ASKED)
        ranks = zip_longest(*(self._sendable(each, ONLOOKER) for each in asked))
        return _first(filter(None, chain.from_iterable(ranks)))

    def _ways_in(self) -> list[str]:
        """In its first phase, a game offers a group a way in; while people gather, several."""
        work = self._work
        with suppress(Refusal):
            newcomers: GameView[Any] = GameView(self._execution, _NEWCOMER, ONLOOKER)
            if newcomers.phase == next(iter(work.system.phases)):
                lines = self._standing_steps(_NEWCOMER, ONLOOKER)
                joining = (line for line in lines if (each := work.command_of(line)) and each.joins)
                last = work.command_of(self._execution.context.line)
                gathering = not work.game.known_cast or (last and last.joins)
                return list(islice(joining, _WAYS_IN_WHILE_GATHERING if gathering else 1))
        return []

    def _sendable(self, player: str, viewer: Viewer) -> list[str]:
        """What this reply offers, and then what the game does."""
        return [*self._offered(player, viewer), *self._standing_steps(player, viewer)]

    def _offered(self, player: str, viewer: Viewer) -> list[str]:
        offers = [line for to, line in self._execution.reply.offers if to.admits(viewer)]
        return StepFilter(self._execution, player, viewer).permitted(offers) if offers else []

    def _standing_steps(self, player: str, viewer: Viewer) -> list[str]:
        # The table's list serves a player if nothing in it could depend on the viewer.
        # Never the other way round, since a player's own list may hold a secret.
        tables, personal = self._standing.get((player, ONLOOKER), ([], True))
        if not (personal or viewer.secrets):
            return tables
        if (player, viewer) not in self._standing:
            step_filter = StepFilter(self._execution, player, viewer)
            lines = step_filter.permitted(self._candidates(step_filter, player))
            self._standing[player, viewer] = lines, step_filter.was_personal
        return self._standing[player, viewer][0]

    def _candidates(self, step_filter: StepFilter, player: str) -> Iterator[str]:
        game, system, view = self._work.game, self._work.system, step_filter.view
        if not game.entries:
            yield from Playable(self._execution).first_steps()
            return
        if game.paused:
            yield "resume"
            return
        yield from self._pace_steps()
        spare = [name for name, role in game.known_cast.items() if role.spare]
        if spare and player != game.referee and not view.characters:
            yield from (f"claim {quote(name)}" for name in spare)
        for saved in self._work.states.of_plugins():
            yield from saved.steps(view) if saved.steps else ()
        yield from step_filter.still_the_games(
            system.steps(view) if system.steps else self._plain_steps(view)
        )
        if system.ends_in(view.phase):
            has_its_file = system.name in Playable(self._execution).listings
            yield from (f"new {system.name}" if has_its_file else "systems", "log")

    def _pace_steps(self) -> Sequence[str]:
        play = self._work.game.play
        if play.unrevealed:
            return ["reveal"]
        if len(play.proposals) < 2:
            return ["accept", "decline"] if play.proposals else []
        names = [quote(each.character or "") for each in play.proposals]
        moves = [head(each.line)[0] for each in play.proposals]
        accepts = [Step(f"accept {name}", note=m) for name, m in zip(names, moves, strict=True)]
        return [*accepts, *(f"decline {name}" for name in names)]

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


def _first(lines: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(lines))[: limits.NEXT_STEPS]
