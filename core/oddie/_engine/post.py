"""Deliveries and the outbox. Both commit with the change that they belong to.

deliveries/NETWORK   delivery id → whether it worked
outbox/NETWORK       time and order → Letter
"""

from collections.abc import Iterator
from uuid import uuid4

from msgspec import Struct, json

from oddie._engine.request import Message, Moment, Reply, Request, network_of
from oddie._engine.sitting import Sitting
from oddie._ports import Drop, Put, Store
from oddie._saves.archive import decoded

_DAY = 24 * 60 * 60
DELIVERIES_KEPT_DAYS = 30
LETTERS_KEPT_DAYS = 90
_WORKED, _REFUSED = b"1", b"0"


class Letter(Struct, frozen=True):
    """A message waiting to be sent: to `place`, or if that is None, privately to `message.to`."""

    id: str
    place: str | None
    message: Message
    game: str
    moment: Moment | None
    answers: str | None
    """The delivery that it answers, if that came from this network."""


class Outbox:
    """One network's unsent letters, oldest first."""

    def __init__(self, store: Store, network: str) -> None:
        self._store = store
        self._shelf = f"outbox/{network}"

    def letters(self) -> list[Letter]:
        return [
            decoded(r.value, Letter, "A waiting message") for r in self._store.scan(self._shelf)
        ]

    def sent(self, letter: Letter) -> None:
        self._store.commit([Drop(self._shelf, letter.id)])


def was_handled(store: Store, request: Request) -> bool:
    shelf = _deliveries(request)
    if request.delivery and store.get(shelf, request.delivery):
        return True
    original = store.get(shelf, request.corrects) if request.corrects else None
    return original is not None and original.value == _WORKED


def post(sitting: Sitting, reply: Reply) -> None:
    """Adds the writes that mark the request as handled and queue its messages."""
    request, writes = sitting.request, sitting.archive.writes
    if request.offered and not reply.ok:
        return  # A refused button gets a passing notice, and may be pressed again.
    expires = sitting.now + DELIVERIES_KEPT_DAYS * _DAY
    if request.delivery:
        outcome = _WORKED if reply.ok else _REFUSED
        writes.append(Put(_deliveries(request), request.delivery, outcome, 0, expires))
    if request.corrects and reply.ok:
        writes.append(Put(_deliveries(request), request.corrects, _WORKED, None, expires))
    home = network_of(request.place.id)
    stamp = f"{sitting.now:017.6f}-{uuid4().hex[:8]}"
    for order, (place, message) in enumerate(_addressed(sitting, reply)):
        network = network_of(place or (message.to.id if message.to else ""))
        if request.delivery or network != home:
            answers = request.delivery if network == home else None
            id = f"{stamp}-{order:03}"
            letter = Letter(id, place, message, sitting.game.name, reply.moment, answers)
            expires = sitting.now + LETTERS_KEPT_DAYS * _DAY
            writes.append(Put(f"outbox/{network}", id, json.encode(letter), None, expires))


def _addressed(sitting: Sitting, reply: Reply) -> Iterator[tuple[str | None, Message]]:
    here = sitting.request.place
    for message in reply.messages:
        if message.to is None:
            yield here.id, message
            if sitting.deed:
                yield from ((place, message) for place in _other_places(sitting))
        else:
            at_hand = here.private and message.to.id == sitting.speaker.id
            yield here.id if at_hand else None, message


def _other_places(sitting: Sitting) -> list[str]:
    game, here = sitting.game, sitting.request.place.id
    return [p for p in game.places if p != here and sitting.archive.playing(p) == game.id]


def _deliveries(request: Request) -> str:
    return f"deliveries/{network_of(request.place.id)}"
