"""Messages that wait to be sent on a network.

outbox/ADDRESS   letter id → Letter. Ids sort by time.
bells/NETWORK    letter id → its address, until sending it has been tried
senders          network → the one process that may send on it just now
noted/PLACE      whatever a front end has noted of a place's people

A sender watches only the bells, so letters that wait for their reader cost it nothing.
"""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import MsgspecError, Struct, json

from oddie import limits
from oddie._engine.request import Message, Moment, Player, network_of
from oddie._errors import Conflict
from oddie._tokens import token
from oddie.ports import Drop, Put, Record, Store, Write

_log = logging.getLogger("oddie")

DAY = 24 * 60 * 60
DELIVERIES_KEPT_DAYS = 30


class Letter(Struct, frozen=True, omit_defaults=True):
    """A message waiting to be sent: to `place`, or if that is None, privately to `message.to`."""

    id: str
    place: str | None
    message: Message
    game: str = ""
    moment: Moment | None = None
    answers: str | None = None
    """The delivery that it answers, if that came from the place to which it goes."""
    pings: Sequence[Player] = ()
    """Those whose turn has come, and who asked to be told."""
    known_at: str | None = None
    """A place that knows of this private letter, so may hear that it cannot be delivered."""
    pressed: str | None = None
    """Who pressed which button, where others are there to wonder."""
    parts_sent: int = 0

    @property
    def address(self) -> str:
        return self.place or (self.message.to.id if self.message.to else "")


def stamp(now: float) -> str:
    """The start of a new letter's id."""
    return f"{now:017.6f}-{token(8)}"


def posted(letter: Letter, now: float) -> list[Write]:
    return [_filed(letter, now), _bell(letter.id, letter.address, now)]


def deliveries(address: str) -> str:
    """The shelf of what has been handled on an address's network."""
    return f"deliveries/{network_of(address)}"


def noted(place: str) -> str:
    """The shelf for a front end's notes on a place, which `erase` clears."""
    return f"noted/{place}"


def handled(address: str, delivery: str, outcome: bytes, now: float, expect: int | None) -> Put:
    return Put(deliveries(address), delivery, outcome, expect, now + DELIVERIES_KEPT_DAYS * DAY)


def _filed(letter: Letter, now: float) -> Put:
    expires = now + limits.UNDELIVERED_DAYS * DAY
    return Put(f"outbox/{letter.address}", letter.id, json.encode(letter), None, expires)


def _bell(id: str, address: str, now: float) -> Put:
    expires = now + limits.UNDELIVERED_DAYS * DAY
    return Put(f"bells/{network_of(address)}", id, address.encode(), None, expires)


class Outbox:
    """One network's unsent letters."""

    def __init__(self, store: Store, network: str) -> None:
        self._store = store
        self._network = network
        self._bells = f"bells/{network}"

    def post(
        self, place: str, message: Message, now: float, delivery: str | None, moment: Moment | None
    ) -> None:
        """Queues a front end's own words. With a `delivery`, only if that is not yet handled."""
        writes = posted(Letter(stamp(now), place, message, moment=moment, answers=delivery), now)
        if delivery:
            writes.append(handled(place, delivery, b"", now, 0))
        with suppress(Conflict):
            self._store.commit(writes)

    def ring(self, address: str, now: float) -> None:
        """Has the letters that wait at an address tried again."""
        if self._store.scan(f"outbox/{address}", limit=1):
            self._store.commit([_bell(stamp(now), address, now)])

    def bells(self, since: float = 0) -> dict[str, str]:
        """The address of each bell rung since a time, by its id."""
        records = self._store.scan(self._bells, after=f"{since:017.6f}")
        return {record.name: record.value.decode() for record in records}

    def letters(self, address: str, limit: int | None = None) -> list[Letter]:
        """The oldest letters for a place or a player."""
        while True:
            records = self._store.scan(f"outbox/{address}", limit=limit)
            letters = [self._opened(address, record) for record in records]
            if all(letters):
                return list(filter(None, letters))

    def letter(self, address: str, id: str) -> Letter | None:
        record = self._store.get(f"outbox/{address}", id)
        return self._opened(address, record) if record else None

    def update(self, letter: Letter, now: float) -> None:
        self._store.commit([_filed(letter, now)])

    def strike(self, letters: Iterable[Letter], bells: Iterable[str] = ()) -> None:
        """Removes letters that are done with, and bells that have been answered."""
        writes = [Drop(self._bells, id) for id in bells]
        for letter in letters:
            writes += [Drop(f"outbox/{letter.address}", letter.id), Drop(self._bells, letter.id)]
        self._store.commit(writes)

    def sender(self) -> tuple[str, int]:
        """Who may send, if anyone, and a number that rises each time that this is set."""
        record = self._store.get("senders", self._network)
        return (record.value.decode(), record.version) if record else ("", 0)

    def set_sender(self, name: str, number: int) -> bool:
        """Works only if `number` is still the one that `sender` gives."""
        try:
            self._store.commit([Put("senders", self._network, name.encode(), number)])
        except Conflict:
            return False
        return True

    def _opened(self, address: str, record: Record) -> Letter | None:
        try:
            return json.decode(record.value, type=Letter)
        except (MsgspecError, UnicodeDecodeError) as error:
            _log.error("a damaged letter for %s was thrown away: %s", address, error)
            self._store.commit([Drop(f"outbox/{address}", record.name)])
            return None
