"""The rooms that the bot is in, as the sync tells of them."""

from dataclasses import dataclass, field

from oddie import Player
from oddie_adapters.matrix import NETWORK
from oddie_adapters.matrix.events import (
    CREATE,
    ENCRYPTION,
    MEMBER,
    POWER_LEVELS,
    TOMBSTONE,
    Event,
    Json,
    text_at,
)

STATE_TYPES = [CREATE, ENCRYPTION, MEMBER, POWER_LEVELS, TOMBSTONE]

_ADMIN_LEVEL = 100
_VERSIONS_WITH_MORTAL_CREATORS = {str(version) for version in range(1, 12)}


def ours(matrix_id: str) -> str:
    """A user's or a room's id, as the engine has it."""
    return f"{NETWORK}:{matrix_id}"


def theirs(id: str) -> str:
    return id.removeprefix(f"{NETWORK}:")


def is_user(id: str) -> bool:
    return id.startswith(ours("@"))


def is_room(id: str) -> bool:
    return id.startswith(ours("!"))


@dataclass
class Room:
    id: str
    names: dict[str, str] = field(default_factory=dict)
    """Everyone who is in the room or invited to it, the bot included."""
    invited: set[str] = field(default_factory=set)
    encrypted: bool = False
    anyone_left: bool = False
    creation: Event = field(default_factory=lambda: Event(CREATE, ""))
    tombstone: Event | None = None
    power_levels: Json = field(default_factory=dict)

    def absorb(self, event: Event) -> None:
        if event.type == MEMBER and event.state_key:
            self._absorb_member(event.state_key, event)
        elif event.state_key != "":
            return
        elif event.type == ENCRYPTION:
            self.encrypted = True
        elif event.type == POWER_LEVELS:
            self.power_levels = event.content
        elif event.type == CREATE:
            self.creation = event
        elif event.type == TOMBSTONE:
            self.tombstone = event

    @property
    def predecessor(self) -> str:
        return text_at(self.creation.content, "predecessor", "room_id")

    @property
    def successor(self) -> str:
        return text_at(self.tombstone and self.tombstone.content, "replacement_room")

    def names_of(self, user: str) -> tuple[str, str]:
        return self.names.get(user, ""), _localpart(user)

    def has(self, user: str) -> bool:
        return user in self.names and user not in self.invited

    def player(self, user: str) -> Player:
        return Player(ours(user), self.names.get(user) or _localpart(user))

    def find(self, typed: str, bot: str) -> Player | None:
        """The one member with this id, display name or user name."""
        wanted = typed.lstrip("@").rstrip(":").casefold()
        found = [
            user
            for user, name in list(self.names.items())  # The engine's thread is asking.
            if user != bot and wanted in map(str.casefold, (user[1:], name, _localpart(user)))
        ]
        return self.player(found[0]) if len(found) == 1 else None

    def is_admin(self, user: str) -> bool:
        """From version 12 a room's creators outrank everyone, and the power levels omit them."""
        made = self.creation
        supreme = made.content.get("room_version", "1") not in _VERSIONS_WITH_MORTAL_CREATORS
        if supreme and user in (made.sender, *made.content.get("additional_creators", ())):
            return True
        levels = self.power_levels
        level = levels.get("users", {}).get(user, levels.get("users_default", 0))
        return int(level) >= _ADMIN_LEVEL

    def _absorb_member(self, user: str, event: Event) -> None:
        self.invited.discard(user)
        if event.membership in ("join", "invite"):
            self.names[user] = text_at(event.content, "displayname").strip()
            if event.membership == "invite":
                self.invited.add(user)
        else:
            self.names.pop(user, None)
            self.anyone_left = True


def _localpart(user: str) -> str:
    return user[1:].partition(":")[0]
