"""The bot as a Matrix user: what it can read from a room, and put into one."""

import asyncio
import json
import logging
from collections.abc import Iterator
from weakref import WeakValueDictionary

from msgspec import convert

from oddie_adapters.matrix.device import Device
from oddie_adapters.matrix.events import (
    ENCRYPTED,
    ENCRYPTION,
    MESSAGE,
    REACTION,
    Event,
    Json,
    Page,
    Sync,
)
from oddie_adapters.matrix.homeserver import (
    Homeserver,
    Rejected,
    Unavailable,
    path,
    retry_while_logged_in,
)
from oddie_adapters.matrix.rooms import STATE_TYPES, Room
from oddie_chat import RetryPolicy, retry

_log = logging.getLogger(__name__)

SPEECH_TYPES = [MESSAGE, ENCRYPTED, REACTION]

_POLL_MILLISECONDS = 30_000
_TIMELINE_EVENTS = 20
_PAGE_EVENTS = 100
_OWN_MESSAGES_SEARCHED = 50
_TRIES_IN_A_TURN = 3
_NOTHING: Json = {"not_types": ["*"]}
_TIMELINE: Json = {"types": SPEECH_TYPES + STATE_TYPES}
_SYNC_FILTER = json.dumps(
    {
        "presence": _NOTHING,
        "account_data": _NOTHING,
        "room": {
            "state": {"types": STATE_TYPES},
            "timeline": _TIMELINE | {"limit": _TIMELINE_EVENTS},
            "ephemeral": _NOTHING,
            "account_data": _NOTHING,
        },
    }
)


class Client:
    def __init__(self, server: Homeserver, device: Device) -> None:
        self.server = server
        self.device = device
        self.user = device.user
        self.rooms: dict[str, Room] = {}
        self._sending: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._limited = asyncio.Lock()
        self._was_limited = False

    async def sync(self, since: str, *, first: bool = False, wait: bool = False) -> Sync:
        """Takes in the news since a token. The `first` of a run tells of quiet rooms too."""
        query: dict[str, str | int] = {"since": since} if since else {}
        query |= {"full_state": json.dumps(first), "timeout": _POLL_MILLISECONDS if wait else 0}
        sync = convert(await self.server.get("/sync", filter=_SYNC_FILTER, **query), Sync)
        self.device.absorb(sync)
        for id in sync.rooms.leave:
            self.rooms.pop(id, None)
        for id, news in sync.rooms.join.items():
            room = self.rooms.get(id) or self.rooms.setdefault(id, Room(id))
            for event in news.state.events + news.timeline.events:
                room.absorb(event)
        return sync

    async def missed(self, room: str, before: str, since: str, oldest: float) -> list[Event]:
        """What a sync left out, oldest first: back to `since`, `oldest` or the bot's arrival."""
        events: list[Event] = []
        query: Json = {"dir": "b", "from": before, "to": since, "limit": _PAGE_EVENTS}
        query["filter"] = json.dumps(_TIMELINE)
        while query["from"]:
            page = convert(await self._read(path("rooms", room, "messages"), query), Page)
            events += page.chunk
            arrived = any(event.is_arrival_of(self.user) for event in page.chunk)
            stale = bool(page.chunk) and all(event.sent < oldest for event in page.chunk)
            query["from"] = None if arrived or stale or page.end == query["from"] else page.end
        return events[::-1]

    async def event(self, room: str, id: str) -> Event | None:
        """An earlier event in the clear, if the bot may see it and can read it."""
        try:
            event = convert(await self._read(path("rooms", room, "event", id), {}), Event)
        except Rejected:
            return None
        return self.device.decrypted(room, event)

    async def own_messages_before(self, room: str, id: str) -> Iterator[Event]:
        """The bot's latest messages, as they stood before an event. The newest is first."""
        own = json.dumps({"senders": [self.user], "lazy_load_members": True})
        query = {"filter": own, "limit": 2 * _OWN_MESSAGES_SEARCHED}  # Half are for after it.
        context = await self._read(path("rooms", room, "context", id), query)
        events = convert(context.get("events_before", []), list[Event])
        return filter(None, (self.device.decrypted(room, event) for event in events))

    async def members(self, room: str) -> dict[str, str]:
        """Everyone who is in a room or invited to it at this moment, with which of those it is."""
        events = convert(await self.server.get(path("rooms", room, "members")), Page).chunk
        return {
            e.state_key or "": e.membership for e in events if e.membership in ("join", "invite")
        }

    async def is_encrypted(self, room: Room) -> bool:
        """Asks the server unless it is known to be, since the sync may not have told yet."""
        if not room.encrypted and await self.server.state(room.id, ENCRYPTION) is not None:
            room.encrypted = True
        return room.encrypted

    async def send(self, room: Room, content: Json, once: str, reader: str | None) -> None:
        """The only way that a message leaves. The server ignores a second with the same `once`.

        With a `reader`, nobody else gets the key, even if they have just come in.
        """
        async with self._sending.setdefault(room.id, asyncio.Lock()):
            type = MESSAGE
            if await self.is_encrypted(room):
                readers = [reader] if reader else [user for user in room.names if user != self.user]
                content = await self.device.encrypted(room.id, readers, MESSAGE, content)
                type = ENCRYPTED
            await self._put_in_turn(path("rooms", room.id, "send", type, once), content)

    async def _put_in_turn(self, endpoint: str, content: Json) -> None:
        """A homeserver limits the whole account, so while it does, the rooms take turns."""
        if not self._limited.locked():
            try:
                await self.server.put(endpoint, content)
                return
            except Unavailable as error:
                if error.seconds is None:
                    raise
        if not self._was_limited:
            _log.info("The homeserver limits how fast this account sends, so replies will lag.")
        self._was_limited = True
        async with self._limited:
            turn = RetryPolicy(max_attempts=_TRIES_IN_A_TURN, max_backoffs=0)
            await retry(turn, self.server.put, endpoint, content)

    async def _read(self, endpoint: str, query: Json) -> Json:
        return await retry_while_logged_in(lambda: self.server.get(endpoint, **query))
