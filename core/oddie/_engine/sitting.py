"""One request's time at the table: the game that it found, and all that it has done so far.

Nothing here reaches the store until the engine commits, so a refusal just drops the sitting.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct, json

from oddie._declarations.command import Command
from oddie._declarations.saved import Saved
from oddie._declarations.system import System, saved_state
from oddie._dice.cup import Cup
from oddie._engine.catalogue import DEFAULT_SYSTEM, Catalogue
from oddie._engine.game_tables import GameTables
from oddie._engine.request import Moment, Player, Request, network_of
from oddie._errors import Refusal
from oddie._messages.audience import Audience, Viewer
from oddie._messages.blocks import Block
from oddie._messages.wording import printable
from oddie._saves.archive import Archive
from oddie._saves.game import Curtain, Game, Member, Play
from oddie._saves.log import Told
from oddie._saves.states import States
from oddie._tokens import token
from oddie.ports import Dice

S = TypeVar("S")


class Nothing(Struct):
    """The state of a system that keeps none, or whose plugin is gone."""


class Deed(Struct):
    """What the log will say of the command being run. Without one, nothing is logged."""

    command: str
    character: str | None = None
    veiled: bool = False
    undoable: bool = False
    """Gives `undo` a move to take back even though no state changed, as for a note."""
    opening: bool = False
    """It made the game, so there is nothing before it for `undo` to go back to."""
    undoes: int | None = None
    redoes: bool = False


class Sitting:
    game: Game
    system: System[Any]
    system_state: Saved[Any]
    states: States
    speaker: Player
    """Under the id by which this game knows them."""

    def __init__(
        self, request: Request, catalogue: Catalogue, archive: Archive, dice: Dice, now: float
    ) -> None:
        self.request = request
        self.catalogue = catalogue
        self.archive = archive
        self.now = now
        self.identities = archive.identities(request.player.id)
        self.line = printable(request.text).strip()
        self.cup = Cup(dice)
        self.deed: Deed | None = None
        self.told: list[Told] = []
        self.private: list[Block] | None = None
        """What a read shows to the speaker alone. It is never logged."""
        self.covered = False
        """Whether `private` is a fuller form of what the table is told."""
        self.data: dict[str, Any] = {}
        self.offers: list[tuple[Audience, str]] = []
        self.veiled = False
        """Whether even a refusal must go to the speaker alone."""
        self.trouble: Refusal | None = None
        """Why this place's game could not be opened."""
        self.open(self._bound_game() or self.blank_game())

    def blank_game(self) -> Game:
        """What a place plays until it starts a game. It is saved once something happens in it."""
        return self.new_game(DEFAULT_SYSTEM, DEFAULT_SYSTEM.capitalize())

    def new_game(self, system: str, name: str) -> Game:
        return Game(
            id=token(16),
            name=name,
            system=system,
            owner=self.identities[0],
            places=[self.request.place.id],
            played=self.now,
        )

    def open(self, game: Game) -> None:
        self.game = game
        self.speaker = Player(game.known_as(self.identities), printable(self.request.player.name))
        self.system = self.catalogue.systems.get(game.system) or _absent(game.system)
        self.system_state = saved_state(self.system)
        self.tables = GameTables(self.catalogue, self.archive, game)
        self.restore(game.play)
        self.play_before = json.encode(game.play)

    def restore(self, play: Play) -> None:
        self.game.play = play
        self.states = States(play.states)
        self._seen: dict[tuple[str, Viewer], Any] = {}

    def _bound_game(self) -> Game | None:
        id = self.archive.playing(self.request.place.id)
        try:
            game = self.archive.game(id) if id else None
            if game and not self.may_reach(game):
                raise Refusal(f"You are no longer at the table of {game.name}.")
        except Refusal as refusal:
            self.trouble = Refusal(refusal.reason, "games", "new")
            return None
        return game

    def may_reach(self, game: Game) -> bool:
        """A game is reached from its own places, and from the private chat of a player in it."""
        place = self.request.place
        if place.id in game.places:
            return True
        if not (place.private and any(map(game.has_a_seat_for, self.identities))):
            return False
        # A network can only say who is still in its own chats.
        near = [each for each in game.places if network_of(each) == network_of(place.id)]
        if not near:  # Only an account that is joined to one on the game's networks may cross.
            return not {*map(network_of, game.places)}.isdisjoint(map(network_of, self.identities))
        return any(each in self.identities or self.request.is_in(each) for each in near)

    @property
    def moment(self) -> Moment:
        return Moment(self.game.id if self.game.entries else "", self.game.revision)

    @property
    def curtain(self) -> Curtain | None:
        """With the referee gone, nothing is hidden, though what was held can still be revealed."""
        return self.game.play.curtain if self.game.referee else None

    @property
    def commands(self) -> Mapping[str, Command]:
        return self.catalogue.commands(self.game.system)

    def player(self, id: str) -> Player:
        if id == self.speaker.id:
            return self.speaker
        member = self.game.members.get(id)
        return Player(id, member.name if member else "someone")

    def reader(self, id: str) -> Player:
        """A player, under the id at which their private messages should reach them."""
        if id == self.speaker.id:
            return Player(self.request.player.id, self.speaker.name)
        member = self.game.members.get(id)
        if member and member.address and member.address in self.archive.identities(id):
            return Player(member.address, member.name)
        return self.player(id)

    def enrol(self, player: Player) -> Member:
        if player.id not in self.game.members:
            self.game.members[player.id] = Member(player.name)
            self.archive.enrol(player.id, self.game)
        return self.game.members[player.id]

    def viewer(self, player: str) -> Viewer:
        """All that a player is entitled to see."""
        roles = self.game.play.cast.items()
        characters = tuple(name for name, role in roles if role.player == player)
        return Viewer(player=player, characters=characters, secrets=self.game.referee == player)

    def has_powers(self, player: str) -> bool:
        return self.game.referee in (None, player)

    def seen(self, saved: Saved[S], viewer: Viewer) -> S:
        """A plugin's state as the viewer may know it."""
        if (saved.name, viewer) not in self._seen:
            curtain = self.curtain
            hidden = curtain and not viewer.secrets and saved.name == self.system.name
            state = (States(curtain.states) if curtain and hidden else self.states).get(saved)
            self._seen[saved.name, viewer] = saved.view(state, viewer) if saved.view else state
        seen: S = self._seen[saved.name, viewer]
        return seen

    def forget_views(self) -> None:
        self._seen.clear()


def _absent(name: str) -> System[Nothing]:
    summary = f"The plugin for {name} is not installed. Its data is safe; install it to play on."
    # Named so that it opens no state of the missing plugin's.
    return System(name="", title=name, summary=summary, state=Nothing, commands=())
