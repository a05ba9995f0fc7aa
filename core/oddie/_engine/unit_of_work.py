"""The game that a command found, its changes to that, and the one commit that keeps them.

A command is saved if, and only if, it has a pending log entry when it ends.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec import UNSET, Struct, json

from oddie._declarations.command import Command
from oddie._declarations.game_source import GameSource
from oddie._declarations.info import EntryKind
from oddie._engine.context import CommandContext
from oddie._engine.game_states import GameStates
from oddie._engine.game_tables import GameTables
from oddie._engine.player_records import PlayerRecords
from oddie._engine.request import Moment, network_of
from oddie._engine.roster import Roster
from oddie._errors import Refusal
from oddie._language.words import head
from oddie._saves.archive import Archive
from oddie._saves.game import Game, Play, RulesCopy
from oddie._saves.kept_files import KeptFiles
from oddie._saves.log import Entry
from oddie._system import DEFAULT_SYSTEM
from oddie._tokens import token
from oddie.ports import Store

if TYPE_CHECKING:
    from oddie._saves.log_reader import CommandNames

_RECENT = 30 * 24 * 60 * 60
"""In seconds. An older game is not taken to be the one that a private chat means."""


class PendingLogEntry(Struct):
    """What the log will say of the command being run."""

    command: str
    character: str | None = None
    kind: EntryKind = "story"
    title: str = ""
    undoable: bool | None = None
    """Whether `undo` can take it back. With None, it can if it changed the game."""
    undoes: int | None = None
    redoes: bool = False
    anonymous: bool = False
    """Nothing is kept or told of who sent it."""
    amends: int | None = None
    words: str | None = None


class UnitOfWork:
    def __init__(self, context: CommandContext, store: Store) -> None:
        self._context = context
        self.archive = Archive(store, context.request.before_heavy)
        self.records = PlayerRecords(self.archive, context.registry)
        self.entry: PendingLogEntry | None = None
        self.after_hook_owner = ""
        """The plugin or system whose `after` hook is running, so that a fault can name it."""
        self._accounts = self.archive.accounts_of(context.request.player.id)
        self.load_error: Refusal | None = None
        """Why this place's game could not be opened. A blank one stands in for it."""
        try:
            game = self._bound_game()
        except Refusal as refusal:
            game, self.load_error = None, Refusal(refusal.reason, "games", "new")
        self._open(game or self.new_game())

    def new_game(self, system: str = DEFAULT_SYSTEM, name: str = "") -> Game:
        """An empty game of the speaker's. It is saved once something happens in it."""
        return Game(
            id=token(16),
            name=name or system.capitalize(),
            system=system,
            owner=self._accounts[0],
            places=[self._context.request.place.id],
            played=self._context.now,
        )

    def switch_to(self, game: Game, files: Iterable[bytes] = ()) -> None:
        """`files` are those that a game which has never been saved comes with."""
        self.load_error = None
        self._open(game, files)

    def join_accounts(self, others: list[str]) -> None:
        self._accounts = [*others, *self._accounts]
        self.archive.join_accounts(self._accounts)
        self._open(self.game)

    def restore(self, play: Play) -> None:
        has_other_rules = play.rules != self._rules
        self.game.play = play
        if has_other_rules:
            self._load_rules()
        self.states = GameStates(self.game, self.loaded.saved, self._context.registry)

    def play_by(self, source: GameSource | None) -> None:
        """Gives the game this copy of its rules, or with None the built-in ones."""
        self.states.store_changes()
        copy = RulesCopy(source.format, self.files.keep(source.data)) if source else None
        self.game.play.rules = copy
        self.restore(self.game.play)

    @contextmanager
    def looking_at(self, play: Play) -> Iterator[None]:
        """Inside this, the game is read as it stood in another `Play`."""
        now, states = self.game.play, self.states
        self.restore(play)
        try:
            yield
        finally:
            self.restore(now)
            self.states = states

    def roll_back(self) -> None:
        """Drops the command's changes to the game's play, and to players' records."""
        self.restore(json.decode(self.play_before, type=Play))
        self.records = PlayerRecords(self.archive, self._context.registry)

    def log(self, entry: PendingLogEntry | None) -> None:
        self.entry = entry

    def has_changed(self) -> bool:
        """Whether anything that `undo` takes back is not as it was found."""
        return self.play_now() != self.play_before

    def play_now(self) -> bytes:
        self.states.store_changes()
        return json.encode(self.game.play)

    def save_game(self) -> None:
        """A game's first save binds its place to it."""
        self.game.played = self._context.now
        if not self.archive.is_saved(self.game):
            self.archive.bind(self._context.request.place.id, self.game)
        self.archive.save(self.game)

    def commit(self) -> None:
        if self.archive.writes:
            self.archive.store.commit(self.archive.writes)

    def entries_back_to(self, number: int) -> Iterator[Entry]:
        """The log's, newest first, as far as the entry with this number."""
        return takewhile(lambda e: e.number >= number, self.archive.entries(self.game, back=True))

    def command_of(self, line: str) -> Command | None:
        """The command that a line's first word names."""
        return self.commands.get(head(line)[0].lower())

    @property
    def command_names(self) -> "CommandNames":
        from oddie._saves.log_reader import CommandNames

        setup = {each.name for each in self.commands.values() if each.kind == "setup"}
        return CommandNames({each.name for each in self.system.commands}, setup)

    @property
    def moment(self) -> Moment:
        return Moment(self.game.id if self.game.entries else "", self.game.revision)

    @property
    def is_in_company(self) -> bool:
        """Whether the table is a group: this place, or another that this private chat plays in."""
        return self.has_company(self.game)

    def has_company(self, game: Game) -> bool:
        """Whether a game is played anywhere but in the private chat that the speaker is in."""
        place = self._context.request.place
        return not place.private or game.places != [place.id]

    @property
    def is_behind_screen(self) -> bool:
        is_referee = self.game.referee == self.roster.speaker.id
        return is_referee and self._context.request.place.private and self.is_in_company

    def may_reach(self, game: Game) -> bool:
        """A game is reached from its own places, and from the private chat of a player in it."""
        request, accounts = self._context.request, self._accounts
        if request.place.id in game.places:
            return True
        player = game.player_id(accounts)
        is_answering = game.id == self._answered_game() and player in game.members
        if not (request.place.private and (is_answering or game.has_a_seat_for(player))):
            return False
        # A network can only say who is still in its own chats.
        near = [each for each in game.places if network_of(each) == network_of(request.place.id)]
        if not near:  # Only an account that is joined to one on the game's networks may cross.
            return not {*map(network_of, game.places)}.isdisjoint(map(network_of, accounts))
        return any(each in accounts or request.is_in(each) for each in near)

    def group_games(self, *, refereed: bool = False) -> Iterator[Game]:
        """For a private chat, the games that its player plays in company, the latest first."""
        games = [game for game in self._games_taken_part_in() if self._is_played_elsewhere(game)]
        if refereed:
            games = [game for game in games if game.referee == game.player_id(self._accounts)]
        return filter(self.may_reach, sorted(games, key=lambda game: -game.played))

    def _games_taken_part_in(self) -> Iterator[Game]:
        ids = (id for each in self._accounts for id in self.archive.games_of(each))
        return filter(None, map(self.archive.readable_game, ids))

    def _is_played_elsewhere(self, game: Game) -> bool:
        here, is_recent = self._context.request.place.id, self._context.now - game.played < _RECENT
        playing = (self.archive.playing(each) == game.id for each in game.places)
        return is_recent and here not in game.places and any(playing)

    def _answered_game(self) -> str:
        """In a private chat, the id of the game whose message a reply or a button answers."""
        request = self._context.request
        answered = request.origin or request.offered
        return answered.game if answered and request.place.private else ""

    def _bound_game(self) -> Game | None:
        place = self._context.request.place
        id = self._answered_game() or self.archive.playing(place.id)
        if id is None:
            return next(self.group_games(refereed=True), None) if place.private else None
        game = self.archive.game(id)
        if game is None and self._answered_game():
            raise Refusal("I no longer know the game that that message came from.")
        if game and not self.may_reach(game):
            raise Refusal(f"You are no longer at the table of {game.name}.")
        return game

    def _open(self, game: Game, files: Iterable[bytes] = ()) -> None:
        self.game = game
        self.held_until, game.held_until = game.held_until or None, UNSET
        self.roster = Roster(game, self.archive, self._context.request, self._accounts)
        self.files = KeptFiles(self.archive, game)
        for data in files:
            self.files.keep(data)
        self._load_rules()
        self.restore(game.play)
        self.play_before = json.encode(game.play)

    def _load_rules(self) -> None:
        game, rules = self.game, self._context.registry.rules
        self._rules = copy = game.play.rules
        self.loaded = (
            rules.copy(game.system, copy, self.files.read)
            if copy
            else rules.without_a_copy(game.system)
        )
        self.system = self.loaded.system
        self.commands: Mapping[str, Command] = self.loaded.commands
        self.tables = GameTables(rules, self.loaded, self.archive, game, self._accounts)
