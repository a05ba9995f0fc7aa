"""What a sync brings for each room, in the form in which the inbox keeps it."""

from collections.abc import Iterator

from msgspec import Struct

from oddie_adapters.matrix.client import SPEECH_TYPES
from oddie_adapters.matrix.events import MEMBER, Event, Json, Sync, text_at


class Invitation(Struct, frozen=True, tag="invitation"):
    room: str
    inviter: str
    direct: bool


class Gap(Struct, frozen=True):
    """Two sync tokens, between which the homeserver left out a room's events."""

    since: str
    before: str


class Talk(Struct, frozen=True, tag="talk"):
    """A room's new events, still encrypted."""

    room: str
    events: list[Event]
    gap: Gap | None


News = Invitation | Talk


def news_in(sync: Sync, since: str, bot: str) -> Iterator[News]:
    """With no `since`, this is the account's first sync, and all its talk is old."""
    for room, invited in sync.rooms.invite.items():
        yield from _invitations(room, invited.invite_state.get("events", []), bot)
    for room, joined in sync.rooms.join.items() if since else ():
        timeline = joined.timeline
        events = [event for event in timeline.events if matters(event, bot)]
        cut = timeline.limited and not any(event.is_arrival_of(bot) for event in events)
        if events or cut:
            yield Talk(room, events, Gap(since, timeline.prev_batch) if cut else None)


def matters(event: Event, bot: str) -> bool:
    said = event.type in SPEECH_TYPES and event.sender != bot and event.state_key is None
    return said or event.is_arrival_of(bot)


def _invitations(room: str, state: list[Json], bot: str) -> list[Invitation]:
    """The last that names the bot is the real one, which its own homeserver has checked."""
    return [
        Invitation(room, text_at(event, "sender"), event["content"].get("is_direct") is True)
        for event in state
        if (text_at(event, "type"), text_at(event, "state_key")) == (MEMBER, bot)
        and text_at(event, "content", "membership") == "invite"
    ][-1:]
