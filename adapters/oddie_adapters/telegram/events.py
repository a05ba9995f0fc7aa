"""What Oddie keeps of an update. Events wait in the inbox, so their tags and fields are fixed."""

from msgspec import Struct

from oddie import Player
from oddie_chat import ButtonStep


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    chat: int
    topic: int | None = None
    player: Player
    delivery: str
    at: float


class Upload(Struct, frozen=True):
    id: str
    name: str
    size: int


class ChatMessage(BaseEvent, frozen=True, tag="Said"):
    """Unless it is a `command` or `overheard`, it is a reply to the bot or in a private chat."""

    text: str
    command: bool = False
    answering: str | None = None
    """The words of the bot's message to which this is a reply."""
    upload: Upload | None = None
    quoted_upload: Upload | None = None
    """The file in the message to which this is a reply."""
    corrects: str | None = None
    """The delivery of which this is an edit."""
    anonymous: bool = False
    username: str | None = None
    named: dict[str, Player] = {}
    """The people whom it mentions or replies to, by what it might call them."""
    answering_id: int | None = None
    """The id of the bot's message to which this is a reply."""
    overheard: bool = False
    """It is only talk in a group."""
    picture: Upload | None = None
    """Its photo or its image file. Only a command that takes a file is given it."""


class ButtonPress(BaseEvent, frozen=True, tag="Pressed"):
    query: str
    """The id of the callback query, which must be answered."""
    step: ButtonStep | None
    """None if the button cannot be read."""


class BotAdded(BaseEvent, frozen=True, tag="Joined"):
    """The bot was added to a group, or unblocked."""

    told_by: str
    """Which kind of update said so. A group can send both a "status" and a "message"."""
    supergroup: bool = False
    """Whether it is a supergroup's "status", which an upgrade sends too."""


class ChatMoved(BaseEvent, frozen=True, tag="Moved"):
    """The group that was `old` is now `chat`."""

    old: int


class MemberLeft(BaseEvent, frozen=True, tag="Left"):
    """`player` has left the group, or been removed."""


Event = ChatMessage | ButtonPress | BotAdded | ChatMoved | MemberLeft
