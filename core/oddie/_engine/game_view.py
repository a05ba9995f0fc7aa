"""The engine's `View`: one game, as one player may see it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, TypeVar, cast

from oddie._declarations.argument_reader import read_arguments
from oddie._declarations.exporter import Exporter
from oddie._declarations.info import CommandInfo, LogEntry, Overview, Participant, TableInfo, Who
from oddie._declarations.kept import Kept
from oddie._declarations.saved import Saved
from oddie._declarations.setting import Setting
from oddie._declarations.view import View
from oddie._engine import inspection
from oddie._engine.execution import Execution
from oddie._engine.game_states import redacted
from oddie._engine.game_tables import VisibleTables
from oddie._engine.parsing import Parsed, parse
from oddie._engine.permissions import permits
from oddie._errors import PluginError, Refusal
from oddie._language.words import head
from oddie._messages.audience import ONLOOKER, Viewer
from oddie._saves.game import Role
from oddie._system import can_act, phase_of
from oddie._tables.table import Table

S = TypeVar("S")
P = TypeVar("P")
T = TypeVar("T", int, str)


class GameView(View[S]):
    def __init__(
        self, execution: Execution, player: str, viewer: Viewer, acting: str | None = None
    ) -> None:
        self._execution = execution
        self._work = execution.work
        self._player = player
        self._viewer = viewer
        self._acting = acting
        self._personal = False
        self._states: dict[Saved[Any], Any] = {}

    @property
    def viewer(self) -> Viewer:
        self._personal = True
        return self._viewer

    @property
    def _sees_unrevealed(self) -> bool:
        """Whether it has the game as it is after a paced move that is yet to be revealed."""
        return self._viewer.secrets

    @property
    def _roles(self) -> dict[str, Role]:
        game = self._work.game
        return game.play.cast if self._sees_unrevealed else game.known_cast

    def for_the_table(self) -> View[S]:
        return GameView(self._execution, self._player, ONLOOKER, self._acting)

    @property
    def state(self) -> S:
        state: S = self.saved(self._work.states.of_system)
        return state

    def saved(self, part: Saved[P]) -> P:
        if part not in self._states:
            self._states[part], personal = self._work.states.seen(part, self._viewer)
            self._personal |= personal
        state: P = self._states[part]
        return state

    def player_record(self, record: Saved[P], character: str | None = None) -> P:
        return redacted(record, self._whole_record(record, character), self.viewer)[0]

    def _whole_record(self, record: Saved[P], character: str | None) -> P:
        game = self._work.game
        player = self._player if character is None else self._roles[character].player
        if player is None:
            raise PluginError(
                f"{character} has no player, so has no player's record",
                fix="Ask only for the record of a character that a player has.",
            )
        return self._work.records.get(game.account_of(player), record)

    def kept(self, file: Kept) -> bytes:
        return self._work.files.read(file)

    def parts(self, kind: type[P]) -> Sequence[P]:
        found = inspection.parts_in(self, self._work, self._viewer, kind)
        return [each for each in found if isinstance(each, kind)]

    @property
    def phase(self) -> str:
        return phase_of(self._work.system, self.state)

    def setting(self, setting: Setting[T]) -> T:
        value = self._work.game.play.settings.get(setting.name)
        return value if isinstance(value, type(setting.default)) else setting.default

    @property
    def game_name(self) -> str:
        return self._work.game.name

    @property
    def system(self) -> str:
        return self._work.game.system

    def overview(self) -> Overview:
        return inspection.overview(self, self._work)

    @property
    def player(self) -> Participant:
        return self._work.roster.participant(self._player, self._roles)

    @property
    def players(self) -> Sequence[Participant]:
        return [self._work.roster.participant(id, self._roles) for id in self._work.game.members]

    def player_name(self, id: str) -> str:
        return self._work.roster.player(id).name

    def find_player(self, typed: str) -> Participant:
        return self._work.roster.participant(self._work.roster.find(typed).id, self._roles)

    @property
    def refereed(self) -> bool:
        return self._work.game.referee is not None

    @property
    def powers(self) -> bool:
        return self._work.roster.has_powers(self._player)

    @property
    def cast(self) -> Sequence[str]:
        return list(self._roles)

    @property
    def absent(self) -> Sequence[str]:
        return [name for name, role in self._roles.items() if self._work.game.is_away(role.player)]

    @property
    def acting(self) -> str | None:
        return self._acting

    @property
    def characters(self) -> Sequence[str]:
        if self._acting and not self._work.game.is_in_the_cast(self._acting):
            return [self._acting]  # A foe or a character met, of whom the system knows nothing.
        roles = self._roles.items()
        own = (name for name, role in roles if role.player == self._player)
        names = [self._acting] if self._acting else own
        return [name for name in names if can_act(self._work.system, lambda: self.state, name)]

    @property
    def character(self) -> str:
        if characters := self.characters:
            return characters[0]
        if self._acting:
            raise Refusal(f"{self._acting} is in no state to act. Act as someone else.")
        if self._work.game.referee == self._player and self.cast:
            raise Refusal("Say who does it: `as NAME COMMAND`.")
        raise Refusal("You need a character who can act. Type `join` and a name.")

    @property
    def _tables(self) -> VisibleTables:
        tables, is_speaker = self._work.tables, self._viewer.player == self._work.roster.speaker.id
        return tables.for_the_speaker if is_speaker else tables.for_everyone

    def table(self, id: str) -> Table:
        table = self._tables.find(id)
        if table is None:
            raise PluginError(f"there is no table “{id}”", fix="Correct the id, or add the table.")
        return table

    def has_table(self, id: str) -> bool:
        return self._tables.find(id) is not None

    def tables(self) -> Sequence[TableInfo]:
        listings = self._tables.listings()
        return [TableInfo(e.id, e.title, e.rows, e.deck, e.listed) for e in listings]

    def find_table(self, typed: str) -> str | None:
        return self._tables.resolve(typed)

    @property
    def commands(self) -> Mapping[str, CommandInfo]:
        return self._work.loaded.command_info

    def may_use(self, command: str) -> bool:
        found = self._work.commands.get(command)
        return found is not None and permits(found, self, self._work)

    def odds(self, line: str) -> Mapping[str, int]:
        from oddie._dice.odds.labels import labels

        parsed = self._parse_for_odds(line)
        command, outcome = parsed.command, parsed.command.odds
        if command.check:
            return command.check(self, **parsed.args).odds()
        if outcome is None:
            raise Refusal(f"That stands for {command.name}, which has no odds to give. Say more.")
        return labels(lambda roll: outcome(self, roll, **parsed.args))

    def _parse_for_odds(self, line: str) -> Parsed:
        """Someone with no character may ask too. Odds that depend on one then refuse."""
        word, rest = head(line)
        named = self._work.commands.get(word.lower())
        if (
            named
            and named.who is Who.CHARACTER
            and not (self.characters or named.guard)
            and self._work.system.allows(self.phase, named.name)
        ):
            return Parsed(named, read_arguments(named.args, rest, self), [])
        return parse(line, self, self._execution)

    @property
    def exporters(self) -> Mapping[str, Exporter]:
        return self._execution.context.registry.exporters

    @property
    def now(self) -> float:
        return self._execution.context.now

    def log(self, *, missed: bool = False, brief: bool = False) -> Iterator[LogEntry]:
        from oddie._saves.log_reader import as_seen

        work = self._work
        member = work.game.members.get(self._player)
        since = member.last_entry if missed and member else 0
        entries = work.archive.entries(work.game, back=True, brief=brief)
        unread = takewhile(lambda entry: entry.number > since, entries)
        return as_seen(unread, work.archive.counts(work.game), self.viewer, work.command_names)


def speakers_view(execution: Execution) -> View[Any]:
    roster = execution.work.roster
    return GameView(execution, roster.speaker.id, roster.speakers_viewer)


def onlookers_view(execution: Execution) -> View[Any]:
    """The game as the speaker may use it, with nothing that the whole table cannot see."""
    return GameView(execution, execution.work.roster.speaker.id, ONLOOKER)


# Core-only accessors, kept off the view so that they stay out of the API.


def execution_of(view: View[Any]) -> Execution:
    return cast(GameView[Any], view)._execution


def visible_tables(view: View[Any]) -> VisibleTables:
    return cast(GameView[Any], view)._tables


def was_personal(view: GameView[Any]) -> bool:
    """Whether anything read from a view so far could differ for another viewer with no secrets."""
    return view._personal
