"""What a front end sends to the engine, and what comes back."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from oddie._messages.blocks import Block, File
from oddie.ports import Files


class Player(Struct, frozen=True):
    """`id` is `network:immutable-user-id`. `name` is only for showing."""

    id: str
    name: str


class Place(Struct, frozen=True):
    """A terminal, chat, topic or room. `id` is `network:its-id`."""

    id: str
    private: bool = False
    """Only the speaker and the bot are in it."""


def network_of(id: str) -> str:
    return id.partition(":")[0]


class Moment(Struct, frozen=True):
    """A game as it stood when some next steps were offered."""

    game: str
    revision: int


class Request(Struct, frozen=True):
    """A line of text, and who sent it where."""

    player: Player
    place: Place
    text: str
    attachment: File | None = None
    delivery: str | None = None
    """The network's id for this message. With one, it acts once, and is answered by outbox."""
    corrects: str | None = None
    """The delivery of which this is an edit. It runs only if no form of that one has worked."""
    offered: Moment | None = None
    """Set for a button, which is refused if the game has moved on."""
    is_admin: Callable[[], bool] = bool
    """Whether the speaker runs this place. Asked only to replace, recover or delete a game."""
    files: Files | None = None
    is_in: Callable[[str], bool] = bool
    """Whether the speaker is still in another place, by its id. Asked only from a private chat."""
    progress: Callable[[str, int, int], None] | None = None
    """Told what a long command is doing, how much is done, and how much there is in all."""
    lookup: Callable[[str], Player | None] | None = None
    """Finds someone by name or mention who has not yet played at this table."""


class Message(Struct, frozen=True, omit_defaults=True):
    """All that one command says to one audience. `to` is None for the table."""

    to: Player | None
    blocks: Sequence[Block]
    next: Sequence[str] = ()
    covered: bool = False
    """The speaker has a fuller form of this in private, so needs only that."""


class Reply(Struct, frozen=True):
    """What came of a request. If it is not `ok`, nothing was changed."""

    ok: bool
    messages: Sequence[Message]
    next: Sequence[str] = ()
    """Command lines that the speaker could send now."""
    data: dict[str, Any] = {}
    moment: Moment | None = None
    asking: bool = False
    """Real dice are awaited, so a bare number is a face."""
    repeated: bool = False
    """This delivery was handled before; nothing was done."""


class Completion(Struct, frozen=True):
    """`text` replaces the line from `start` on."""

    text: str
    start: int
    summary: str


class Glance(Struct, frozen=True):
    """What a front end may show of a place's game without sending a command."""

    game: str | None
    """Its name; None if the place has no game yet."""
    phase: str
    fields: dict[str, str]
    next: Sequence[str]
    commands: dict[str, str]
    """Every command of this game, with its summary."""
    places: Sequence[str]
    """The places that the game belongs to."""
    asking: bool = False
    moment: Moment | None = None
