"""The people in one game: who they are, what they may see, and where to reach them.

An account is a network's id for a person. A player id is what one game calls them, and is all
that its state and log hold. The two are the same unless the person has joined several accounts,
or has loaded someone else's save.
"""

from collections.abc import Mapping, Sequence

from oddie._declarations.info import Participant
from oddie._engine.request import Player, Request
from oddie._engine.script import TERMINAL_USER
from oddie._errors import Refusal
from oddie._language.matching import AmbiguousName, fold, matches, unknown_name
from oddie._messages.audience import Viewer
from oddie._messages.wording import clipped, printable
from oddie._saves.archive import Archive
from oddie._saves.game import Game, Member, Role
from oddie.ports import Put, place_shelf

_ONLOOKER = "onlooker "
_ONLOOKERS_KEPT_SECONDS = 30 * 24 * 60 * 60
_ONLOOKERS_READ = 1_000


class Roster:
    def __init__(self, game: Game, archive: Archive, request: Request, accounts: list[str]) -> None:
        self._game = game
        self._archive = archive
        self._request = request
        self.accounts = accounts
        """All of the speaker's."""
        self.speaker = Player(game.player_id(accounts), printable(request.player.name))
        self._newcomers: dict[str, Sequence[str]] = {self.speaker.id: accounts}

    def player(self, id: str) -> Player:
        if id == self.speaker.id:
            return self.speaker
        member = self._game.members.get(id)
        return Player(id, member.name if member else "someone")

    def recipient(self, id: str) -> Player:
        """A player, under the account at which their private messages should reach them."""
        if id == self.speaker.id:
            return Player(self._request.player.id, self.speaker.name)
        member, account = self._game.members.get(id), self._game.account_of(id)
        if member and member.address and member.address in self._archive.accounts_of(account):
            account = member.address
        return Player(account, self.player(id).name)

    def participant(self, id: str, cast: Mapping[str, Role]) -> Participant:
        roles = [(name, role) for name, role in cast.items() if role.player == id]
        return Participant(
            id=id,
            name=self.player(id).name,
            referee=id == self._game.referee,
            characters=[name for name, role in roles if not role.spare],
            spare=[name for name, role in roles if role.spare],
            away=self._game.is_away(id),
        )

    def viewer(self, id: str) -> Viewer:
        """All that a player is entitled to see."""
        roles = self._game.cast_for(id).items()
        characters = tuple(name for name, role in roles if role.player == id)
        return Viewer(player=id, characters=characters, secrets=self._game.referee == id)

    @property
    def speakers_viewer(self) -> Viewer:
        return self.viewer(self.speaker.id)

    def has_powers(self, id: str) -> bool:
        return self._game.referee in (None, id)

    @property
    def owner(self) -> str:
        """The owner's player id."""
        owner = self._game.owner
        return self.speaker.id if owner in self.accounts else self._game.player_id([owner])

    @property
    def speaker_is_owner(self) -> bool:
        return self.speaker.id == self.owner

    def is_terminal_user(self, id: str) -> bool:
        """Replies call this one "you", whatever anyone else's display name is."""
        return self.recipient(id).id == TERMINAL_USER.id

    def enrol(self, player: Player) -> Member:
        members = self._game.members
        if player.id not in members:
            accounts = self._newcomers.get(player.id, [player.id])
            members[player.id] = Member(player.name)
            if player.id not in accounts:
                members[player.id].account = accounts[0]
            self._archive.enrol(self._game.account_of(player.id), self._game)
        return members[player.id]

    def names(self) -> list[tuple[str, str]]:
        """Each name by which someone here is known, with their id. Two may share a name."""
        game = self._game
        names = [(member.name, id) for id, member in game.members.items()]
        names += [(name, role.player) for name, role in game.known_cast.items() if role.player]
        return [("referee", game.referee), *names] if game.referee else names

    def find(self, typed: str) -> Player:
        if mentioned := self._mentioned(typed):
            id = self._game.player_id(self._archive.accounts_of(mentioned.id))
            if id in self._game.members or id == self.speaker.id:
                return self.player(id)
        elif player := self._known_as(typed):
            return player
        raise self._nobody(typed)

    def find_or_enrol(self, typed: str) -> Player:
        """As `find`, but the front end may know of someone who has yet to play."""
        stranger = self._mentioned(typed)
        if stranger is None and (player := self._known_as(typed)):
            return player
        stranger = stranger or self._looked_up(typed) or self._onlooker(typed)
        if stranger is None:
            raise self._nobody(typed)
        accounts = self._archive.accounts_of(stranger.id)
        player = Player(self._game.player_id(accounts), printable(stranger.name))
        self._newcomers[player.id] = accounts
        self.enrol(player)
        return player

    def note_onlooker(self, now: float) -> None:
        """Remembers a stranger who has only looked or been refused, so that they can be named."""
        place, player = self._request.place, self._request.player
        if not place.private and self.speaker.id not in self._game.members:
            name, expires = self.speaker.name.encode(), now + _ONLOOKERS_KEPT_SECONDS
            key = _ONLOOKER + player.id
            self._archive.writes.append(Put(place_shelf(place.id), key, name, None, expires))

    def _mentioned(self, typed: str) -> Player | None:
        """The network knows whom `@Bo` means, though Bob's name starts the same way."""
        return self._looked_up(typed) if typed.startswith("@") else None

    def _looked_up(self, typed: str) -> Player | None:
        return self._request.lookup(typed) if self._request.lookup else None

    def _onlooker(self, typed: str) -> Player | None:
        found = {}
        for place in self._game.places:
            shelf = place_shelf(place)
            for record in self._archive.store.scan(shelf, after=_ONLOOKER, limit=_ONLOOKERS_READ):
                name = record.value.decode(errors="replace")
                if record.name.startswith(_ONLOOKER) and fold(name) == fold(typed.lstrip("@")):
                    found[record.name.removeprefix(_ONLOOKER)] = name
        if len(found) > 1:
            raise AmbiguousName(
                f"“{clipped(typed)}” could be more than one person. Mention them instead."
            )
        return next((Player(id, name) for id, name in found.items()), None)

    def _known_as(self, typed: str) -> Player | None:
        names = self.names()
        found = set(map(fold, matches(typed.lstrip("@"), dict(names))))
        ids = {id for name, id in names if fold(name) in found}
        if len(ids) > 1:
            raise AmbiguousName(
                f"“{clipped(typed)}” could be more than one player. Use their character's name."
            )
        return self.player(ids.pop()) if ids else None

    def _nobody(self, typed: str) -> Refusal:
        advice = "Anyone else must first send me a command."
        return unknown_name(typed, list(dict(self.names())), "player", advice)
