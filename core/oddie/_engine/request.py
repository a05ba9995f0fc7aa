"""What a front end sends to the engine, and what comes back."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from oddie._messages.blocks import Block, File
from oddie.ports import Files


class Player(Struct, frozen=True):
    """Someone on a network."""

    id: str
    """`network:user-id`, with an id that never changes."""
    name: str
    """Their display name, which is only for showing."""


class Place(Struct, frozen=True):
    """A terminal, chat, topic or room."""

    id: str
    """`network:its-id`."""
    private: bool = False
    """Only the speaker and the bot are in it."""

    @property
    def network(self) -> str:
        """The part of `id` before the colon."""
        return network_of(self.id)


def network_of(id: str) -> str:
    return id.partition(":")[0]


class Moment(Struct, frozen=True):
    """A game as it stood when some next steps were offered."""

    game: str
    """The game's id."""
    revision: int
    """A number that rises whenever the game changes."""


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where one of Oddie's messages came from, so that a reply to it can go back there."""

    game: str
    """The game's id."""
    whisperer: str = ""
    """For a whisper, the id of the player at its other end."""


class Request(Struct, frozen=True):
    """A line of text, and who sent it where."""

    player: Player
    """Who sent it."""
    place: Place
    """Where they sent it."""
    text: str
    """The command line."""
    attachment: File | None = None
    """A file that came with it."""
    delivery: str | None = None
    """The network's id for this message. With one, it acts once, and is answered by outbox."""
    corrects: str | None = None
    """The delivery of which this is an edit. It runs only if no form of that one has worked.

    If that one made a note or a speech, this mends its words.
    """
    offered: Moment | None = None
    """Set for a button, which is refused if the game has moved on."""
    is_admin: Callable[[], bool] = bool
    """Whether the speaker runs this place. Asked only to replace, recover or delete a game."""
    files: Files | None = None
    """The speaker's own files. Give this only at a terminal, so that no chat can name a path."""
    is_in: Callable[[str], bool] = bool
    """Whether the speaker is still in another place, by its id. Asked only from a private chat."""
    progress: Callable[[str, int, int], None] | None = None
    """Told what a long command is doing, how much is done, and how much there is in all."""
    lookup: Callable[[str], Player | None] | None = None
    """Finds someone by name or mention who has not yet played at this table."""
    before_heavy: Callable[[], None] | None = None
    """Called before a `heavy` command works. To run it elsewhere, raise a `BaseException`."""
    form: Literal["command", "plain", "reply", "overheard", "event"] = "command"
    """How the text was sent. Oddie works out what all but a `command` stand for.

    `plain` has no prefix, and is in a private chat. `reply` has none, and answers one of Oddie's
    messages. `overheard` is anything else said in a group. `event` is a command that the front end
    sends for someone, such as `away` when they leave. The last two are never refused aloud.
    """
    origin: Origin | None = None
    """That of the message which it answers. In a private chat, the request is for that game."""
    emote: bool = False
    """The text says what the speaker does, as after a network's own `/me`.

    In a group, send it as `overheard`. It is kept even if the group does not journal its talk.
    """
    posts_refusal: bool = False
    """For a button on a network with no pop-ups: its refusal goes by outbox, like any reply."""
    unseen: bool = False
    """The group did not see it typed, as with a form, but can read it behind any answer to it.

    So the table's letter says who sent what, as for a button, and `answers` it only if neither
    is a secret. The speaker's private letters answer it too.
    """


class Message(Struct, frozen=True, omit_defaults=True):
    """All that one command says to one audience."""

    to: Player | None
    """Its one reader, or None for the table."""
    blocks: Sequence[Block]
    """What it says."""
    next: Sequence[str] = ()
    """Command lines to show with it as buttons."""
    covered: bool = False
    """The speaker has a fuller form of this in private, so needs only that."""
    notes: dict[str, str] = {}
    """A few words to show beside some of `next`, by line."""
    passing: bool = False
    """It is no part of play, as an error or help is not, so play's latest buttons stay good."""
    whisperer: str = ""
    """As in `Origin`."""
    asking: bool = False
    """It asks for real dice, so a bare number that answers it is a face."""


class Reply(Struct, frozen=True):
    """What came of a request."""

    ok: bool
    """False for a refusal, which has changed nothing."""
    messages: Sequence[Message]
    """One for each audience."""
    next: Sequence[str] = ()
    """Command lines that the speaker could send now."""
    data: dict[str, Any] = {}
    """Results for scripts, which the speaker may see."""
    moment: Moment | None = None
    """Give this back as `Request.offered` when one of the next steps is pressed."""
    asking: bool = False
    """Real dice are awaited, so a bare number is a face."""
    repeated: bool = False
    """This delivery was handled before; nothing was done."""
    notes: dict[str, str] = {}
    """As in `Message`."""
    referee: bool = False
    """The speaker now holds the referee's seat, so has another menu."""
    answered_at: Sequence[str] = ()
    """For an `unseen` request, the address of each letter that `answers` it."""


class Completion(Struct, frozen=True):
    """A way to finish a line."""

    text: str
    """What to put in the line."""
    start: int
    """The index in the line from which it replaces what is there."""
    summary: str
    """A few words about it, or none."""


class Glance(Struct, frozen=True):
    """What a front end may show of a place's game without sending a command."""

    game: str | None
    """Its name; None if the place has no game yet."""
    phase: str
    """Its phase."""
    fields: dict[str, str]
    """What a status bar shows."""
    next: Sequence[str]
    """Command lines that the player could send now."""
    commands: dict[str, str]
    """Every command of this game, with its summary."""
    places: Sequence[str]
    """The places that the game belongs to."""
    asking: bool = False
    """Real dice are awaited from this player."""
    moment: Moment | None = None
    """As in `Reply`."""
    system: str = ""
    """The name of its system, for `Engine.commands`."""
    waiting: Sequence[str] = ()
    """The characters whose move it is."""
    menu: dict[str, str] = {}
    """The few of `commands` that are of most use to this player."""
