"""A saved game. Every field here is part of the save format."""

from collections.abc import Sequence

from msgspec import UNSET, Raw, Struct, UnsetType, field

from oddie._declarations.kept import Kept
from oddie._messages.told import Told
from oddie._saves.numbering import Counts

FORMAT = 1


class Stored(Struct, frozen=True, omit_defaults=True):
    """A plugin's state as JSON, left untouched until that plugin changes it."""

    version: int
    state: Raw
    owner: str = ""
    """The plugin that stored it."""
    class_name: str = ""


class Role(Struct, omit_defaults=True):
    """Who speaks for a character. With no player, whoever has the referee's powers does."""

    player: str | None = None
    spare: bool = False
    """Prepared by the referee, for any player to claim."""


class Proposal(Struct, frozen=True):
    """A player's move that waits for the referee."""

    player: str
    character: str | None
    line: str


class Unrevealed(Struct):
    """Between `accept` and `reveal`: the game as the players last saw it, and what they await."""

    states: dict[str, Stored]
    told: list[Told] = field(default_factory=list, name="held")
    cast: dict[str, Role] | None = None
    """None in the first release's games."""


class RulesCopy(Struct, frozen=True):
    """A game's own copy of the `GameSource` of its system."""

    format: str
    file: Kept


class Play(Struct, omit_defaults=True):
    """All that `undo` takes back."""

    states: dict[str, Stored] = {}
    cast: dict[str, Role] = {}
    settings: dict[str, int | str] = {}
    drawn: dict[str, list[int]] = {}
    """For each deck, the rows that have been drawn."""
    tables: dict[str, str] = {}
    """The id of each replaced table, and that of its replacement."""
    latest_proposal: Proposal | None = field(default=None, name="proposal")
    unrevealed: Unrevealed | None = field(default=None, name="curtain")
    earlier_proposals: list[Proposal] = []
    inspiration: list[str] = []
    """The ids of the tables that have been chosen to inspire the oracle."""
    rules: RulesCopy | None = None

    @property
    def proposals(self) -> list[Proposal]:
        """Oldest first. The latest is stored apart, where the first release kept its only one."""
        return [*self.earlier_proposals, self.latest_proposal] if self.latest_proposal else []

    def set_proposals(self, proposals: Sequence[Proposal]) -> None:
        self.earlier_proposals = list(proposals[:-1])
        self.latest_proposal = proposals[-1] if proposals else None

    def hold(self) -> Unrevealed:
        """Until `reveal`, the players see the game as it was last stored."""
        self.unrevealed = Unrevealed(dict(self.states), cast=dict(self.cast))
        return self.unrevealed


class Member(Struct, omit_defaults=True):
    """Someone who has played at this table."""

    name: str
    last_entry: int = 0
    pings: bool = False
    address: str | None = None
    """The account from which they last played, if it is another of theirs."""
    account: str | None = None
    """Their account, if it is not their player id: they took someone's place in a loaded save."""
    away: bool = False


class Asking(Struct, frozen=True):
    """A command that waits for real dice, and all that is needed to run it again."""

    line: str
    faces: list[str]
    tape: list[int]
    revision: int


class Wait(Struct, frozen=True):
    """Since when a player's move has been awaited, and the seconds that the settings then gave."""

    since: float
    nudge: int
    deadline: int


class History(Struct):
    """Moves are numbered from 0. Those before `now` can be undone; the rest can be redone."""

    oldest: int = 0
    now: int = 0
    newest: int = 0
    unseen_undo: tuple[int, int] = (0, 0)
    """The first and last of some revisions between which only prep was made and taken back."""

    def note_unseen_undo(self, first: int, last: int) -> None:
        earlier_first, earlier_last = self.unseen_undo
        self.unseen_undo = min(first, earlier_first) if first <= earlier_last else first, last

    def stand_in(self, revision: int) -> int:
        """The revision by which a button is judged. An undo that nobody saw spoils none."""
        first, last = self.unseen_undo
        return last if first <= revision < last else revision


class Game(Struct, kw_only=True):
    format: int = FORMAT
    id: str
    name: str
    system: str
    owner: str
    """An account, since the owner's library serves all their games."""
    places: list[str]
    """The terminals and chats that it belongs to."""
    played: float
    first_group: str | None = None
    """The first group chat that it was in, once it has been linked. Its admins may recover it."""
    referee: str | None = None
    begun: bool = False
    """A character has joined, even if that was undone, so the seat is the owner's to give."""
    members: dict[str, Member] = {}
    asking: dict[str, Asking] = {}
    play: Play = field(default_factory=Play)
    revision: int = 0
    """Rises whenever `play` changes; a button from an earlier one is stale."""
    history: History = field(default_factory=History)
    entries: int = 0
    held_until: float | UnsetType = UNSET
    """Until this time, or the next save, other processes leave the game to one slow command."""
    paused: bool = False
    omitted: list[str] = []
    """The subjects that the table leaves out."""
    waits: dict[str, Wait] = {}
    """By player. It is empty unless there are nudges or deadlines."""
    counts: Counts = field(default_factory=Counts)
    """Read it through `Archive.counts`, which first counts an older release's entries."""

    def is_away(self, player: str | None) -> bool:
        member = self.members.get(player or "")
        return member is not None and member.away

    def has_a_seat_for(self, player: str) -> bool:
        return self.referee == player or any(r.player == player for r in self.known_cast.values())

    @property
    def unrevealed(self) -> Unrevealed | None:
        """With the referee gone, nothing is hidden, though `reveal` can still tell of it."""
        return self.play.unrevealed if self.referee else None

    @property
    def known_cast(self) -> dict[str, Role]:
        """The cast as players know it: a move that is not yet revealed may have changed it."""
        before = self.unrevealed.cast if self.unrevealed else None
        return self.play.cast if before is None else before

    def is_in_the_cast(self, name: str) -> bool:
        """As it is, or as players know it."""
        return name in self.play.cast or name in self.known_cast

    def cast_for(self, player: str) -> dict[str, Role]:
        return self.play.cast if player == self.referee else self.known_cast

    def account_of(self, player: str) -> str:
        member = self.members.get(player)
        return member.account if member and member.account else player

    def _id_of(self, account: str) -> str:
        for id, member in self.members.items():
            if member.account == account:
                return id
        id = account
        while self.account_of(id) != id:  # Someone else has taken this account's place.
            id += "'"
        return id

    def player_id(self, accounts: Sequence[str]) -> str:
        """Of one person's ids, that with most at stake here; the first, if none has played."""

        def stake(id: str) -> tuple[bool, ...]:
            owns = self.account_of(id) == self.owner
            return id == self.referee, self.has_a_seat_for(id), owns, id in self.members

        ids = [self._id_of(account) for account in accounts]
        return ids[0] if len(ids) == 1 else max(ids, key=stake)


class Move(Struct, frozen=True):
    """One undoable change, holding the `Play` on the far side of it."""

    play: Raw
    label: str
    """What the table may be told that it was."""
    entry: int
    revision: int = -1
    """The game's revision while it had that `Play`. The first release kept none."""
