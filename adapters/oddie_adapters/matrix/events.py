"""What the homeserver sends, as far as Oddie reads it."""

from typing import Any

from msgspec import Struct, field

Json = dict[str, Any]

MESSAGE = "m.room.message"
ENCRYPTED = "m.room.encrypted"
REACTION = "m.reaction"
MEMBER = "m.room.member"
ENCRYPTION = "m.room.encryption"
TOMBSTONE = "m.room.tombstone"
CREATE = "m.room.create"
POWER_LEVELS = "m.room.power_levels"


def text_at(value: object, *path: str) -> str:
    """The text at a path into JSON, or none. Anyone can put anything into an event's content."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""


class Event(Struct, frozen=True):
    type: str
    sender: str
    content: Json = {}
    event_id: str = ""
    origin_server_ts: int = 0
    state_key: str | None = None
    unsigned: Json = {}

    @property
    def sent(self) -> float:
        """Seconds since 1970."""
        return self.origin_server_ts / 1000

    @property
    def membership(self) -> str:
        return text_at(self.content, "membership") if self.type == MEMBER else ""

    @property
    def membership_before(self) -> str:
        return text_at(self.unsigned, "prev_content", "membership")

    @property
    def thread(self) -> str:
        return self.related("m.thread")

    @property
    def replies_to(self) -> str:
        """A message in a thread poses as a reply for old clients' sake; that does not count."""
        target = text_at(self.content, "m.relates_to", "m.in_reply_to", "event_id")
        return "" if target and self.content["m.relates_to"].get("is_falling_back") else target

    def related(self, how: str) -> str:
        """The id of the event to which this one has that relation, if it has."""
        related = text_at(self.content, "m.relates_to", "rel_type") == how
        return text_at(self.content, "m.relates_to", "event_id") if related else ""

    def is_arrival_of(self, user: str) -> bool:
        """A change of name is a `join` too, but from `join`."""
        return self.state_key == user and self.membership == "join" != self.membership_before


class Events(Struct):
    events: list[Event] = []


class Timeline(Events):
    limited: bool = False
    prev_batch: str = ""


class JoinedRoom(Struct):
    state: Events = field(default_factory=Events)
    timeline: Timeline = field(default_factory=Timeline)


class InvitedRoom(Struct):
    invite_state: Json = {}
    """Written by the inviter's server, unchecked, so read with care."""


class RoomNews(Struct):
    join: dict[str, JoinedRoom] = {}
    invite: dict[str, InvitedRoom] = {}
    leave: Json = {}


class DeviceLists(Struct):
    changed: list[str] = []
    left: list[str] = []


class Sync(Struct):
    next_batch: str
    rooms: RoomNews = field(default_factory=RoomNews)
    to_device: dict[str, list[Json]] = {}
    device_lists: DeviceLists = field(default_factory=DeviceLists)
    device_one_time_keys_count: dict[str, int] | None = None


class Page(Struct):
    """Some of a room's events. `end` is absent from the last page."""

    chunk: list[Event]
    end: str | None = None
