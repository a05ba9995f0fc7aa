"""A saved game. Every field here is part of the save format."""

from collections.abc import Sequence

from msgspec import Raw, Struct, field

from oddie._saves.log import Told

FORMAT = 1


class Stored(Struct, frozen=True):
    """A plugin's state as JSON, left untouched until that plugin changes it."""

    version: int
    state: Raw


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


class Curtain(Struct):
    """Between `accept` and `reveal`: the game as the players last saw it, and what is held."""

    states: dict[str, Stored]
    held: list[Told] = []


class Play(Struct, omit_defaults=True):
    """All that `undo` takes back."""

    states: dict[str, Stored] = {}
    cast: dict[str, Role] = {}
    settings: dict[str, int | str] = {}
    drawn: dict[str, list[int]] = {}
    """For each deck, the places of the cards that are out."""
    tables: dict[str, str] = {}
    """The id of each replaced table, and that of its replacement."""
    proposal: Proposal | None = None
    curtain: Curtain | None = None


class Member(Struct, omit_defaults=True):
    """Someone who has played at this table."""

    name: str
    last_entry: int = 0
    pings: bool = False
    address: str | None = None
    """The id under which they last played, if it is another of their identities."""


class Asking(Struct, frozen=True):
    """A command that waits for real dice, and all that is needed to run it again."""

    line: str
    faces: list[str]
    tape: list[int]
    revision: int


class History(Struct):
    """Moves are numbered from 0. Those before `now` can be undone; the rest can be redone."""

    oldest: int = 0
    now: int = 0
    newest: int = 0


class Game(Struct, kw_only=True):
    format: int = FORMAT
    id: str
    name: str
    system: str
    owner: str
    places: list[str]
    """The terminals and chats that it belongs to."""
    played: float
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

    def has_a_seat_for(self, player: str) -> bool:
        return self.referee == player or any(r.player == player for r in self.play.cast.values())

    def known_as(self, identities: Sequence[str]) -> str:
        """Of one person's ids, that with most at stake here; the first, if none has played."""

        def stake(id: str) -> tuple[bool, ...]:
            return id == self.referee, self.has_a_seat_for(id), id == self.owner, id in self.members

        return max(identities, key=stake)


class Move(Struct, frozen=True):
    """One undoable change, holding the `Play` on the far side of it."""

    play: Raw
    label: str
    """What the table may be told that it was."""
    entry: int
