"""A command's delivery id, which also says where its answer belongs."""

from msgspec import MsgspecError, Struct, json

from oddie_adapters.matrix.events import Event, Json


class Delivery(Struct, frozen=True, array_like=True):
    room: str
    event: str
    thread: str = ""
    quoted: str = ""
    """The message that the answer is shown as a reply to."""

    @classmethod
    def of(cls, room: str, message: Event) -> "Delivery":
        return cls(room, message.event_id, message.thread, message.event_id)

    @classmethod
    def from_id(cls, id: str | None) -> "Delivery":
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
