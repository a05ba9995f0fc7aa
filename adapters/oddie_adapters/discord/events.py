"""What Oddie keeps of a message or an interaction. These wait in the inbox, so tags are fixed."""

from typing import Literal

from msgspec import Struct

from oddie import Place, Player


class Upload(Struct, frozen=True):
    url: str
    name: str
    size: int


class Mentioned(Struct, frozen=True):
    name: str
    username: str


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    player: Player
    place: Place
    channel: int
    chats: tuple[int, ...]
    """The ids by which the host may have allowed it: its channel's, its server's and so on."""
    delivery: str
    at: float
    text: str = ""
    admin: bool = False
    mentioned: dict[int, Mentioned] = {}


class ChatMessage(BaseEvent, frozen=True, tag="typed"):
    id: int
    form: Literal["command", "plain", "reply", "overheard"]
    emote: bool = False
    answering: str = ""
    """The words of the bot's message to which this is a reply."""
    answering_id: int | None = None
    document: Upload | None = None
    picture: Upload | None = None
    quoted_upload: Upload | None = None
    """The file in the message to which this is a reply."""
    corrects: str | None = None
    """The delivery of which this is an edit."""


class Invocation(BaseEvent, frozen=True, tag="used"):
    """A slash command, a press or a form."""

    id: int
    token: str
    """With this, a bot that has been restarted can still answer, for a quarter of an hour."""
    kind: Literal["command", "press", "reply", "collect"]
    """`text` is a line, a button's data, or a reply's words. `collect` asks for waiting secrets."""
    upload: Upload | None = None
    answering_id: int | None = None
    """For a reply, the id of the ephemeral message that it answers."""


Event = ChatMessage | Invocation
