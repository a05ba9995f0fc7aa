"""What Oddie writes down in order to find its way back to a message."""

from collections.abc import Sequence

from msgspec import MsgspecError, Struct, convert, json, to_builtins

from oddie import Moment
from oddie_adapters.matrix.events import Event, Json

_OFFER = "oddie.next"


class Delivery(Struct, frozen=True, array_like=True):
    """An event that asks for something, and where its answer belongs."""

    room: str
    event: str
    thread: str = ""
    quoted: str = ""
    """The message to show the answer as a reply to."""

    @classmethod
    def of(cls, room: str, message: Event) -> "Delivery":
        return cls(room, message.event_id, message.thread, message.event_id)

    @classmethod
    def read(cls, id: str | None) -> "Delivery":
        try:
            return json.decode(id or "", type=cls)
        except MsgspecError:
            return cls("", "")

    @property
    def id(self) -> str:
        return json.encode(self).decode()

    def relation(self, *, quoting: bool) -> Json:
        quoted = self.quoted if quoting else ""
        reply = {"m.in_reply_to": {"event_id": quoted or self.quoted or self.thread}}
        if self.thread:
            thread = {"rel_type": "m.thread", "event_id": self.thread}
            return {"m.relates_to": thread | reply | {"is_falling_back": not quoted}}
        return {"m.relates_to": reply} if quoted else {}


class Offer(Struct, frozen=True):
    """Next steps. They travel in the message that lists them, so `!1` means what its sender saw."""

    steps: Sequence[str]
    moment: Moment | None

    @classmethod
    def of(cls, event: Event) -> "Offer | None":
        try:
            return convert(event.content.get(_OFFER), cls)
        except MsgspecError:
            return None

    @property
    def content(self) -> Json:
        return {_OFFER: to_builtins(self)}
